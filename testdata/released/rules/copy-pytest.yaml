version: 1
drain:
  - id: pytest
    why: Runs the test files that were edited, and those named after an edited module or its package.
    files: ["*.py", "!.venv/", "!venv/", "!site-packages/"]
    nearest: "{pytest.ini,pyproject.toml,tox.ini,setup.cfg,setup.py}"
    map:
      "{dir}/test_{base}.py": "{dir}/test_{base}.py"
      "{dir}/{base}_test.py": "{dir}/{base}_test.py"
      "{dir}/conftest.py": "{dir}/**/{test_*,*_test}.py"
      "**/{base}.py": "**/{test_{base},test_{base}_*,{base}_test}.py"
      "**/{base}/__init__.py": "**/{test_{base},{base}_test}.py"
    # The project's own environment comes first. The edited code is importable even
    # if it is not installed, or is installed from another worktree.
    run: |
      PATH="$PWD/.venv/bin:$PWD/venv/bin:${CLAUDE_PROJECT_DIR:-$PWD}/.venv/bin:$PATH"
      export PYTHONPATH="$PWD${PYTHONPATH:+:$PYTHONPATH}"
      test -e src/__init__.py || PYTHONPATH="$PYTHONPATH:$PWD/src"
      if command -v pytest >/dev/null; then pytest -q --tb=short -rfE {targets}
      else python3 -m pytest -q --tb=short -rfE {targets}; fi
    failures: '^(FAILED|ERROR) '
    no_tests: '^(=+ )?(no tests ran|\d+ deselected) in '
    not_started: [': No module named pytest$', '^pyenv: .*(command not found|is not installed)', 'error: unrecognized arguments: ']
