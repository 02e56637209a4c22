# yaml-language-server: $schema=hookmux.schema.json
# Rules for hookmux, which runs Claude Code's hooks. An edit holds from the next
# event on; "hookmux test" checks it.
version: 1

use: # built-in rules; "hookmux rules" lists them
  # Against damage that cannot be undone.
  - force-push
  - discard-work
  - rm-outside
  - secret-files
  - pipe-to-shell
  - self-protect
  # In shadow a rule is traced and has no effect. Read "hookmux stats", then enforce it.
  - {id: skip-hooks, mode: shadow}
  - {id: prefer-edit-tools, mode: shadow}
  - {id: count-skills, mode: shadow}
  - {id: own-the-decision, mode: shadow}
  - {id: unverified-claim, mode: shadow}
  # Tests what a turn edited, once, when the turn ends.
  - pytest
  - go-test

# gates:
#   - id: pnpm-only
#     matcher: Bash
#     when: {shell: {program: [npm, yarn]}}
#     deny: This repository uses pnpm.
