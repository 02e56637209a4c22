version: 1
drain:
  - id: go-test
    why: Tests the packages whose files were edited.
    files: "*.go"
    nearest: go.mod
    run: go test {dirs}
