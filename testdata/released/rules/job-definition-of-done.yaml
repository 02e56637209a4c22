# Definition of done. Both refusals reach the model as one block, and neither
# needs a loop guard: hookmux has one for all Stop rules.
gates:
  - id: tests-pass
    why: Work is not done while its tests fail.
    on: Stop
    when:
      git: {changed: "*.go"}
    check: {run: make test, timeout: 10m}
    examples:
      - {reply: DONE, changed: [pkg/a.go], expect: check}
      - {reply: DONE, changed: [README.md], expect: pass}

  - id: say-done-or-stuck
    why: The first word tells the user whether to look.
    on: Stop
    unless:
      reply: '^\s*(DONE|STUCK)\b'
    deny: Start your last reply with the word DONE or STUCK.
    examples:
      - {reply: All set!, expect: deny}
      - {reply: DONE fixed it, expect: pass}
      - {reply: STUCK need input, expect: pass}
