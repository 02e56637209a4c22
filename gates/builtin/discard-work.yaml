version: 1
gates:
  - id: discard-work
    why: Git cannot bring back changes that were never committed.
    matcher: Bash|PowerShell
    when:
      shell:
        program: git
        any:
          - {subcommand: reset, flags: --hard}
          - {subcommand: clean, flags: [-f, --force], not: {flags: [-n, --dry-run]}}
          - {subcommand: [stash drop, stash clear]}
          - {subcommand: switch, flags: [-f, --force, --discard-changes]}
          - subcommand: branch
            any:
              - flags: -D
              - all: [{flags: [-d, --delete]}, {flags: [-f, --force]}]
          - subcommand: checkout
            any:
              - flags: [--, -f, --force, --pathspec-from-file]
              - args: .
              # It overwrites files, wherever they lie, and not to settle a conflict.
              - {target: [inside, root, temp, outside, unknown], not: {flags: [--ours, --theirs]}}
          - subcommand: restore
            any:
              - flags: [-W, --worktree]
              - not: {flags: [-S, --staged]}
          - {subcommand: worktree remove, flags: [-f, --force], not: {target: temp}}
          - subcommand: reflog expire
            options: [--expire=now, --expire=all, --expire-unreachable=now, --expire-unreachable=all]
            not: {flags: [-n, --dry-run]}
        not: {any: [{flags: [-h, --help]}, {dir: temp, not: {subcommand: worktree}}]}
    deny: >-
      This throws away work that git cannot bring back. Set changes aside with git stash,
      delete a merged branch with git branch -d, or ask the user to run the command.
    examples:
      - {command: git reset --hard origin/main, expect: deny}
      - {command: git clean -fd, expect: deny}
      - {command: git checkout -- src, expect: deny}
      - {command: git restore src/app.go, expect: deny}
      - {command: git stash drop, expect: deny}
      - {command: git branch -D spike, expect: deny}
      - {command: git worktree remove --force ../hotfix, expect: deny}
      - {command: git checkout notes, files: {notes: ""}, expect: deny}
      - {command: git checkout notes, expect: pass}
      - {command: cd /tmp/repro && git reset --hard, expect: pass}
      - {command: git reset --soft HEAD~1, expect: pass}
      - {command: git clean -fdn, expect: pass}
      - {command: git checkout -b topic origin/main, expect: pass}
      - {command: git restore --staged src/app.go, expect: pass}
