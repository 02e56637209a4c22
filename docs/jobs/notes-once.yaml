# Hand over the right notes once, and again when compaction has taken them away.
nudges:
  - id: database-notes
    on: UserPromptSubmit
    when:
      prompt: '(?i)\b(migration|schema)s?\b'
      file: {exists: docs/db.md}
    once: context
    context: {file: docs/db.md}
    examples:
      - {prompt: Add a Migration for users, files: {docs/db.md: Notes.}, expect: context}
      - {prompt: fix the schematic viewer, files: {docs/db.md: Notes.}, expect: pass}
      - {prompt: now the schema, files: {docs/db.md: Notes.}, history: [{prompt: a migration}], expect: pass}
      - {prompt: now the schema, expect: pass}
