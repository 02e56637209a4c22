version: 1
drain:
  - id: jest
    why: Runs the tests that import an edited file, directly or through others.
    files: ["*.{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue}", "!node_modules/"]
    nearest: package.json
    # It finds an installed runner as npx would, but can never download one.
    run: |
      dir=$PWD bins=
      while test -n "$dir"; do bins=$bins$dir/node_modules/.bin:; dir=${dir%/*}; done
      PATH=$bins$PATH jest --ci --passWithNoTests --findRelatedTests {files}
    failures: ['^FAIL ', '^  ● ']
    no_tests: '^No tests found'
    not_started: '^● Validation Error'
