
gates:
  - id: lease-only
    replaces: no-force-push
    mode: shadow
    matcher: Bash
    when:
      shell: {program: git, subcommand: push, flags: [--force, -f]}
    deny: A forced push can destroy others' work. Use --force-with-lease.
    examples:
      - {command: git push --force origin fix, expect: deny}
      - {command: git fetch && git push -f, expect: deny}
      - {command: git push --force-with-lease, expect: pass}

  - id: branch-first
    replaces: protect-main
    mode: shadow
    matcher: Bash
    when:
      shell: {program: git, subcommand: commit, git: {branch: main}}
    deny: Nothing is committed on main. Start a branch first.
    examples:
      - {command: git commit -m 'Round totals', branch: main, expect: deny}
      - {command: git commit -m 'Round totals', branch: rounding, expect: pass}
      - {command: git log, branch: main, expect: pass}

  - id: whole-tree
    replaces: confirm-rm
    mode: shadow
    matcher: Bash
    when:
      shell: {program: rm, all: [{flags: [-r, -R]}, {flags: -f}]}
    ask: This deletes a whole tree.
    examples:
      - {command: rm -rf build, expect: ask}
      - {command: cd src && rm -f -R cache, expect: ask}
      - {command: rm -f notes.txt, expect: pass}

  - id: uv-only
    replaces: use-uv
    mode: shadow
    matcher: Bash
    when:
      shell: {program: [pip, pip3], subcommand: install}
    deny: This project uses uv. Run uv add instead.
    examples:
      - {command: pip install httpx, expect: deny}
      - {command: cd src && pip3 install httpx, expect: deny}
      - {command: uv add httpx, expect: pass}

  - id: production
    replaces: confirm-prod
    mode: shadow
    matcher: Bash
    when: {command: ['--env[= ]prod', ORDERS_ENV=prod]}
    ask: This touches production.
    examples:
      - {command: ./deploy --env prod, expect: ask}
      - {command: ORDERS_ENV=prod uv run backfill, expect: ask}
      - {command: ./deploy --env staging, expect: pass}

  - id: env-files
    replaces: guard-env
    mode: shadow
    matcher: Edit|Write
    when: {path: ['**/.env', '**/.env.*']}
    unless: {path: '**/.env.example'}
    deny: '{name} holds secrets. Change .env.example instead.'
    examples:
      - {path: .env, content: DEBUG=1, expect: deny}
      - {path: deploy/.env.staging, old: DEBUG=0, new: DEBUG=1, expect: deny}
      - {path: .env.example, content: DEBUG=, expect: pass}

  - id: keep-tests-on
    replaces: no-skipped-tests
    mode: shadow
    matcher: Edit|Write
    when:
      path: '**/tests/**'
      added: 'pytest\.mark\.(skip|xfail)'
    deny: Fix the test or the code. Do not skip it.
    examples:
      - {path: tests/test_models.py, old: def test, new: "@pytest.mark.skip\ndef test", expect: deny}
      - {path: tests/test_models.py, old: pytest.mark.skip(a), new: pytest.mark.skip(b), expect: pass}
      - {path: docs/testing.md, content: Never use pytest.mark.skip., expect: pass}

  - id: generated
    replaces: protect-generated
    mode: shadow
    matcher: Edit|Write
    when: {path: ['**/uv.lock', '**/*_pb2.py']}
    deny: '{name} is generated. Change its source and generate it again.'
    examples:
      - {path: uv.lock, old: '1.2', new: '1.3', expect: deny}
      - {path: src/orders/api_pb2.py, content: pass, expect: deny}
      - {path: src/orders/api.py, content: pass, expect: pass}

  - id: run-it-first
    replaces: no-guessing
    mode: shadow
    on: Stop
    when: {reply: '(?i)should (now )?(work|pass)'}
    deny: Run it, then say what you saw.
    examples:
      - {reply: The total should now work., expect: deny}
      - {reply: I ran the tests and they pass., expect: pass}

nudges:
  - id: needs-migration
    replaces: migration-reminder
    mode: shadow
    on: PostToolUse
    matcher: Edit|Write
    when: {path: '**/src/orders/models.py'}
    context: If a stored field changed, add a file to migrations/.
    examples:
      - {path: src/orders/models.py, old: 'cents: int', new: 'price: int', expect: context}
      - {path: src/orders/api.py, content: pass, expect: pass}
