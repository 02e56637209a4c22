version: 1
drain:
  - id: turbo
    why: Runs Turborepo's test task in the edited packages and in those that depend on them.
    runner: turbo
    files: "!node_modules/"
    # The key of a cached pass can leave out the packages that a test imports.
    run: turbo run test --force --continue --ui=stream --output-logs=errors-only {args}
    failures: '^Failed: '
    no_tests: 'No tasks were executed'
    not_started: ['Could not find (task|turbo\.json)', 'Could not resolve workspace', 'Unable to find package manager']
