# Approve the harmless, gate the costly.
gates:
  # In an allow rule every command must fit, and the line must be plain: no
  # wrapper, substitution, program path, git global option or file written.
  # A call that may leave the sandbox is not approved; under Codex any command may.
  - id: read-only-git
    why: Prompts for harmless commands teach people to approve without reading.
    on: PermissionRequest
    matcher: Bash
    when:
      shell:
        - {program: git, subcommand: [status, log, diff]}
        - {program: head}
    allow: true
    examples:
      - {command: git log --oneline | head -5, expect: allow}
      - {command: git status && make deploy, expect: pass}
      - {command: git diff > src/a.go, expect: pass}
      - {command: sudo git status, expect: pass}

  - id: approved-orders
    why: An order costs money.
    matcher: mcp__shop__place_order
    unless:
      file: {exists: .approval, age: 5m}
    deny: An order needs the user's approval from the last five minutes. Ask for it.
    examples:
      - {input: {id: 1}, expect: deny}
      - {input: {id: 1}, files: {.approval: {age: 2m}}, expect: pass}
      - {input: {id: 1}, files: {.approval: {age: 6m}}, expect: deny}
