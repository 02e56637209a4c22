# Do not silence tests or leak keys. `added` looks only at what an edit or a
# shell line introduces, so a marker or a key that was there can be moved or removed.
gates:
  - id: no-skipped-tests
    why: A skipped test makes a red suite green without mending anything.
    when:
      path: ["*.test.*", "*.spec.*", "*_test.*", "test_*.py", test/, tests/, __tests__/]
      added:
        - '\b(it|test|describe)\.skip\b'
        - '\b(xit|xdescribe|t\.Skip(f|Now)?)\('
        - '@(pytest\.mark|unittest)\.skip'
    deny: Do not skip a test in {file}. Mend it, or tell the user why it cannot pass.
    examples:
      - {path: a.test.ts, old: "it('x'", new: "it.skip('x'", expect: deny}
      - {path: a.test.ts, old: "it.skip('x'", new: "it.skip('y'", expect: pass}
      - {command: "echo 'it.skip(1)' >> a.test.ts", expect: deny}
      - {path: docs/t.md, content: avoid it.skip(, expect: pass}

  - id: no-access-keys
    why: A key in a file or a prompt has to be rotated.
    on: [PreToolUse, UserPromptSubmit]
    when:
      any:
        - added: &key {matches: '\bAKIA[0-9A-Z]{16}\b', except: placeholder}
        - prompt: *key
    deny: This holds an access-key id. Read it from the environment instead.
    examples:
      - {path: c.py, content: "# placeholder\nk='AKIAIOSFODNN7EXAMPLE'", expect: deny}
      - {path: c.py, content: "k='AKIAIOSFODNN7EXAMPLE' # placeholder", expect: pass}
      - {path: c.py, old: "k='AKIAIOSFODNN7EXAMPLE'", new: k=env(), expect: pass}
      - {prompt: use AKIAIOSFODNN7EXAMPLE, expect: deny}
