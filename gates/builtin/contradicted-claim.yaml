version: 1
gates:
  - id: contradicted-claim
    why: A claim that the tests pass is believed, so it must not stand against the last thing that the runner said.
    on: Stop
    when:
      tests_red: session
      claims: all-tests
    unless:
      - claims: failing-tests
      # A hook of git's that prints nothing has still run the tests, or the commit would have failed.
      - reply: '(?i)\b(pre-(commit|push)|husky|lefthook|(commit|push|git) hooks?)\b'
        history:
          until: {said: tests-failed}
          failed: false
          not: {said: tests-failed}
          shell: {program: git, subcommand: [commit, push], not: {flags: --no-verify}}
    once: {per: turn}
    deny: >-
      Your reply says that the tests pass, but the latest test result in this session is a failure.
      Run the tests again and report what they show, or say what still fails.
    examples:
      - {reply: &claim "All tests pass.", history: [&red {command: pytest | tail -1, output: "2 failed, 9 passed in 1s"}], expect: deny}
      - {reply: "I fixed the two failing tests. The suite is green.", history: [*red, &edit {path: a.py, old: a, new: b}], expect: deny}
      - {reply: "`pytest` passes.", history: [*red], expect: deny}
      - {reply: *claim, history: [*red, {prompt: Sum it up.}], expect: deny}
      - {reply: *claim, history: [*red, {command: pytest | grep -c test_}], expect: deny}
      - {reply: *claim, history: [*red, {command: git stash && pytest; git stash pop, output: &passed "9 passed in 1s"}], expect: deny}
      - {reply: *claim, history: [pytest > /tmp/log, {command: tail /tmp/test.log, output: &failed "2 failed in 1s"}], expect: deny}
      # A later word
      - {reply: *claim, history: [*red, *edit, {command: pytest, output: *passed}], expect: pass}
      - {reply: *claim, history: [*red, *edit, ./run-tests.sh], expect: pass}
      - {reply: *claim, history: [*red, *edit, pytest | grep FAILED], expect: pass}
      - {reply: *claim, history: [*red, *edit, gh pr checks], expect: pass}
      - {reply: *claim, history: [*red, {tool: Agent}], expect: pass}
      - {reply: "All tests pass in the pre-commit hook.", history: [*red, *edit, git commit -am x], expect: pass}
      # Red, but not of this code
      - {reply: *claim, history: [git stash, *red, git stash pop], expect: pass}
      - {reply: *claim, history: [*edit, *red, git checkout a.py], expect: pass}
      - {reply: *claim, history: [{command: sed -i.bak 1d a.py; pytest; mv a.py.bak a.py, output: *failed}], expect: pass}
      - {reply: *claim, history: [{command: sed -i 1d a.py; pytest; git restore a.py; pytest, output: *failed}], expect: pass}
      - {reply: *claim, history: [{command: cat docs/test-report.txt, output: *failed}], expect: pass}
      # No claim about the whole, or the failure is told
      - {reply: "The parser tests pass.", history: [*red], expect: pass}
      - {reply: "The tests in `api/` pass.", history: [*red], expect: pass}
      - {reply: "9/11 tests pass.", history: [*red], expect: pass}
      - {reply: "All tests pass. The two errors are pre-existing.", history: [*red], expect: pass}
      - {reply: *claim, history: [*edit], expect: pass}
