version: 1
drain:
  - id: gofmt
    why: Formats the edited Go files.
    runner: gofmt
    files: ["*.go", "!testdata/", "!vendor/"]
    run: gofmt -w {files}
    timeout: 1m
    failures: '^\S+\.go:\d+:\d+: '
