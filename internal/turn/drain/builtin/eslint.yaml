version: 1
drain:
  - id: eslint
    why: Lints the edited files.
    runner: eslint
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "!node_modules/"]
    nearest: "{eslint.config.*,.eslintrc*}"
    run: eslint --quiet {files}
    parallel: true
    not_started: "^ESLint couldn't find "
