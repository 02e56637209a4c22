use: [force-push]

nudges:
  - id: hedging
    on: Stop
    when: {reply: should probably work}
    context: Your last answer hedged. Check, then say what you saw.

drain:
  - id: tests
    map: {"src/{name}.sh": "tests/{name}.sh"}
    run: sh {targets}
