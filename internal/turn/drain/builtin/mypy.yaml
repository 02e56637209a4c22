version: 1
drain:
  - id: mypy
    why: Checks the types of the edited modules and of those that import them.
    runner: mypy
    files: ["!.venv/", "!venv/", "!site-packages/"]
    nearest: "{mypy.ini,.mypy.ini,pyproject.toml,setup.cfg}"
    run: mypy --no-pretty {args}
    parallel: true
    failures: '^\S.*\.pyi?:\d+(:\d+)?: error: '
    no_tests: '^There are no \.py\[i\] files in directory'
    not_started:
      - '^pyenv: .*(command not found|is not installed)'
      - 'error: (Duplicate module named|Source file found twice)'
