version: 1
drain:
  - id: turbo
    why: Runs Turborepo's test task in the edited packages and in those that depend on them.
    runner: turbo
    files: "!node_modules/"
    # The target . stands for every package.
    run: |
      set --
      for package in {targets}; do
        case $package in .) ;; *) set -- "$@" "--filter=./$package";; esac
      done
      export TURBO_TELEMETRY_DISABLED=1 TURBO_NO_UPDATE_NOTIFIER=1 TURBO_DOWNLOAD_LOCAL_ENABLED=0
      turbo run test --continue --ui=stream --output-logs=errors-only "$@"
    failures: '^Failed: '
    no_tests: 'No tasks were executed'
    not_started: ['Could not find (task|turbo\.json)', 'Could not resolve workspace', 'Unable to find package manager']
