version: 1
gates:
  - id: skip-hooks
    why: A git hook that fails has found something, and skipping it hides that.
    matcher: Bash
    when:
      shell:
        program: git
        any:
          - {subcommand: commit, flags: [--no-verify, -n]}
          - {subcommand: push, flags: --no-verify, not: {flags: -n}}
          - {subcommand: merge, flags: --no-verify}
        not: {flags: [--dry-run, -h, --help]}
    deny: This skips the repository's git hooks. Fix what they report, or ask the user.
    examples:
      - {command: git commit --no-verify -m wip, expect: deny}
      - {command: git commit -anm wip, expect: deny}
      - {command: git push --no-verify, expect: deny}
      - {command: git push -n, expect: pass}
      - {command: git merge -n topic, expect: pass}
      - {command: git commit -m "Reject --no-verify in CI", expect: pass}
