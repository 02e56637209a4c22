# This is a pnpm repository. ANY_PM=1 in the client's environment turns the rule off.
gates:
  - id: pnpm-only
    why: A second package manager writes a second lock file.
    matcher: Bash
    when:
      shell: {program: [npm, npx, yarn]}
      file: {exists: pnpm-lock.yaml}
    unless:
      env: {ANY_PM: "1"}
    deny: This repository uses pnpm, not {program}. Use pnpm, pnpm exec or pnpm dlx.
    examples:
      - {command: npm install zod, files: &lock {pnpm-lock.yaml: ""}, expect: deny}
      - {command: cd web && CI=1 npx tsc | tail, files: *lock, expect: deny}
      - {command: pnpm add npm-run-all, files: *lock, expect: pass}
      - {command: npm install, expect: pass}
      - {command: yarn, files: *lock, env: {ANY_PM: "1"}, expect: pass}
