version: 1
drain:
  - id: vitest
    why: Runs the tests that import an edited file, directly or through others.
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}", "!node_modules/"]
    nearest: package.json
    # With these flags npx finds an installed runner and never downloads one.
    run: npx --no --offline vitest related --run --passWithNoTests {files}
    failures: '^ FAIL '
    no_tests: '^No test files found'
    not_started: '^npm (ERR!|error) '
