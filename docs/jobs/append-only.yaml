# History and lint settings are append-only. "{file}" is each file that a path condition takes.
gates:
  - id: shipped-migrations
    why: A migration that others have run cannot be run again.
    when:
      any: [{writes: db/migrations/}, {deletes: db/migrations/}] # the latter also with a folder above
      git: {tracked: "{file}"}
    deny: "{file} is tracked, so it may not change. Add a new migration."
    examples:
      - {tool: Edit, path: db/migrations/001.sql, tracked: db/migrations/001.sql, expect: deny}
      - {tool: Edit, path: db/migrations/002.sql, tracked: db/migrations/001.sql, expect: pass}
      - {tool: Read, path: db/migrations/001.sql, tracked: db/migrations/001.sql, expect: pass}
      - {command: rm db/migrations/002.sql db/migrations/001.sql, tracked: db/migrations/001.sql, expect: deny}
      - {command: rm -r db, tracked: db/migrations/001.sql, expect: deny}
      - {command: mkdir -p db/migrations && cp 002.sql db/migrations, tracked: db/migrations/001.sql, expect: pass}

  - id: lint-settings
    why: A lint failure is mended in the code, not in the settings.
    when:
      writes: ruff.toml
      file: {exists: "{file}"}
    deny: "{file} exists, and may not change. Mend the code."
    examples:
      - {path: ruff.toml, content: "", expect: pass}
      - {path: ruff.toml, content: "", files: {ruff.toml: ""}, expect: deny}

  - id: theme
    when: {writes: web/theme.css}
    ask: Every page uses this theme.
    examples:
      - {path: web/theme.css, content: "", expect: ask}
