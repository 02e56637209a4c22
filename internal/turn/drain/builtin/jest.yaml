version: 1
drain:
  - id: jest
    why: Runs the tests that import an edited file, and those of the packages that depend on it.
    runner: jest
    files: "!node_modules/"
    run: jest --ci --passWithNoTests {args}
    failures: ['^FAIL ', '^  ● ', '^  Module (<rootDir>|\.).* was not found']
    no_tests: '^No tests found'
    not_started: '^● Validation Error'
