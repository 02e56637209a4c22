version: 1
drain:
  - id: jest
    why: Runs the tests that import an edited file, directly or through others.
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue}", "!node_modules/"]
    nearest: package.json
    # With these flags npx finds an installed runner and never downloads one.
    run: npx --no --offline jest --ci --passWithNoTests --findRelatedTests {files}
    failures: ['^FAIL ', '^  ● .* › ']
    no_tests: '^No tests found'
    not_started: '^npm (ERR!|error) '
