version: 1
drain:
  - id: mypy
    why: Checks the types of the edited modules and of those that import them.
    runner: mypy
    files: ["!.venv/", "!venv/", "!site-packages/"]
    nearest: "{mypy.ini,.mypy.ini,pyproject.toml,setup.cfg}"
    # The target . says that the project's settings name what to check.
    run: |
      export PYTHONPATH="$HOOKMUX_PYTHON_HOOK" # empty, but for a run on the old files
      set -- {targets}
      case $1 in .) set --;; esac
      mypy --no-pretty "$@"
    parallel: true
    failures: '^\S.*\.pyi?:\d+(:\d+)?: error: '
    not_started:
      - '^pyenv: .*(command not found|is not installed)'
      - 'error: (Duplicate module named|Source file found twice)'
