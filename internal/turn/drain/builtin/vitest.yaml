version: 1
drain:
  - id: vitest
    why: Runs the tests that import an edited file, and those of the packages that depend on it.
    runner: vitest
    files: "!node_modules/"
    run: vitest {args} --passWithNoTests
    failures: '^ FAIL '
    # It says this after a failed globalSetup too, and then draws a rule above the error.
    no_tests: '\A[^⎯]*^No test files found[^⎯]*\z'
    not_started: '^ MISSING DEPENDENCY '
