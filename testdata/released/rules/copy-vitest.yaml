version: 1
drain:
  - id: vitest
    why: Runs the tests that import an edited file, directly or through others.
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "!node_modules/"]
    nearest: package.json
    # It finds an installed runner as npx would, but can never download one.
    run: |
      dir=$PWD bins=
      while test -n "$dir"; do bins=$bins$dir/node_modules/.bin:; dir=${dir%/*}; done
      PATH=$bins$PATH vitest related --run --passWithNoTests {files}
    failures: '^ FAIL '
    no_tests: '^No test files found'
    not_started: '^ MISSING DEPENDENCY '
