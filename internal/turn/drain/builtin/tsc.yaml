version: 1
drain:
  - id: tsc
    why: Checks the types of the edited projects and of the packages that depend on them.
    runner: tsc
    files: "!node_modules/"
    nearest: tsconfig.json
    # Only a build checks the projects that this one refers to.
    run: |
      if grep -q '"references"' tsconfig.json; then tsc --build --pretty false
      else tsc --noEmit --pretty false; fi
    parallel: true
    failures: '^\S.*\(\d+,\d+\): error TS\d+: '
    no_tests: '^error TS18003: '
