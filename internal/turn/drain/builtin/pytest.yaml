version: 1
drain:
  - id: pytest
    why: Runs the tests that import an edited module, directly or through others.
    runner: pytest
    files: ["!.venv/", "!venv/", "!site-packages/"]
    nearest: "{pytest.ini,pytest.toml,pyproject.toml,tox.ini,setup.cfg,setup.py}"
    # An old failure must not keep a new one from showing.
    run: pytest -q --tb=short -rfE --maxfail=0 --continue-on-collection-errors {args}
    failures: '^(FAILED|ERROR) '
    no_tests: '^(=+ )?(no tests ran|\d+ deselected) in '
    not_started:
      - ': No module named pytest$'
      - '^pyenv: .*(command not found|is not installed)'
      - 'error: unrecognized arguments: '
