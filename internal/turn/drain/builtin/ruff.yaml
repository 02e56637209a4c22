version: 1
drain:
  - id: ruff
    why: Formats the edited Python files, unless the project uses Black, and lints them.
    runner: ruff
    files: ["*.{py,pyi}", "!.venv/", "!venv/", "!site-packages/"]
    nearest: "{ruff.toml,.ruff.toml,pyproject.toml}"
    run: ruff check -q --force-exclude --output-format=concise {args} {files}
    timeout: 1m
    failures: '^\S.*\.pyi?:\d+:\d+: '
    not_started: '^pyenv: .*(command not found|is not installed)'
