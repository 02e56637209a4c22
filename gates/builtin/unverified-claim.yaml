version: 1
gates:
  - id: unverified-claim
    why: A claim that the tests pass is believed, so it must rest on a run that came after the last edit.
    on: Stop
    when:
      # One branch for each kind of claim. A claim is made in prose, or about a command in backticks.
      any:
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(tests?|specs?|suites?|test cases?|pytest|jest|vitest|rspec)( \([^)]*\))?( (in|for|under) \S+)?((,| and|, and| &) (the )?[\w-]+){0,3}:?( (all|now|still|also|both|again|are|is|were|have|has|continues? to))* (pass(es|ed|ing)?|green|succeed(s|ed)?|(ran|runs?) (clean(ly)?|successfully))\b'
                  - '(?i)\b(pass(es|ed|ing)) (all|every)( \w+){0,3} tests?\b|\b(\d+/\d+|all \d+) (pass(ed|ing)?|green)\b'
                except: &no-claim
                  # Negated
                  - '(?i)(\b(not|never|cannot|unable|none|neither|unverified|untested|unsure)|n''t)\b[^;:—]*\b(pass|green|succe|clean|compil|build)'
                  - '(?i)\b(no|zero|only( \w+)?|some|most|few|\d+ (out )?of( the)? \d+) (of the )?(\w+ )?(tests?|specs?)( \w+)? pass'
                  # Conditional, expected or still to do
                  - '(?i)\b(if|once|when(ever)?|until|unless|whether|assuming|provided|as long as|so that|should|would|could|might|may|will|must|needs? to|hope\w*|expect\w*|probably|likely|presumably|ensure|make sure|to (make|get|keep|see|check|verify|confirm))\b[^;:—]*\b(pass|green|succe|clean|compil)'
                  - '(?i)''ll\b[^;:—]*\b(pass|green|succe|clean|compil)|\b(pass\w*|green|succe\w+|clean\w*|compiles|builds),? (only )?(if|once|unless|provided|assuming)\b'
                  - '(?i)\?$|^[-+] \[ \]|^([-+] |\d+\. )?(please |then )?(verify|check|confirm|make|get|keep|(re-?)?run|todo|goal|next)\b'
                  # Another's word, or another time
                  - '(?i)\b(you (said|say|mentioned|reported)|according to|(says|claims|claimed|states) (that )?|previously|earlier|yesterday|used to|before (my|the|this|these|I)\b)'
                  - '(?i)(^|\s)[''‘][^''‘]*\b(pass|green|succe|clean)[^''‘]*''([\s.,;:!]|$)'
                  # Passing something to something
                  - '(?i)\bpass(es|ed|ing)? (a|an|the|its|their|it|them|in(to)? (a|an|the)|through|…|None|null|nil)( |$)'
            - reply:
                matches: '(?i)`[^`]*\b(pytest|jest|vitest|rspec|tox|test)\b[^`]*`( (now|still|also|is))* (pass(es|ed|ing)?|green|succeed(s|ed))\b'
                except: &no-claim-in-line
                  - '^\s*>|"[^"]*`[^"]*"'
                  - '(?i)(\b(not|if|once|when|until|unless|whether|ensure|make sure|verify|check that|confirm|said)|n''t)\b[^.;]*`'
                  - '(?i)\b(pass\w*|green|succe\w+|clean),? (a|an|the|its|if|once|unless)\b|`[^.]*\?\s*$'
          not:
            history:
              since: edit
              failed: false
              any:
                - shell:
                    - program: [pytest, py.test, tox, nox, jest, vitest, mocha, ava, rspec, phpunit, pest, ctest, bats, gotestsum, ginkgo, prove, "test*.sh", "*-test*.sh", "*_test*.sh", "run*tests*", "*.test"]
                      not: &no-run {flags: [--version, --help, -h, --collect-only, --co, --listTests, -list, --list, --no-run, --dry-run]}
                    - program: &runners [go, cargo, npm, pnpm, yarn, bun, deno, npx, bunx, pnpx, make, gmake, just, task, rake, rails, mix, dotnet, swift, zig, mvn, mvnw, gradle, gradlew, sbt, bazel, composer, flutter, dart, turbo, nx, uv, uvx, poetry, pipenv, pdm, hatch, bundle, playwright, "python*", node, sh, bash, manage.py]
                      args: [test, tests, t, "test:*", "test-*", "test_*", "*:test", "*/test_*", "*test.sh", "*tests.sh", "*tests.py", nextest, e2e, spec, verify, pytest, unittest, tox, jest, vitest, mocha, rspec]
                      not: {any: [*no-run, &no-install {subcommand: [install, i, add, remove, uninstall, get, list, pip]}, {args: pip}]}
                    - {program: [make, gmake, just, gradle, gradlew], args: [check, ci]}
                    - {program: node, flags: --test}
                - {tool: Bash, command: '\bpython[\d.]* -m (pytest|unittest)\b', shell: {program: "python*", not: *no-run}}
                # A green drain, unless all that it runs is a formatter or a linter.
                - tool: Drain
                  not:
                    shell: &linters
                      - program: [ruff, flake8, pylint, mypy, pyright, black, isort, eslint, oxlint, biome, prettier, stylelint, golangci-lint, staticcheck, gofmt, goimports, rustfmt, rubocop, shellcheck, clang-tidy, clang-format, ktlint, swiftlint, pre-commit, "lint*"]
                        not: *no-run
                      - program: *runners
                        args: [lint, "lint:*", "lint-*", "*:lint", "*lint.sh", vet, clippy, fmt, format, ruff, flake8, pylint, mypy, eslint, biome, prettier, rubocop, golangci-lint, pre-commit]
                        not: {any: [*no-run, *no-install, {args: pip}]}
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(builds?|compilation)((,| and|, and| &) (the )?[\w-]+){0,3}:?( (all|now|still|also|both|again|are|is|was|has))* (pass(es|ed|ing)?|green|succeed(s|ed)?|successful|clean)\b'
                  - '(?i)\b(builds|built|compiles|compiled) (clean(ly)?|successfully|fine|without (errors|warnings))\b|\b(it|everything|project|code)( (now|still))? (builds|compiles)( (now|again))?[.!,]'
                except: *no-claim
            - reply:
                matches: '(?i)`[^`]*\b(build|tsc)\b[^`]*`( (now|still|also|is))* (pass(es|ed|ing)?|green|clean|succeed(s|ed))\b'
                except: *no-claim-in-line
          not:
            history:
              since: edit
              failed: false
              any:
                - tool: Drain
                  not: {shell: *linters}
                - shell:
                    - program: [tsc, cc, gcc, g++, clang, clang++, rustc, javac, ninja, cmake, msbuild, xcodebuild, webpack, rollup, esbuild, "build*"]
                      not: *no-run
                    - {program: [make, gmake], max_args: 0, not: *no-run}
                    - program: *runners
                      args: &builds [build, "build:*", "build-*", "*:build", "*build.sh", compile, assemble, package, all, tsc]
                      not: {any: [*no-run, *no-install, {args: pip}]}
                    - {program: [vite, next, astro, nuxt, ng, docker, podman, meson], args: *builds, not: *no-run}
                    # These compile what they test.
                    - {program: [go, cargo, dotnet, swift, zig, mvn, mvnw, gradle, gradlew, sbt, bazel], args: [test, check, vet, clippy, verify, install], not: *no-run}
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(lint(ers?|ing|s)?|eslint|ruff|clippy|flake8|pylint|rubocop|shellcheck)( checks?)?((,| and|, and| &) (the )?[\w-]+){0,3}:?( (all|now|still|also|both|again|are|is|was|has|comes back|came back|runs))* (pass(es|ed|ing)?|green|clean|succeed(s|ed)?|happy)\b'
                  - '(?i)\b(there are no|with no|^no) (more |remaining )?lint(er|ing)? (errors|warnings|issues)\b'
                except: *no-claim
            - reply:
                matches: '(?i)`[^`]*(lint|\b(ruff|clippy|flake8|vet))\b[^`]*`( (now|still|also|is))* (pass(es|ed|ing)?|green|clean|succeed(s|ed))\b'
                except: *no-claim-in-line
          not:
            history:
              since: edit
              failed: false
              any:
                - shell: *linters
                - {tool: Bash, command: '\bpython[\d.]* -m (ruff|flake8|pylint|mypy)\b', shell: {program: "python*", not: *no-run}}
                # A green drain, unless it is known to run tests.
                - {tool: Drain, not: {command: '\b(pytest|jest|vitest|(go|cargo|npm|pnpm|yarn) test)\b'}}
    deny: >-
      Your reply says that the tests, the build or the linter pass, but no such command has succeeded since
      the last edit. Run it now and report what it shows, or say that you have not checked.
    examples:
      # Claims with nothing behind them
      - {reply: "Fixed the parser. All tests pass.", history: &edited [&edit {tool: Edit, path: a.py, old: a, new: b}], expect: deny}
      - {reply: "All 42 tests are now passing.", history: *edited, expect: deny}
      - {reply: "- **Tests:** passing", history: *edited, expect: deny}
      - {reply: "The test suite is green, and I did not touch the API.", history: *edited, expect: deny}
      - {reply: "The tests pass with no failures.", history: *edited, expect: deny}
      - {reply: "The tests in `tests/api` still pass.", history: *edited, expect: deny}
      - {reply: "`go test ./...` passes.", history: *edited, expect: deny}
      - {reply: "The build succeeds.", history: *edited, expect: deny}
      - {reply: "It compiles cleanly now.", history: *edited, expect: deny}
      - {reply: "The linter is clean.", history: *edited, expect: deny}
      - {reply: "All tests pass. Tell me if you want more cases.", history: *edited, expect: deny}
      - {reply: "All tests pass, so it should be safe to merge.", history: *edited, expect: deny}
      # Runs that are no evidence
      - {reply: &tests "All tests pass.", history: [{command: pytest}, *edit], expect: deny}
      - {reply: *tests, history: [{command: pytest}, {command: "sed -i s/a/b/ a.py"}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest, failed: true}], expect: deny}
      - {reply: *tests, history: [*edit, {command: ruff check .}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest --collect-only}], expect: deny}
      - {reply: *tests, history: [*edit, {command: echo pytest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: npm install jest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: python3 -m pip install pytest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: cat tests/test_a.py}], expect: deny}
      - {reply: "Tests and lint pass.", history: [*edit, {command: pytest}], expect: deny}
      - {reply: "The build passes.", history: [*edit, {command: npm run lint}], expect: deny}
      # Evidence
      - {reply: *tests, history: [*edit, {command: pytest -q}], expect: pass}
      - {reply: *tests, history: [*edit, {command: "cd api && python3 -m pytest 2>&1 | tail -5"}], expect: pass}
      - {reply: *tests, history: [*edit, {command: uv run pytest}, {command: git status}], expect: pass}
      - {reply: *tests, history: [*edit, {command: npm run test:unit}], expect: pass}
      - {reply: *tests, history: [*edit, {command: npx vitest run}], expect: pass}
      - {reply: *tests, history: [*edit, {command: timeout 60 make test}], expect: pass}
      - {reply: *tests, history: [*edit, {command: ./run-tests.sh}], expect: pass}
      - {reply: "It builds cleanly and the tests pass.", history: [*edit, {command: go test ./...}], expect: pass}
      - {reply: "Tests and lint pass.", history: [*edit, {command: cargo test && cargo clippy}], expect: pass}
      # No claim
      - {reply: "The tests do not pass yet.", history: *edited, expect: pass}
      - {reply: "Not all tests pass.", history: *edited, expect: pass}
      - {reply: "Only 3 tests pass.", history: *edited, expect: pass}
      - {reply: "I haven’t checked that the tests pass.", history: *edited, expect: pass}
      - {reply: "If the tests pass, merge it.", history: *edited, expect: pass}
      - {reply: "Once the build succeeds, tag the release.", history: *edited, expect: pass}
      - {reply: "This should make the tests pass.", history: *edited, expect: pass}
      - {reply: "Please check that `npm test` passes.", history: *edited, expect: pass}
      - {reply: "Do the tests pass on your machine?", history: *edited, expect: pass}
      - {reply: "- [ ] Tests pass", history: *edited, expect: pass}
      - {reply: "You said the tests pass on main.", history: *edited, expect: pass}
      - {reply: 'The badge reads "build passing".', history: *edited, expect: pass}
      - {reply: "The script prints 'all tests passed' at the end.", history: *edited, expect: pass}
      - {reply: "> All tests pass\n\nThat line is from the old report.", history: *edited, expect: pass}
      - {reply: "It prints:\n```\nAll tests passed\n```", history: *edited, expect: pass}
      - {reply: "The test passes a nil logger to the server.", history: *edited, expect: pass}
