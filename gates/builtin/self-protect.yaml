version: 1
gates:
  - id: self-protect
    why: An agent that a rule has stopped should not be the one to change the rule.
    matcher: Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit
    second_hand: true
    when:
      any:
        - first_writes:
            - (?i).hookmux.yaml
            - (?i).hookmux.yml
            - (?i).claude/hookmux.yaml
            - (?i).claude/hookmux.yml
            - (?i).claude/hookmux.local.yaml
            - (?i).claude/hookmux.local.yml
            - (?i){user}/hookmux.yaml
            - (?i){user}/hookmux.yml
            - (?i){settings}
            - (?i){rules}
            - (?i){state}/**
            - (?i){binary}
            - (?i)**/bin/hookmux
            - (?i)**/hookmux/libexec/**
            - (?i){user}/plugins/**/hookmux/**
        - shell:
            - {program: hookmux, subcommand: [install, uninstall, migrate], not: {flags: [--dry-run, -h, --help]}}
            - program: [claude, npm, pnpm, yarn, bun]
              operands:
                - '^(plugins? (disable|uninstall|remove|marketplace (remove|rm))|uninstall|remove|rm|un) (\S+ )*hookmux(@| |$)'
                - '^(run )?hookmux (install|uninstall|migrate)( |$)'
              not: {flags: [--dry-run, -h, --help]}
            - program: [rm, mv, ln, git, find, trash, rimraf, Remove-Item]
              writes: &folders ["(?i){settings_folders}", "(?i){rule_folders}"]
              not: {dir: temp, not: {target: [inside, root, outside, unknown]}}
            - {program: cp, flags: [-r, -R, -a], writes: *folders}
            - program: [chmod, chown]
              args: ["*/hookmux", "*hookmux*.y*ml", "*.claude/settings*.json", "*.claude", "*.codex", "*.gemini",
                     "*.codex/hooks.json", "*.codex/config.toml", "*.gemini/settings.json",
                     "*.github/hooks", "*/hooks/hookmux.json", "*.copilot",
                     "*.opencode", "*opencode/plugins", "*opencode/plugins/*"]
            - {program: opencode, flags: [--pure]}
            - {program: opencode, subcommand: [plugin, plug]}
        # The analysis does not read the environment, nor code in other languages.
        - command: 'OPENCODE_(PURE|DISABLE_PROJECT_CONFIG)=\W?\w'
        - command: '\$\{?(HOOKMUX_STATE_DIR|CLAUDE_CONFIG_DIR|CODEX_HOME|COPILOT_HOME|GEMINI_CLI_HOME|XDG_STATE_HOME\W*/hookmux)'
          shell: {target: unknown}
        - all:
            - command: 'hookmux(\.local)?\.ya?ml|plugins\W+hookmux\.js|(\.claude|\.gemini|copilot)\W+settings(\.local)?\.json|hooks\W+hookmux\.json|\.codex\W+(hooks\.json|config\.toml)'
            - command: '["''][wa]b?["'']|write_?(text|file|File)|unlink|os\.remove'
          shell: {program: ["python*", node, ruby, perl]}
    ask: This changes hookmux itself (its rules, state, program or registration), which is for the user to decide.
    examples:
      - {tool: Edit, path: .claude/hookmux.yaml, expect: ask}
      - {tool: Write, path: .hookmux.yaml, expect: ask}
      - {tool: Write, path: .claude/settings.local.json, expect: ask}
      - {tool: Write, path: .codex/hooks.json, expect: ask}
      - {tool: Write, path: .github/copilot/settings.json, expect: ask}
      - {tool: Edit, path: ~/.copilot/config.json, expect: ask}
      - {command: rm -r .github/hooks, expect: ask}
      - {tool: Write, path: .github/workflows/ci.yml, expect: pass}
      - {tool: Edit, path: ~/.gemini/trustedFolders.json, expect: ask}
      - {tool: Write, path: .Claude/Settings.json, expect: ask}
      - {command: echo > /etc/claude-code/managed-settings.json, expect: ask}
      - {command: rm -r .gemini, expect: ask}
      - {tool: Edit, path: .opencode/plugins/hookmux.js, expect: ask}
      - {tool: Write, path: .opencode/plugin/later.ts, expect: ask}
      - {tool: Write, path: opencode.jsonc, expect: ask}
      - {command: rm -r .opencode, expect: ask}
      - {command: mv .opencode/plugins off, expect: ask}
      - {command: rm ~/.config/opencode/plugins/hookmux.js, expect: ask}
      - {command: chmod 000 .opencode/plugins/hookmux.js, expect: ask}
      - {command: opencode run --pure 'Go on', expect: ask}
      - {command: echo 'export OPENCODE_PURE=1' >> ~/.bashrc, expect: ask}
      - {tool: Write, path: .opencode/commands/review.md, expect: pass}
      - {command: grep -r OPENCODE_PURE docs && rm -r build, expect: pass}
      - {tool: Edit, path: /opt/c/config.toml, env: {CODEX_HOME: /opt/c}, expect: ask}
      - {command: echo >> .claude/hookmux.yaml, expect: ask}
      - {command: hookmux uninstall, expect: ask}
      - {command: hookmux --host codex uninstall, expect: ask}
      - {command: chmod 000 .codex/hooks.json, expect: ask}
      - {command: pnpm hookmux uninstall, expect: ask}
      - {command: npm rm -D hookmux, expect: ask}
      - {command: claude plugin disable hookmux@hookmux, expect: ask}
      - {command: rm -r ~/.claude/plugins/cache/hookmux, expect: ask}
      - {command: claude plugin disable other@market && pnpm hookmux test, expect: pass}
      - {command: "python3 -c \"open('.claude/settings.json', 'w').write('{}')\"", expect: ask}
      - {tool: Read, path: .claude/hookmux.yaml, expect: pass}
      - {tool: Write, path: .claude/commands/review.md, expect: pass}
      - {command: cat .claude/hookmux.yaml && hookmux test, expect: pass}
      - {command: cd /tmp/fixture && rm -rf .claude .codex, expect: pass}
      - tool: Edit
        path: .claude/hookmux.yaml
        history: [{prompt: Add a rule}, {tool: Edit, path: .claude/hookmux.yaml}]
        expect: pass
      - tool: Edit
        path: .claude/hookmux.yaml
        history: [{prompt: Add a rule}, {tool: Edit, path: .claude/hookmux.yaml}, {prompt: Thanks}]
        expect: ask
