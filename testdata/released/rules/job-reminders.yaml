# Remind without nagging.
nudges:
  - id: rebuild-tex
    why: A stale PDF looks finished.
    on: PostToolUse
    matcher: Edit|MultiEdit|Write
    when: {path: "*.tex"}
    once: {per: file, within: 5m}
    context: You changed {file}. Rebuild it before you finish.
    examples:
      - {path: a.tex, expect: context}
      - {path: a.tex, history: [{tool: Write, path: a.tex}], expect: pass}
      - {path: b.tex, history: [{tool: Write, path: a.tex}], expect: context}

  - id: consider-committing
    why: Small commits are easy to undo.
    on: PostToolUse
    matcher: Edit|MultiEdit|Write
    count: {at: 4}
    message: That was the fourth write of this session. Consider committing.
    examples:
      - {path: x.md, history: [&write {tool: Write, path: a.md}, *write], expect: pass}
      - {path: x.md, history: [*write, *write, *write], expect: message}
      - {path: x.md, history: [*write, *write, *write, *write], expect: pass}
