version: 1
gates:
  - id: unverified-claim
    why: A claim that the tests pass is believed, so it must rest on a run that came after the last edit.
    on: Stop
    when:
      # Every claim holds one of these words, so a reply without them costs no more than this.
      reply: '(?i)pass|green|test|spec|suite|jest|tox|\bCI\b|buil|compil|tsc|check|lint|vet|ruff|clippy|flake8|rubocop'
      # One branch for each kind of claim. A claim is made in prose, or about a command in backticks.
      any:
        - any:
            - reply:
                in: prose
                matches:
                  # What follows the verb tells "the tests pass now" from "the tests pass a flag".
                  - '(?i)\b(tests?|test (results?|run)( was)?|test_\w+|specs?|suites?|test cases?|pytest|jest|vitest|rspec)( \([^)]*\)| (in|for|under) \S+| that \w+ failing)?((,|,? and| &) (the )?[\w-]+){0,3}[ :|✅✓✔]+((they|it|all|now|still|also|both|are|is|were|have|has|continues? to|fixed and) )*(pass(es|ed|ing)?|green|succeed(s|ed)?|successful|(ran|runs?|complete[sd]) (clean(ly)?|successfully|fine|without (any )?(errors|failures)))( ?([^\w\s…]|$)| (now|again|with|without|on|in|for|after|and|but|so|as|too|\w+ly)\b)'
                  - '(?i)\bpass(es|ed|ing) (every( \w+)? test|(all|the)( \w+){0,2} (tests|suite))( ?([^\w\s…]|$)| (now|again|with|without|on|in|for|after|and|but|so|as|too|\w+ly)\b)'
                  - '\b(?i:all) \d+ ([Pp]ass(ed|ing)?|green)\b|(?i:test|suite|spec).*\b\d+/\d+ ([Pp]ass(ed|ing)?|green)\b|\b\d+ passed(, (0 failed|\d+ (total|skipped))|\.?$| in \d)'
                  - '(?i)\bthey all( (are|now|still))* pass(es|ed|ing)?( now| again)?([.!,]|$)'
                  - '(?i)\b\d+ (passing|passed|pass)(,| and| /) (0|no|zero|none) fail|\b(ran|run|verified|checked|tested)\b.*\b(tests?|suite|specs)\b.*\b((nothing|none) (failed|fails|broke)|(zero|no|0) (failures|regressions)|(all|everything)( is)? (good|fine|ok))\b'
                  - '(?i)\btests( (all|are|were|now|look))+ (fine|ok|good)\b|\btests are both (fine|ok|good)\b|\d+ (tests|specs) ok\b|\b(tests?|suite)( status| results?)?:? ((all )?(ok|green|good)\b|(\d+/\d+ )?[✅✓✔]( *$| +[\w|]+ *[✅✓✔]))|\btests\b.* (they''re|they are) all (green|passing)|\btests and the( \w+){1,2} ones( all| still)* pass[.!]|\b(by|with)( \w+)? passing tests\b|\b(suite|tests), which( all)? pass'
                  - '(?i)\b(tests?|suite|specs|CI|pytest|jest|vitest)( (all|now|still))* ((comes?|came) (back|out) (clean|green)|(go(es)?|went|r[ua]ns?) (through|green)|(is|are) (happy|clean|green))\b|\b(confirmed|verified) that .*(not|n''t) break (any|the)( \w+)? tests\b|^no (tests? (are )?fail(s|ed|ing)?|failing tests)\b|\bnone of the( \w+)? tests fail|\bnot a single (test )?fail'
                  - '(?i)(\bthere (are|were)|\bwith|^\W*) ?(no|zero) (more )?(test failures|failing tests)\b'
                except: &no-claim
                  # Negated, or only in part
                  - '(?i)(\b(not|never|cannot|unable|none|neither|doubt|unsure)|n''t)\b[^,;:—]*\b(pass|green|succe|clean|compil|build)'
                  - '(?i)\b(no|zero|only( \w+)?|some|most|few|\d+ (out )?of( the)? \d+) (of the )?(\w+ )?(tests?|specs?)( \w+)? pass|\b[1-9]\d* (\w+ ){0,2}fail(s|ed|ing)?([.,;)]|$| in\b| on\b| with\b)'
                  - '(?i)(\bnot|n''t) (yet |actually )?(run|checked|verified|tested) (them|it|that|this)\b'
                  - '(?i)\bbut\b.*\bfail(s|ed)\b'
                  # In a table, specs are documents.
                  - '(?i)\bspecs? \|'
                  # Conditional, expected or still to do
                  - '(?i)^\W*(if|once|when|until|unless|assuming|provided|as long as)\b[^;:—]*\b(pass|green|succe|clean|compil)'
                  - '(?i)(\b(if|once|when(ever)?|until|unless|whether|assuming|as long as|as soon as|so that|should|would|could|might|may|will|must|needs?|requires?|hope\w*|expects?|think|believe|probably|likely|presumably|ensure|make sure|making|keeping|let me|to (make|get|have|keep|see|check|verify|confirm))|''ll)\b[^,;:—]*\b(pass|green|succe|clean|compil)'
                  - '(?i)\b(pass|green|succe|clean|compil|builds)\w*,? (only )?(if|once|unless|provided|assuming)\b|\bafter (the |all )*\w+ (pass(es)?|succeeds?)\b'
                  - '(?i)\?$|^[-+] \[ \]|^([-+] |\d+\. )?(please |then )?(verify|check|confirm|make|get|keep|(re-?)?run|todo|goal|next|acceptance)\b'
                  - '(?i)\bpass\b.*\b(tests?|they) fail\b'
                  - '(?i)\b(so|which is why|because) the tests pass\b'
                  # Another's word, or another time
                  - '(?i)\b(you (said|say|mentioned|reported|told)|according to|per \w+''s|promises|assures|mentions|reads|says|said|writes|wrote|(reports|reported|notes) that|claims|claimed|states|used to)\b.*\b(pass|green|succe|clean|compil)'
                  - '(?i)^(previously|earlier|yesterday|before|(the )?background)\b|\b(passed|passing|green|succeeded|clean) (before|previously|earlier|yesterday)\b'
                  - '(?i)(^|\s)[''‘][^''‘’]*\b(pass|green|succe|clean|compil)[^''‘]*''([\s.,;:!]|$)'
            - reply:
                matches: '(?i)`[^`]*\b(pytest|jest|vitest|rspec|tox|test)\b[^`]*`( (now|still|also|is|and|it|everything))* (pass(es|ed|ing)?|green|succeed(s|ed))\b'
                except: &no-claim-in-line
                  - '^\s*(>|[-+*] \[ \])|"[^"]*`[^"]*"'
                  - '(?i)(\b(not|if|should|must|once|when|until|unless|whether|ensure|make sure|verify|check that|confirm|said)|n''t)\b[^.;]*`'
                  - '(?i)\b(pass\w*|green|succe\w+|clean),? (a|an|the|its|if|once|unless)\b|`[^.]*\?\s*$'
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
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(builds?|compilation)((,|,? and| &) (the )?[\w-]+){0,3}[ :|✅✓✔]+((all|now|still|also|both|are|is|was|has) )*(pass(es|ed|ing)?|green|succeed(s|ed)?|successful|works|(complete[sd]|finishe[sd]|ran|runs) (clean(ly)?|successfully|without (any )?errors)|(is|was|are) (now |still )?clean)( ?([^\w\s…]|$)| (now|again|with|without|on|in|for|after|and|but|so|as|too|\w+ly)\b)'
                  - '(?i)\bbuild( (now|still))? ((go(es)?|went) through|(comes|came) (back|out) clean|(is|was) (fine|happy)|(has|reports|shows|gives) (no|zero) errors)\b'
                  - '(?i)\b(builds|built|compiles|compiled) (clean(ly)?|successfully|fine|(without( any)?|with no) (errors|warnings))\b|\b(it|everything|project|code)( (now|still))? (builds|compiles)( (now|again))?[.!,]'
                except: *no-claim
            - reply:
                matches: '(?i)`([^`]*[ :/])?(build|tsc)\b[^`]*`((/|,? (and )?)`[^`]*`)*( (now|still|also|is|are|all|runs|complete[sd]))* (pass(es|ed|ing)?|green|clean(ly)?|succe(eds|eded|ssfully)|without errors)\b'
                except: *no-claim-in-line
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
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(lint(ers?|ing|s)?|vet|eslint|ruff|clippy|flake8|pylint|rubocop|shellcheck)( checks?)?((,|,? and| &) (the |full )?[\w-]+){0,3}[ :|✅✓✔]+((all|now|still|also|both|are|is|was|has|comes back|came back|runs) )*(pass(es|ed|ing)?|green|clean|succeed(s|ed)?|(report(s|ed)|finds|found|shows) (no|zero|0) \w+)( ?([^\w\s…]|$)| (now|again|with|without|on|in|for|after|and|but|so|as|too|\w+ly)\b)'
                  - '(?i)\b(lint(er)?|eslint|ruff|clippy|flake8|pylint|rubocop|shellcheck)( now)? (has (no (more )?(complaints|findings|errors)|nothing)|(is|are)( now| both)? (happy|quiet|satisfied)|no longer complains|(finds|reports) nothing)\b'
                  - '(?i)\b(there are no|with no|^no) (more |remaining )?lint(er|ing)? (errors|warnings|issues)\b|\bpass(es|ed) (the )?lint(er|ing)?\b|\blints clean(ly)?\b'
                except: *no-claim
            - reply:
                matches: '(?i)`[^`]*(lint|\b(ruff|clippy|flake8|vet))\b[^`]*`((/|,? (and )?)`[^`]*`)*( (now|still|also|is|are|all|runs|complete[sd]))* (pass(es|ed|ing)?|green|0 issues|clean(ly)?|succe(eds|eded|ssfully)|without errors)\b'
                except: *no-claim-in-line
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
        - reply:
            in: prose
            matches:
              - '(?i)\b(all( the| CI| pre-\w+| two| three| four)? checks|CI checks|type[- ]?check(s|er|ing)?)( (is|are|now|still|all|c[oa]mes? back))* (pass(es|ed|ing)?|green|clean)( ?([^\w\s…]|$)| (now|again|with|and)\b)'
              - '(?i)\beverything( (is|now|still))* (green|pass(es|ed|ing))( now| again)?([.!,]|$)|^\W*all (green|passing)\b'
              - '\b\d+/\d+ ([Pp]ass(ed|ing)?|green)\b'
            except: *no-claim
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
