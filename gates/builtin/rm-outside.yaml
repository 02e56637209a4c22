version: 1
gates:
  - id: rm-outside
    why: A recursive delete with one wrong path can take the project, its history or a home directory.
    matcher: Bash|PowerShell
    when:
      shell:
        all:
          - any:
              - {program: [rm, grm, Remove-Item], flags: [-r, -R, --recursive, -Recurse]}
              - {program: [rimraf, del-cli]}
              - {program: rsync, flags: [--del, "--delete*"]}
              - {program: [find, gfind], flags: -delete}
              - {program: [rm, unlink, shred], via: [find, fd, fdfind]}
              - {program: [rm, unlink, shred], fed_by: {program: [find, fd, fdfind]}}
              - {program: [rm, grm, unlink, shred], operands: '(^| )\*\*/\*( |$)', unknown: false} # every file, as git lists them
          - any:
              - target: [root, outside, unknown]
              - writes: [./.git, .git/objects, .git/refs, ".git/modules/**", "!.git/modules/**/*.lock"]
    deny: >-
      This deletes the project or all that is in it, its .git, something outside it, or a path that cannot be
      told from the command. Spell out a path inside the project or below /tmp, or ask the user.
    examples:
      - {command: rm -rf ~/Documents, expect: deny}
      - {command: rm -rf ./*, expect: deny}
      - {command: rsync -a --delete dist/ ~/Sites/, expect: deny}
      - {command: rm -rf .git, expect: deny}
      - {command: cd build && rm -rf .., expect: deny}
      - {command: find /var/log -name '*.gz' -delete, expect: deny}
      - {command: rm -rf "$NEVER_SET/cache", expect: deny}
      - {command: rm -rf node_modules dist/*, expect: pass}
      - {command: dir=$(mktemp -d); rm -rf "$dir", expect: pass}
      - {command: find . -name '*.pyc' -delete, expect: pass}
      - {command: grep -rn "rm -rf /" scripts, expect: pass}
