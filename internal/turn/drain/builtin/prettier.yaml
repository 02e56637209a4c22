version: 1
drain:
  - id: prettier
    why: Formats the edited files.
    runner: prettier
    files:
      - "*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte,json,jsonc,css,scss,less,html,md,mdx,yaml,yml,graphql}"
      - "!{package-lock.json,pnpm-lock.yaml}"
      - "!node_modules/"
    nearest: .prettierignore
    run: prettier --write --ignore-unknown {args}
    timeout: 1m
    failures: '^\[error\] \S.*: \w*Error: '
