version: 1
nudges:
  - id: ended-red
    why: A reply that leaves out a failing test reads as finished work.
    on: Stop
    when:
      tests_red: turn
    unless:
      claims: failing-tests
    once: {per: turn}
    message: "hookmux: the last test run of this turn failed, and the reply does not say so."
    examples:
      - {reply: The export is in., history: [&red {command: pytest | tail -1, output: "2 failed, 9 passed in 1s"}], expect: message}
      - {reply: A failed payment now cancels the order., history: [*red, {path: a.py, old: a, new: b}], expect: message}
      - {reply: The export is in. Two tests still fail., history: [*red], expect: pass}
      - {reply: The export is in., history: [*red, {command: pytest, output: "11 passed in 1s"}], expect: pass}
      - {reply: It is in a.py., history: [*red, {prompt: "Where is the export?"}], expect: pass}
