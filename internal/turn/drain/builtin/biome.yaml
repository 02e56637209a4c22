version: 1
drain:
  - id: biome
    why: Formats and lints the edited files, with the safe fixes.
    runner: biome
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,astro,json,jsonc,css,graphql}", "!node_modules/"]
    nearest: "{biome.json,biome.jsonc}"
    run: biome {args} --colors=off --max-diagnostics=1000 --no-errors-on-unmatched --files-ignore-unknown=true {files}
    timeout: 1m
    failures: '^\S+:\d+:\d+ (lint/|parse)'
