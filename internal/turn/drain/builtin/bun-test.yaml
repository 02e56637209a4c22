version: 1
drain:
  - id: bun-test
    why: Runs the tests of the edited packages and of those that depend on them.
    runner: bun-test
    files: "!node_modules/"
    run: bun test --no-install {args}
    failures: ['^\(fail\) ', '^# Unhandled error between tests']
    no_tests: '^(error: 0 test files matching|No tests found)'
