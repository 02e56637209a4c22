version: 1
drain:
  - id: vitest
    why: Runs the tests that import an edited file, and those of the packages that depend on it.
    runner: vitest
    files: "!node_modules/"
    # The target . stands for all the tests here.
    run: |
      set -- {targets}
      case $1 in
        .) vitest run --passWithNoTests;;
        *) vitest related --run --passWithNoTests "$@";;
      esac
    failures: '^ FAIL '
    no_tests: '^No test files found'
    not_started: '^ MISSING DEPENDENCY '
