version: 1
drain:
  - id: ruff
    why: Formats the edited Python files, unless the project uses Black, and lints them.
    runner: ruff
    files: ["*.{py,pyi}", "!.venv/", "!venv/", "!site-packages/"]
    nearest: "{ruff.toml,.ruff.toml,pyproject.toml}"
    # A file that cannot be formatted fails the check too. What the check fixes is formatted after it.
    run: |
      [ -z "$HOOKMUX_ONLY_CHECK" ] || exec ruff check -q --force-exclude --output-format=concise --no-fix {files}
      format() { grep -qs '^\[tool\.black' pyproject.toml || ruff format -q --force-exclude {files} 2>/dev/null; }
      format
      ruff check -q --force-exclude --output-format=concise {files} || exit
      format
    timeout: 1m
    failures: '^\S.*\.pyi?:\d+:\d+: '
    not_started: '^pyenv: .*(command not found|is not installed)'
