stop_budget: 2
gates:
  - {id: once, when: {command: ^risky}, once: session, deny: Only once.}
  - {id: third, when: {command: ^again}, count: {at: 3}, deny: The third time.}
  - {id: tainted, when: {command: ^publish, history: {command: ^taint}}, deny: Tainted.}
  - {id: plain, when: {command: ^forbidden}, deny: Forbidden.}
nudges:
  - {id: note, on: Stop, when: {reply: 'note \w+'}, context: "A {match}."}
  - {id: failing, when: {command: ^failing}, run: exit 3}
  - {id: held, when: {command: ^hold}, context: Held for later.}
drain:
  - {id: tests, files: "*.txt", run: "! grep -H bad {files}"}
