version: 1
gates:
  - id: rm-outside
    why: A recursive delete with one wrong path can take the project, its history or a home directory.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        - destroys: ["/**", "!./**", "!/{proc,sys,run}/**", "!*.{pid,sock,lock}", "!~/{.cache,Library/Caches,.claude/plans,.claude/projects/*/memory}/**", "!{temp}"]
        - all:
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
                - removes_remotely:
                    matches:
                      # The root, a system folder, a home, where the command starts, or all that is in one.
                      - '^(/|\.|~|/(home|Users)/[^/]+|/(bin|boot|etc|home|Users|lib|mnt|media|opt|root|srv|usr|var|var/(lib|www)))(/?(\*\*/)?\.?\*)?$'
                      - '(?i)/(\w+[-_])?(data|pgdata|db|databases?|backups?|uploads|media|storage|volumes|\.ssh)(/(\*\*/)?\*)?$'
                      - '^/(data|backups?|var/lib/(postgres\w*|pgsql|mysql|mariadb|mongo\w*|redis|elasticsearch|clickhouse|influxdb\d?|etcd|docker|rancher))(/|$)'
                      - '(?i)^(/mnt/[a-z]|(\./)?[a-z]:)(/(Windows|Program Files|ProgramData|Users(/[^/]+)?))?(/\*?)?$'
                      - '^/(sdcard|storage/emulated/0)(/(DCIM(/Camera)?|Pictures|Movies|Music|Documents|Download))?(/\*?)?$'
                      - '(^|/)\$(/\*)?$|^\$'
                    except: '^(/private)?(/var)?/tmp/|/(node_modules|dist|build|target|\.next|\.?cache|__pycache__|\.?venv|tmp)(/|$)'
    deny: >-
      This deletes the project or all that is in it, its .git, or a path that cannot be told from the command, or it
      deletes or overwrites something outside the project. Spell out a path inside the project or below /tmp, or ask the user.
    examples:
      - {command: rm -rf ~/Documents, expect: deny}
      - {command: rm -rf ./*, expect: deny}
      - {command: rsync -a --delete dist/ ~/Sites/, expect: deny}
      - {command: rm -rf .git, expect: deny}
      - {command: cd build && rm -rf .., expect: deny}
      - {command: find /var/log -name '*.gz' -delete, expect: deny}
      - {command: rm -rf "$NEVER_SET/cache", expect: deny}
      - {command: echo > ~/.zshrc, files: {~/.zshrc: text}, expect: deny}
      - {command: ssh db rm -rf /var/lib/postgresql, expect: deny}
      - {command: echo >> ~/.zshrc, files: {~/.zshrc: text}, expect: pass}
      - {command: ssh app rm -rf /srv/app/dist, expect: pass}
      - {command: rm -rf node_modules dist/*, expect: pass}
      - {command: dir=$(mktemp -d); rm -rf "$dir", expect: pass}
      - {command: find . -name '*.pyc' -delete, expect: pass}
      - {command: grep -rn "rm -rf /" scripts, expect: pass}
