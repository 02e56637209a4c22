version: 1
drain:
  - id: pytest
    why: Runs the tests that import an edited module, directly or through others.
    runner: pytest
    files: ["!.venv/", "!venv/", "!site-packages/"]
    nearest: "{pytest.ini,pytest.toml,pyproject.toml,tox.ini,setup.cfg,setup.py}"
    run: |
      set --
      for path in {targets}; do # pytest takes no path with a bracket, so it gets the folder above
        case $path in *\[*) path=./${path%%\[*}; path=${path%/*};; esac
        set -- "$@" "$path"
      done
      # An old failure must not keep a new one from showing.
      set -- -q --tb=short -rfE --maxfail=0 --continue-on-collection-errors "$@"
      if command -v pytest >/dev/null; then pytest "$@"
      else python3 -m pytest "$@"; fi
    failures: '^(FAILED|ERROR) '
    no_tests: '^(=+ )?(no tests ran|\d+ deselected) in '
    not_started:
      - ': No module named pytest$'
      - '^pyenv: .*(command not found|is not installed)'
      - 'error: unrecognized arguments: '
