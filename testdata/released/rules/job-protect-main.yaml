# Nothing lands directly on main. The branch is that of the repository on which
# the command acts, so `cd`, `git -C` and an earlier `git switch` are followed.
gates:
  - id: no-commit-on-main
    why: Changes reach main through review.
    matcher: Bash
    when:
      shell:
        program: git
        subcommand: commit
        git: {branch: main}
        not: {flags: [--dry-run, -h, --help]}
    deny: Do not commit on {branch}. Make a branch first, with git switch -c NAME.
    examples:
      - {command: git add -A && git commit -m wip, branch: main, expect: deny}
      - {command: git switch main && git commit -m wip, branch: feat/x, expect: deny}
      - {command: git switch -c feat/y && git commit -m wip, branch: main, expect: pass}
      - {command: git commit -m "do not git push origin main", branch: feat/x, expect: pass}

  - id: no-push-to-main
    why: Changes reach main through review.
    matcher: Bash
    when:
      shell:
        program: git
        subcommand: push
        any:
          - args: [main, +main, "*:main", "*refs/heads/main"]
          - flags: [--all, --branches, --mirror]
          # The destination is implied: no refspec after the remote, or HEAD.
          - git: {branch: main}
            any:
              - {max_args: 2, not: {flags: --tags}}
              - args: [HEAD, +HEAD, "@"]
              - unknown: true # as with $(git branch --show-current)
        not: {flags: [-n, --dry-run, -h, --help]}
    deny: Do not push to main. Push a branch, and open a pull request.
    examples:
      - {command: "git push origin HEAD:main", branch: feat/x, expect: deny}
      - {command: git push, branch: main, expect: deny}
      - {command: git push -u origin HEAD, branch: main, expect: deny}
      - {command: git push origin "$(git branch --show-current)", branch: main, expect: deny}
      - {command: git push --tags, branch: main, expect: pass}
      - {command: git push -u origin fix/main-menu, branch: main, expect: pass}
      - {command: git push origin feat/x && gh pr create --base main, branch: feat/x, expect: pass}
