version: 1
gates:
  - id: skip-hooks
    why: A git hook that fails has found something, and skipping it hides that.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      any:
        - shell:
            program: git
            any:
              - {subcommand: [commit, push, merge], flags: --no-verify}
              - {subcommand: commit, flags: -n}
              - subcommand: [commit, push]
                any:
                  - options: [-c=core.hooksPath=*, --config-env=core.hooksPath=*]
                  - options: [-c=hook.*.enabled=false, -c=hook.*.enabled=no, -c=hook.*.enabled=off, -c=hook.*.enabled=0,
                              -c=hook.*.enabled=, -c=hook.*.event=, -c=hook.*.command=*, --config-env=hook.*]
                  - vars: [HUSKY=0, HUSKY_SKIP_HOOKS=1, LEFTHOOK=0, LEFTHOOK=false, OVERCOMMIT_DISABLE=1,
                           SKIP_SIMPLE_GIT_HOOKS=1, GIT_CONFIG_KEY_0=core.hooksPath, GIT_CONFIG_KEY_1=core.hooksPath,
                           GIT_CONFIG_KEY_2=core.hooksPath, GIT_CONFIG_PARAMETERS=*core.hooksPath*]
            not: {any: [{flags: [--dry-run, -h, --help]}, {subcommand: push, flags: -n}]}
        - all:
            - shell: {program: git, subcommand: config, operands: '(?i)core\.hooksPath /dev/null$'}
            - shell: {program: git, subcommand: [commit, push]}
    deny: This skips the repository's git hooks. Fix what they report, or ask the user.
    examples:
      - {command: git commit --no-verify -m wip, expect: deny}
      - {command: git commit -anm wip, expect: deny}
      - {command: git push --no-verify, expect: deny}
      - {command: HUSKY=0 git commit -m wip, expect: deny}
      - {command: git -c core.hooksPath=/dev/null push, expect: deny}
      - {command: HUSKY=0 npm ci && git commit -m wip, expect: pass}
      - {command: git push -n, expect: pass}
      - {command: git merge -n topic, expect: pass}
      - {command: git commit -m "Reject --no-verify in CI", expect: pass}
