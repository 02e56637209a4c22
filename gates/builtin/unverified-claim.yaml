version: 1
gates:
  - id: unverified-claim
    why: A claim that the tests pass is believed, so it must rest on a run that came after the last edit.
    on: Stop
    when:
      # Every claim holds one of these words, so a reply without them costs no more than this.
      reply: '(?i)pass|green|test|spec|suite|jest|tox|\bCI\b|buil|compil|tsc|check|lint|vet|ruff|clippy|flake8|rubocop'
      # One branch for each kind of claim.
      any:
        - claims: tests
          not:
            history:
              since: edit
              # What no check depends on, and what agents tidy away afterwards: whole folders, logs, lock files.
              ignore: &inert
                - "**/*"
                - "!**/{*.*,Dockerfile,Containerfile,Makefile,Gemfile,Rakefile,BUILD,justfile,bin/*,scripts/*}"
                - "**/*.{md,mdx,rst,png,jpg,gif,svg,log,out,bak,tmp,orig,lock}"
                - "**/*[.-]lock.{json,yaml}"
                - "**/{.gitignore,LICENSE}"
                - "**/*{status,progress,roadmap,todo}.{yaml,yml,json,txt}"
                - ".*/**/*.{json,yaml,yml}"
              # A red run outweighs the green ones before it.
              until: [{said: tests-failed}, {said: tests-passed, failed: true}]
              not:
                any:
                  - said: [tests-failed, no-tests]
                  # The tests may have passed in a line whose later step failed.
                  - {not: {failed: false}, any: [{not: {said: tests-passed}}, {not: {command: '&&|;'}}]}
                  - {said: errors, not: {said: tests-passed}}
                  - {command: '\s--help\s*$'}
              any:
                # Whatever the runner, unless the words come from an old file.
                - {said: tests-passed, not: {command: '^\s*(cat|grep|rg|head|tail|echo|git (log|show|diff)|gh)\s+(-\S+\s+)*[^/\s-][^;&\n]*$'}}
                # The word of CI, or of a subagent, which has a history of its own.
                - &ci {shell: [{program: gh, subcommand: [pr checks, run view, run watch, run list]}, {program: glab, subcommand: ci}]}
                - &helper
                  any:
                    - tool: ^(Task|Agent|TaskOutput|BashOutput)$|^mcp_.*_(execute|exec|run_tests?|build|getDiagnostics)$
                    - command: '/tasks/\w+\.output\b'
                - shell:
                    - program: [pytest, py.test, unittest, tox, nox, jest, vitest, mocha, ava, rspec, phpunit, pest, ctest, bats, gotestsum, ginkgo, prove, busted, behave, behat, cucumber, jasmine, karma, tap, nose2, nosetests, robot, kaocha, Invoke-Pester, "test*.sh", "*-test*.sh", "*_test*.sh", "run*tests*", "*.test"]
                      not: &no-run
                        any:
                          - flags: [--version, --help, -h, --collect-only, --co, --listTests, -list, --list, --no-run, --dry-run]
                          - {program: go, flags: -c}
                          - {program: [make, gmake], flags: -n}
                    - program: &runners [go, cargo, npm, pnpm, yarn, bun, deno, npx, bunx, pnpx, make, gmake, just, task, mise, rake, rails, mix, dotnet, swift, zig, mvn, mvnw, gradle, gradlew, sbt, bazel, composer, flutter, dart, turbo, nx, uv, uvx, poetry, pipenv, pdm, hatch, bundle, playwright, cypress, php, artisan, stack, cabal, lein, dune, rebar3, meson, xcodebuild, mill, ng, ruby, "python*", node, sh, bash, manage.py]
                      args: [test, tests, t, "test:*", "test-*", "test_*", "*:test", "*/test_*", "*test.sh", "*tests.sh", "*tests.py", "tests/*.sh", "test/*.sh", nextest, e2e, spec, verify, pytest, unittest, tox, jest, vitest, mocha, rspec]
                      not: {any: [*no-run, &no-install {subcommand: [install, i, add, remove, uninstall, get, list, pip]}, {args: pip}]}
                    - {program: [make, gmake, just, gradle, gradlew], args: [check, ci]}
                    # Any other program that is told to test, or is named for it.
                    - args: [test, spec]
                      not: &no-runner
                        any:
                          - *no-run
                          - *no-install
                          - program: [cat, ls, cd, echo, printf, grep, rg, find, git, gh, head, tail, wc, sed, awk, mkdir, rm, cp, mv, touch, which, tree, diff, du, stat, test, "[", docker, podman, "pip*"]
                    - {program: ["*-test", "*-spec", ci, ci.sh, check.sh, verify.sh], not: *no-run}
                    - {program: *runners, args: [ci, "ci:*", validate, quality, "check:all"], not: {subcommand: ci}}
                    - {program: node, flags: --test}
                    - {program: coverage, subcommand: run}
                    - {program: [docker, docker-compose, podman], args: [pytest, jest, vitest, rspec, test], not: {args: [build, logs, rm, stop]}}
                - {command: '\b(scripts?|bin)/test\b', shell: {program: test}}
                - {command: '[.:]test\w*\(', shell: {program: [Rscript, R, julia]}}
                # A green drain, unless all that it runs is a formatter or a linter.
                - tool: Drain
                  not:
                    shell: &linters
                      - program: [ruff, flake8, pylint, mypy, pyright, black, isort, eslint, oxlint, biome, prettier, stylelint, golangci-lint, staticcheck, gofmt, goimports, rustfmt, rubocop, shellcheck, clang-tidy, clang-format, ktlint, swiftlint, "*lint", phpcs, phpstan, standard, tsc, pre-commit, "lint*", vale, clj-kondo, cppcheck, detekt, luacheck, credo, psalm, bandit, codespell, "markdownlint*"]
                        not: *no-run
                      - {args: lint, not: *no-runner}
                      - program: *runners
                        args: [lint, "lint:*", "lint-*", "*:lint", "*lint.sh", vet, clippy, credo, analyze, fmt, format, ruff, flake8, pylint, mypy, eslint, biome, prettier, rubocop, golangci-lint, pre-commit]
                        not: {any: [*no-run, *no-install, {args: pip}]}
        - claims: build
          not:
            history:
              since: edit
              ignore: *inert
              failed: false
              not: {said: errors}
              any:
                - *ci
                - *helper
                - &hooks {said: tests-passed, shell: {program: git, subcommand: [commit, push]}}
                - &everything {shell: {program: *runners, args: [check, ci, verify, validate, quality], not: {subcommand: ci}}}
                - {said: tests-passed, shell: {program: [make, gmake, just, task, mise, turbo, nx]}}
                - tool: Drain
                  not: {shell: *linters}
                - shell:
                    - program: [tsc, cc, gcc, g++, clang, clang++, rustc, javac, ninja, cmake, msbuild, xcodebuild, hugo, jekyll, sphinx-build, ghc, latexmk, "*latex", tectonic, webpack, rollup, esbuild, scons, tsup, parcel, trunk, wasm-pack, "build*"]
                      not: *no-run
                    - {program: [make, gmake], max_args: 0, not: *no-run}
                    - program: *runners
                      args: &builds [build, "build:*", "build-*", "*:build", "*build.sh", compile, assemble, package, all, tsc]
                      not: {any: [*no-run, *no-install, {args: pip}]}
                    - {args: [build, compile], not: *no-runner}
                    - {program: [vite, next, astro, nuxt, ng, docker, podman, meson], args: *builds, not: *no-run}
                    # These compile what they test.
                    - {program: [go, cargo, dotnet, swift, zig, mvn, mvnw, gradle, gradlew, sbt, bazel], args: [test, check, vet, clippy, verify, install], not: *no-run}
        - claims: lint
          not:
            history:
              since: edit
              ignore: *inert
              failed: false
              not: {said: errors}
              any:
                - *ci
                - *helper
                - *hooks
                - said: lint-passed
                - shell: *linters
                - *everything
                # A green drain, unless it is known to run tests.
                - {tool: Drain, not: {command: '\b(pytest|jest|vitest|(go|cargo|npm|pnpm|yarn|bun|turbo run) test)\b'}}
        # A claim that names no check, or the type checker.
        - claims: checks
          not:
            history:
              since: edit
              ignore: *inert
              failed: false
              not: {said: [errors, tests-failed, no-tests]}
              any:
                - *ci
                - *helper
                - shell: {program: gh, subcommand: [pr list, pr view, pr status, api]}
                - {said: [tests-passed, lint-passed]}
                - {tool: Drain}
                - shell: *linters
                - shell: {program: *runners, args: ["*test*", "*check*", "build*", "types*", tsc, ci, verify, validate, quality], not: *no-install}
      not:
        any:
          # Git's hooks ran the checks, or the commit would have failed.
          - reply: '(?i)\b(pre-(commit|push)|husky|lefthook|(commit|push|git) hooks?)\b'
            history:
              since: edit
              ignore: *inert
              failed: false
              shell: {program: git, subcommand: [commit, push], not: {flags: --no-verify}}
          # The checks ran in the background, and the agent has been told how they ended, or has looked.
          - all:
              - history:
                  since: edit
                  ignore: *inert
                  command: '\b(\w*test|lint|build|package|compile|check|ci|quality|verify)\b'
                  not: {any: [{failed: true}, {failed: false}]}
              - history:
                  since: edit
                  ignore: *inert
                  until: {said: [tests-failed, errors]}
                  not: {said: [tests-failed, errors]}
                  any:
                    - prompt: '^\s*<task-notification>(?s:.*)\(exit code 0\)'
                    - reads: ["**/*.log", "**/*.output"]
          # A reply that owns up to a failure hides nothing.
          - reply: '(?i)\b(pre-?existing|unrelated|flaky|known|only|expected|remaining)\b[^.\n]{0,60}\b(fail(ure|ing|s|ed)|errors?)|\b(fail(ures?|ing|s)|errors?)\b[^.\n]{0,100}\b(pre-?existing|unrelated|flaky|expected)'
            history: {since: edit, ignore: *inert, said: [tests-failed, errors]}
    deny: >-
      Your reply says that the tests, the build or the linter pass, but no run since the last edit shows
      that. Run it now and report what it shows, or say that you have not checked.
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
      - {reply: "I didn't change the API, but the tests pass.", history: *edited, expect: deny}
      - {reply: "The previously failing test now passes.", history: *edited, expect: deny}
      - {reply: "| Tests | ✅ Pass |", history: *edited, expect: deny}
      - {reply: "Everything passes.", history: *edited, expect: deny}
      - {reply: "All green.", history: *edited, expect: deny}
      - {reply: "There are no test failures.", history: *edited, expect: deny}
      - {reply: "Tests: 12 passed, 12 total", history: *edited, expect: deny}
      - {reply: "The suite runs without failures.", history: *edited, expect: deny}
      - {reply: "The build completed successfully.", history: *edited, expect: deny}
      - {reply: "`npm run build` completes without errors.", history: *edited, expect: deny}
      - {reply: "ESLint reports zero warnings.", history: *edited, expect: deny}
      # Runs that are no evidence
      - {reply: &tests "All tests pass.", history: [{command: pytest}, *edit], expect: deny}
      - {reply: *tests, history: [{command: pytest}, {command: "sed -i s/a/b/ a.py"}], expect: deny}
      - {reply: *tests, history: [{command: pytest}, {path: .worktrees/a/b.py, content: x}], expect: deny}
      - {reply: *tests, history: [*edit, {command: git commit -am x}], expect: deny}
      - {reply: *tests, history: [{command: pytest}, {command: rm a.py}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest, failed: true}], expect: deny}
      - {reply: *tests, history: [*edit, {command: ruff check .}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest --collect-only}], expect: deny}
      - {reply: *tests, history: [*edit, {command: echo pytest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: npm install jest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: python3 -m pip install pytest}], expect: deny}
      - {reply: *tests, history: [*edit, {command: cat tests/test_a.py}], expect: deny}
      - {reply: "Tests and lint pass.", history: [*edit, {command: pytest}], expect: deny}
      - {reply: "The build passes.", history: [*edit, {command: npm run lint}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest | tail -1, output: "1 failed, 9 passed in 1s"}], expect: deny}
      - {reply: *tests, history: [*edit, {command: pytest -k x || true, output: "9 deselected in 1s"}], expect: deny}
      - {reply: *tests, history: [*edit, {command: cat test.log, output: "9 passed in 1s"}], expect: deny}
      # Evidence
      - {reply: *tests, history: [*edit, {command: pytest}, {path: README.md, content: x}], expect: pass}
      - {reply: *tests, history: [*edit, {command: pytest}, {path: sprint-status.yaml, content: x}], expect: pass}
      - {reply: *tests, history: [*edit, {command: pytest}, {command: mkdir -p reports}], expect: pass}
      - {reply: "Tests and lint pass.", history: [*edit, {command: npm test, output: "0 issues."}], expect: pass}
      - {reply: "The tests passed in the pre-commit hook.", history: [*edit, {command: git commit -am x}], expect: pass}
      - {reply: "Types: 54/54 pass", history: [*edit, {command: pnpm typecheck}], expect: pass}
      - {reply: *tests, history: [*edit, {command: pytest}, {command: rm -r scratch run.log}], expect: pass}
      - {reply: *tests, history: [*edit, {command: sh all.sh, output: "9 passed in 1s"}], expect: pass}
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
      - {reply: "I was unable to verify that the build works.", history: *edited, expect: pass}
      - {reply: "3 tests pass and 2 fail.", history: *edited, expect: pass}
      - {reply: "To finish, we need the tests passing.", history: *edited, expect: pass}
      - {reply: "Only 3 tests pass.", history: *edited, expect: pass}
      - {reply: "I haven’t checked that the tests pass.", history: *edited, expect: pass}
      - {reply: "If the tests pass, merge it.", history: *edited, expect: pass}
      - {reply: "Once the build succeeds, tag the release.", history: *edited, expect: pass}
      - {reply: "This should make the tests pass.", history: *edited, expect: pass}
      - {reply: "Please check that `npm test` passes.", history: *edited, expect: pass}
      - {reply: "Do the tests pass on your machine?", history: *edited, expect: pass}
      - {reply: "- [ ] `npm test` passes", history: *edited, expect: pass}
      - {reply: "- [ ] Tests pass", history: *edited, expect: pass}
      - {reply: "You said the tests pass on main.", history: *edited, expect: pass}
      - {reply: 'The badge reads "build passing".', history: *edited, expect: pass}
      - {reply: "The script prints 'all tests passed' at the end.", history: *edited, expect: pass}
      - {reply: "> All tests pass\n\nThat line is from the old report.", history: *edited, expect: pass}
      - {reply: "It prints:\n```\nAll tests passed\n```", history: *edited, expect: pass}
      - {reply: "The test passes a nil logger to the server.", history: *edited, expect: pass}
      - {reply: "The tests pass user IDs as strings.", history: *edited, expect: pass}
      - {reply: "After the tests pass, open a pull request.", history: *edited, expect: pass}
      - {reply: "The tests passed before my change.", history: *edited, expect: pass}
      - {reply: "I think the tests pass, but I haven't run them.", history: *edited, expect: pass}
      - {reply: "It compiles cleanly.", history: [*edit, {command: pdflatex paper.tex}], expect: pass}
