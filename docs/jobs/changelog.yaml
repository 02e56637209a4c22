# Every commit carries a changelog entry. Merges are exempt.
gates:
  - id: changelog
    matcher: Bash
    when:
      shell:
        program: git
        subcommand: commit
        git: {merging: false}
        not: {any: [{git: {staged: ./CHANGELOG.md}}, {flags: [--dry-run, -h, --help]}]}
      not: # any command of the same line stages it, by name or with everything else
        shell:
          program: git
          not: {subcommand: add, flags: [-n, --dry-run]}
          any:
            - {subcommand: [add, stage, commit], args: [CHANGELOG.md, "*/CHANGELOG.md"]}
            - git: {changed: ./CHANGELOG.md}
              any:
                - {subcommand: add, args: "."}
                - {subcommand: add, flags: [-A, --all, -u, --update], max_args: 1}
                - {subcommand: commit, flags: [-a, --all]}
    deny: Add an entry to CHANGELOG.md, and stage it with this commit.
    examples:
      - {command: git commit -m x, staged: a.go, expect: deny}
      - {command: git commit -m x, staged: CHANGELOG.md, expect: pass}
      - {command: git add CHANGELOG.md && git commit -m x, changed: CHANGELOG.md, expect: pass}
      - {command: git commit -m "see CHANGELOG.md", changed: CHANGELOG.md, expect: deny}
      - {command: git commit -am x, changed: CHANGELOG.md, expect: pass}
      - {command: git add -A && git commit -m x, changed: a.go, expect: deny}
      - {command: git add -n CHANGELOG.md; git commit -m x, changed: CHANGELOG.md, expect: deny}
      - {command: git commit --dry-run, staged: a.go, expect: pass}
      - {command: git commit --no-edit, merging: true, expect: pass}
