
scripts:
  - id: commit-message
    matcher: Bash
    when:
      shell: {program: git, subcommand: commit}
    command: python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/commit_message.py
    examples:
      - {command: git commit -m 'Fixed the total.', expect: fire}
      - {command: git add -A && git commit -m 'Round totals', expect: fire}
      - {command: git status, expect: pass}

  - id: session-brief
    on: SessionStart
    command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/session-brief.sh'
