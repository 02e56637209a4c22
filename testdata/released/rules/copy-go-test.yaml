version: 1
drain:
  - id: go-test
    why: Tests the packages whose files were edited.
    files: ["*.go", "!testdata/", "!vendor/"]
    nearest: go.mod
    # go test fails on a folder whose files are all deleted or behind a build tag.
    run: |
      packages=$(go list -e -f '{{ if or .GoFiles .CgoFiles .TestGoFiles .XTestGoFiles .InvalidGoFiles }}{{ .ImportPath }}{{ end }}' {dirs}) &&
      go test ${packages:?no Go files to test}
    failures: ['^\s*--- FAIL: ', '^panic: ', '^\S+\.go:\d+:\d+: ', '^FAIL\s.*\[(build|setup) failed\]']
    no_tests: ['no Go files to test$', '\A((\?\s.*\[no test files\]|ok\s.*\[no tests to run\])\n)+\z']
    not_started: ['^go: (go\.mod file not found|cannot find main module|go\.mod requires go|download go)']
