version: 1
drain:
  - id: tsc
    why: Checks the types of the edited projects and of the packages that depend on them.
    runner: tsc
    files: "!node_modules/"
    nearest: tsconfig.json
    run: tsc {args} --pretty false
    parallel: true
    failures: '^\S.*\(\d+,\d+\): error TS\d+: '
    no_tests: '^error TS18003: '
