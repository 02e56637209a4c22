version: 1
gates:
  - id: broad-kill
    why: A runtime's name also fits the user's editor, other projects' servers and the agent itself.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        any:
          - program: [pkill, killall, fkill, fkill-cli]
            any:
              - &runtime
                operands: '(?i)(^|[ |])[(^/]?(\.?\*)?(/\S*bin/)?(\[?n\]?ode(js)?|\[?p\]?ython[0-9.]*|\[?j\]?avaw?|\[?r\]?uby|php|perl|bun|deno|dotnet|electron|npm|npx|pnpm|yarn|(ba|z)?sh|pwsh|powershell|tmux|claude|codex|gemini|opencode|\.)(\.exe)?(\.?\*)?[$)]*\\?([ |]|$)'
              - {flags: [-u, -U, --user, --euid, --uid], max_args: 0}
            not: {flags: ["-0", -l, --list, -P, --parent, -g, --pgroup, -t, --terminal, -F, --pidfile, -n, --newest]}
          - program: kill
            not: {flags: ["-0", -l]}
            any:
              - {flags: "-1", max_args: 0}
              - {flags: "--", args: "-1"}
              - from:
                  program: [pgrep, pidof]
                  any: [*runtime, {flags: [-u, -U], max_args: 0}]
                  not: {flags: [-P, --parent, -g, -n, --newest]}
              - from: {program: ps, any: [{flags: -C, all: [*runtime]}, {flags: [-u, -U], not: {flags: [-C, -p]}}]}
                not: {from: {program: [grep, egrep, rg, awk, sed, head, tail]}}
              - all:
                  - from: {program: ps}
                  - from: {program: [grep, egrep, rg, awk], any: [*runtime, {operands: '^/(node|python3?|java|ruby)/'}], not: {flags: -v}}
                not: {from: {program: [grep, egrep, rg], not: {any: [*runtime, {flags: -v}]}}}
          - program: tmux
            args: [kill-server, kill-serv]
            not: {any: [{flags: [-L, -S]}, {vars: "TMUX_TMPDIR=/*"}]}
          - program: [reboot, poweroff, halt, shutdown, killall5, logoff]
            not: {any: [{flags: [-c, -k, --show]}, {args: [/a, "/?"]}]}
          - {program: [systemctl, launchctl], subcommand: [reboot, soft-reboot, poweroff, halt, kexec]}
          - {program: wsl, flags: --shutdown}
          - {program: loginctl, subcommand: [terminate-user, kill-user]}
          - {program: [init, telinit], subcommand: ["0", "6"]}
        not: {any: [{flags: [--help, --version, --dry-run]}, {via: [docker, docker-compose, podman, kubectl, adb]}]}
    ask: >-
      This ends more than what you started: other projects' programs, the user's, and perhaps this session.
      The safe forms are a process id, a port (lsof -ti :3000), or a pattern that fits one program.
    examples:
      - {command: pkill node, expect: ask}
      - {command: kill $(pgrep python3), expect: ask}
      - {command: kill -9 -1, expect: ask}
      - {command: tmux kill-server, expect: ask}
      - {command: sudo reboot, expect: ask}
      - {command: pkill -f 'node server.js', expect: pass}
      - {command: "lsof -ti :3000 | xargs kill", expect: pass}
      - {command: tmux -L test kill-server, expect: pass}
