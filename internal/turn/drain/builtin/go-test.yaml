version: 1
drain:
  - id: go-test
    why: Tests the edited packages and those that import them.
    runner: go-test
    nearest: go.mod
    run: go test {targets}
    failures: ['^\s*--- FAIL: ', '^panic: ', '^\S+\.go:\d+:\d+: ', '^FAIL\s+[^.\s].*\[(build|setup) failed\]']
    no_tests: '\A((\?\s.*\[no test files\]|ok\s.*\[no tests to run\])\n)+\z'
    not_started:
      - '^go: (go\.mod file not found|cannot find main module|go\.mod requires go|download go)'
      - 'does not contain main module'
