# Format, then lint, the file just edited. Put your own programs in the place of
# fmt and lint. {file} arrives as one argument, relative to dir.
gates:
  - id: format-and-lint
    why: A lint fault is cheapest to mend while the edit is fresh.
    on: PostToolUse
    matcher: Edit|MultiEdit|Write
    when:
      path: [web/**/*.ts, "!*.gen.ts", "!vendor/", "!node_modules/"]
    check:
      run:
        - fmt {file}
        - lint {file}
      dir: web
      optional: true
    examples:
      - {path: web/a.ts, expect: check}
      - {path: web/routes.gen.ts, expect: pass}
      - {path: web/vendor/lib.ts, expect: pass}
      - {path: /other/web/a.ts, expect: pass}
