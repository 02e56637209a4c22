version: 1
nudges:
  - id: rerun-for-output
    why: A slow check that runs again, only to show another part of its output, costs its whole time again.
    matcher: Bash
    when:
      reruns: 10s
    once: {per: context}
    context: >-
      You are running `{match}` again with nothing changed, only to see another part of its output, and it is slow.
      Next time save the output once (`> /tmp/check.log 2>&1`), and use tail or grep on that file.
    examples:
      - {command: &again npm test 2>&1 | grep FAIL, history: [&slow {command: npm test 2>&1 | tail -5, fields: {duration_ms: 40000}}], expect: context}
      - {command: *again, history: [*slow, {path: a.ts}, git diff], expect: context}
      - {command: *again, history: [{command: npm test | tail -5, fields: {duration_ms: 900}}], expect: pass}
      - {command: *again, history: [*slow, {path: a.ts, old: a, new: b}], expect: pass}
      - {command: *again, history: [*slow, npm install], expect: pass}
      - {command: *again, history: [*slow, npx biome check --write], expect: pass}
      - {command: *again, history: [*slow, {prompt: Try again.}], expect: pass}
      - {command: npm test 2>&1 | tail -5, history: [*slow], expect: pass}
      - {command: npm test -- a.test.ts 2>&1 | grep FAIL, history: [*slow], expect: pass}
      - {command: cd api && npm test 2>&1 | grep FAIL, history: [*slow], expect: pass}
      - {command: npm test 2>&1 | tee /tmp/log | grep FAIL, history: [*slow], expect: pass}
