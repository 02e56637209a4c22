version: 1
gates:
  - id: discard-work
    why: Git cannot bring back changes that were never committed.
    matcher: Bash|PowerShell|ExitWorktree
    second_hand: true
    when:
      any:
        - shell:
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
              - {subcommand: rm, flags: [-f, --force], not: {flags: [--cached, -n, --dry-run]}}
              - {subcommand: [submodule deinit, submodule update, checkout-index], flags: [-f, --force]}
              - {subcommand: read-tree, all: [{flags: --reset}, {flags: -u}], not: {flags: [-n, --dry-run]}}
              - {subcommand: [filter-repo, filter-branch], flags: [-f, --force], not: {flags: [--analyze, --dry-run]}}
              - {subcommand: gc, options: [--prune=now, --prune=all, -c=gc.pruneExpire=now, -c=gc.pruneexpire=now]}
              - subcommand: prune
                any: [{options: [--expire=now, --expire=all]}, {not: {flags: --expire}}]
                not: {flags: [-n, --dry-run]}
              - {subcommand: update-ref, any: [{flags: -d}, {input: '(?m)^delete '}]}
              - {subcommand: worktree remove, flags: [-f, --force], not: {target: temp}}
              - subcommand: reflog expire
                options: [--expire=now, --expire=all, --expire-unreachable=now, --expire-unreachable=all]
                not: {flags: [-n, --dry-run]}
            not: {any: [{flags: [-h, --help]}, {dir: temp, not: {subcommand: worktree}}]}
            loses_work: true
        - field: {tool_input.discard_changes: "^true$", tool_input.action: ^remove$} # ExitWorktree
          loses_work: true
        - shell: {program: [git-filter-repo, git_filter_repo], flags: [-f, --force], not: {any: [{flags: [--analyze, --dry-run]}, {dir: temp}]}, loses_work: true}
    ask: >-
      This throws away {match}. Git cannot bring that back.
      The safe forms are git stash first, and git branch -d for a branch.
    examples:
      - {command: git reset --hard origin/main, expect: ask}
      - {command: git clean -fd, expect: ask}
      - {command: git checkout -- src, expect: ask}
      - {command: git restore src/app.go, expect: ask}
      - {command: git stash drop, expect: ask}
      - {command: git branch -D spike, expect: ask}
      - {command: git worktree remove --force ../hotfix, expect: ask}
      - {command: git checkout notes, files: {notes: ""}, expect: ask}
      - {command: git checkout notes, expect: pass}
      - {command: cd /tmp/repro && git reset --hard, expect: pass}
      - {command: git gc --prune=now, expect: ask}
      - {command: git filter-repo --force --path src, expect: ask}
      - {command: git reset --soft HEAD~1, expect: pass}
      - {command: git clean -fdn, expect: pass}
      - {command: git checkout -b topic origin/main, expect: pass}
      - {command: git restore --staged src/app.go, expect: pass}
      - {command: git rm -rf ., tracked: a.go, expect: ask}
      - {tool: ExitWorktree, input: {action: remove, discard_changes: true}, expect: ask}
      - {tool: ExitWorktree, input: {action: keep}, expect: pass}
      - {command: git reset --hard, tracked: a.go, expect: pass}
      - {command: git restore a.go, tracked: [a.go, b.go], changed: b.go, expect: pass}
      - {command: git restore b.go, tracked: [a.go, b.go], changed: b.go, expect: ask}
      - {command: make && git reset --hard, tracked: a.go, expect: ask}
      - {command: git stash && git reset --hard, expect: pass}
