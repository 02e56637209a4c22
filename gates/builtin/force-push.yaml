version: 1
gates:
  - id: force-push
    why: A forced push can erase other people's commits for good.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        program: git
        subcommand: push
        any:
          - flags: [--force, -f, --mirror]
          - args: "+*"
        not: {flags: [--dry-run, -n, -h, --help]}
    deny: A forced push can erase commits on the remote. Use --force-with-lease, or ask the user.
    examples:
      - {command: git push -f origin main, expect: deny}
      - {command: git push origin +main, expect: deny}
      - {command: git fetch && timeout 60 git -C api push --force, expect: deny}
      - {command: git push --force-with-lease, expect: pass}
      - {command: git push --force --dry-run, expect: pass}
      - {command: git commit -m "Stop using git push --force", expect: pass}
