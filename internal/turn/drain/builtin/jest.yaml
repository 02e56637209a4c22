version: 1
drain:
  - id: jest
    why: Runs the tests that import an edited file, and those of the packages that depend on it.
    runner: jest
    files: "!node_modules/"
    # The target . stands for all the tests here.
    run: |
      set -- {targets}
      case $1 in
        .) jest --ci --passWithNoTests;;
        *) jest --ci --passWithNoTests --findRelatedTests "$@";;
      esac
    failures: ['^FAIL ', '^  ● ']
    no_tests: '^No tests found'
    not_started: '^● Validation Error'
