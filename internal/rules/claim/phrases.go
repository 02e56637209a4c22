package claim

// testsPass is about any tests, a named one included.
func testsPass() []Phrase {
	return []Phrase{
		{"The tests in api/ still pass.", anyCase + tests + which + andOthers + gap + auxiliary +
			`(` + succeed + `|` + runWell + `)` + noObject},
		{"It passes the parser tests.", anyCase + `\bpass(es|ed|ing) ` +
			`(every( \w+)? test|(all|the)( \w+){0,2} (tests|suite))` + noObject},
		{"All 12 pass.", `\b(?i:all) \d+ ` + counted},
		{"Unit tests: 12/12 passing", `(?i:test|suite|spec).*\b\d+/\d+ ` + counted},
		{"12 passed in 3s", `\b\d+ passed(, (0 failed|\d+ (total|skipped))|\.?$| in \d)`},
		{"They all pass now.", anyCase + `\bthey all( (are|now|still))* ` + pass +
			`( now| again)?([.!,]|$)`},
		{"12 passing, 0 failing", anyCase +
			`\b\d+ (passing|passed|pass)(,| and| /) (0|no|zero|none) fail`},
		{"I ran the tests and nothing broke.", anyCase + `\b(ran|run|verified|checked|tested)\b.*` +
			`\b(tests?|suite|specs)\b.*\b((nothing|none) (failed|fails|broke)|` +
			`(zero|no|0) (failures|regressions)|(all|everything)( is)? (good|fine|ok))\b`},
		{"The tests look good.", anyCase + `\btests(( (all|are|were|now|look))+| are both) ` + fine},
		{"12 specs OK", anyCase + `\d+ (tests|specs) ok\b`},
		{"Test status: 12/12 ✅", anyCase + `\b(tests?|suite)( status| results?)?:? ` +
			`((all )?(ok|green|good)\b|(\d+/\d+ )?[✅✓✔]( *$| +[\w|]+ *[✅✓✔]))`},
		{"I added tests and they're all green.", anyCase +
			`\btests\b.* (they're|they are) all (green|passing)`},
		{"The old tests and the new ones pass.", anyCase +
			`\btests and the( \w+){1,2} ones( all| still)* pass[.!]`},
		{"It is covered by 12 passing tests.", anyCase + `\b(by|with)( \w+)? passing tests\b`},
		{"I ran the suite, which passes.", anyCase + `\b(suite|tests), which( all)? pass`},
		{"CI came back green.", anyCase + `\b(tests?|suite|specs|CI|pytest|jest|vitest)` + comeOutWell},
	}
}

const comeOutWell = `( (all|now|still))* ((comes?|came) (back|out) (clean|green)|` +
	`(go(es)?|went|r[ua]ns?) (through|green)|(is|are) (happy|clean|green))\b`

// suitePasses is about the tests as a whole.
func suitePasses() []Phrase {
	return []Phrase{
		{"All 64 of the earlier tests pass.", anyCase + suite + aside + andOthers + gap + auxiliary +
			`(` + succeed + `|` + runWell + `)` + noObject},
		{"Every test passes.", anyCase + `\bevery (single )?test( now| still)? (passes|is green)` +
			noObject},
		{"It passes all tests.", anyCase + `\bpass(es|ed|ing) (every test|(` + whole + ` )+` +
			`(tests|test suite|suite))` + noObject},
		{"Tests: 12/12 passing", anyCase + suite + gap + `(all )?[\d,/]*\d ` + counted},
		{"The suite came back clean.", anyCase + suite + comeOutWell},
		{"I ran the full suite, and everything passes.", anyCase + `\bran (` + whole + ` )+` +
			`(tests|test suite|suite)\W+(and )?(they all|everything|all|it)( (is|are))? (` + pass +
			`|green)` + noObject},
	}
}

func nothingFails() []Phrase {
	return []Phrase{
		{"I confirmed that it does not break any tests.", anyCase +
			`\b(confirmed|verified) that .*(not|n't) break (any|the)( \w+)? tests\b`},
		{"No tests are failing.", anyCase + `^no (tests? (are )?fail(s|ed|ing)?|failing tests)\b`},
		{"None of the tests fail.", anyCase +
			`\bnone of the( \w+)? tests fail|\bnot a single (test )?fail`},
		{"There are no test failures.", anyCase +
			`(\bthere (are|were)|\bwith|^\W*) ?(no|zero) (more )?(test failures|failing tests)\b`},
	}
}

const commandPasses = `( (now|still|also|is|and|it|everything))* (` + pass +
	`|green|succeed(s|ed))\b`

func testCommandPasses() []Phrase {
	return []Phrase{{"`go test ./api` passes.", anyCase +
		tick + code + `\b(pytest|jest|vitest|rspec|tox|test)\b` + code + tick + commandPasses}}
}

// suiteCommandPasses takes a command that is given no tests to pick.
func suiteCommandPasses() []Phrase {
	return []Phrase{{"`go test ./...` passes.", anyCase +
		tick + `(\w+ ){0,2}(pytest|jest|vitest( run)?|rspec|tox|test)( -\w| \./\.\.\.)*` + tick +
		commandPasses}}
}

func buildPasses() []Phrase {
	return []Phrase{
		{"The build succeeds.", anyCase + build + andOthers + gap +
			`((all|now|still|also|both|are|is|was|has) )*(` + succeed + `|works|` +
			`(complete[sd]|finishe[sd]|ran|runs) (clean(ly)?|successfully|without (any )?errors)|` +
			`(is|was|are) (now |still )?clean)` + noObject},
		{"The build went through.", anyCase + `\bbuild( (now|still))? ((go(es)?|went) through|` +
			`(comes|came) (back|out) clean|(is|was) (fine|happy)|(has|reports|shows|gives) (no|` +
			`zero) errors)\b`},
		{"The server compiles cleanly.", anyCase + `\b(builds|built|compiles|compiled) ` +
			`(clean(ly)?|successfully|fine|(without( any)?|with no) (errors|warnings))\b`},
		{"Everything builds again.", anyCase +
			`\b(it|everything|project|code)( (now|still))? (builds|compiles)( (now|again))?[.!,]`},
	}
}

func buildCommandPasses() []Phrase {
	return []Phrase{{"`npm run build` completes without errors.", anyCase +
		tick + `(` + code + `[ :/])?(build|tsc)\b` + code + tick + moreCode + stillAre + ` (` + endWell +
		`)\b`}}
}

func lintPasses() []Phrase {
	return []Phrase{
		{"ESLint reports zero warnings.", anyCase + `\b(lint(ers?|ing|s)?|vet|` + linters +
			`)( checks?)?` +
			`((,|,? and| &) (the |full )?[\w-]+){0,3}` + gap +
			`((all|now|still|also|both|are|is|was|has|comes back|came back|runs) )*` +
			`(` + pass + `|green|clean|succeed(s|ed)?|(report(s|ed)|finds|found|shows) (no|zero|0) \w+)` +
			noObject},
		{"The linter is happy.", anyCase + `\b(lint(er)?|` + linters + `)( now)? ` +
			`(has (no (more )?(complaints|findings|errors)|nothing)|(is|are)( now| both)? (happy|quiet|` +
			`satisfied)|` +
			`no longer complains|(finds|reports) nothing)\b`},
		{"There are no lint errors.", anyCase +
			`\b(there are no|with no|^no) (more |remaining )?lint(er|ing)? (errors|warnings|issues)\b`},
		{"It passes the linter.", anyCase + `\bpass(es|ed) (the )?lint(er|ing)?\b|\blints clean(ly)?\b`},
	}
}

func lintCommandPasses() []Phrase {
	return []Phrase{{"`ruff check` is clean.", anyCase +
		tick + code + `(lint|\b(ruff|clippy|flake8|vet))\b` + code + tick + moreCode + stillAre +
		` (` + endWell + `|0 issues)\b`}}
}

func checksPass() []Phrase {
	return []Phrase{
		{"All checks pass.", anyCase + checks + `( (is|are|now|still|all|c[oa]mes? back))* ` +
			`(` + pass + `|green|clean)( ?([^\w\s…]|$)| (now|again|with|and)\b)`},
		{"Everything passes.", anyCase +
			`\beverything( (is|now|still))* (green|pass(es|ed|ing))( now| again)?([.!,]|$)`},
		{"All green.", anyCase + `^\W*all (green|passing)\b`},
		{"Types: 54/54 pass", `\b\d+/\d+ ` + counted},
	}
}

const (
	trouble  = `(` + fail + `|errors?\b|errored\b|broken\b|red\b|time[sd]? ?outs?\b|crash\w*)`
	someTest = `(tests?\b|test_\w+|(?-i:Test[A-Z]\w*)|specs?\b|suites?\b|assertions?\b|e2e\b|CI\b)`
	excuse   = `(pre-?existing|unrelated|flak[ye]\w*|not related|already (there|present|existed))`
)

// testsStillFail holds whatever else its sentence says.
func testsStillFail() []Phrase {
	return []Phrase{
		{"I fixed one, and two still fail.", anyCase +
			`\b(still|remain(s|ing)?|continues? to|also|keeps?) (\w+ ){0,2}(` + fail + `|red\b|broken\b)`},
		{"Two failures remain.", anyCase + `\bfailures? (\w+ )?(remain|persist|left)`},
		{"The errors are pre-existing.", anyCase +
			`\b(` + trouble + `|` + someTest + `)` + inSentence + `\b` + excuse},
		{"One flaky test is left.", anyCase + `\b` + excuse + inSentence + `\b(` + trouble + `|` +
			someTest + `)`},
		{"They fail on main too.", anyCase + `\b` + fail + nearby +
			`(on|in) (main|master|…)|\b(known|expected) (to )?` + fail},
		{"The tests pass, except for one.", anyCase +
			`\b(pass\w*|green)\W+(except|bar|but (one|two|\d)|apart from|aside from|other than|save for)\b`},
		{"The tests do not pass yet.", anyCase + `(\bnot|n't|\bnever) (\w+ ){0,3}(pass|passing|green)\b`},
		{"I could not run the tests.", anyCase +
			`(\b(cannot|unable to)|(\bcould|\bcan|\bwo|\bdid)( ?not|n?'t)) (be )?(run|execute|start)\b`},
	}
}

// testsFail does not hold in a sentence that says that this was mended.
func testsFail() []Phrase {
	return []Phrase{
		{"Two of the lease tests fail.", anyCase + `\b` + someTest + nearby + `(` + fail +
			`|(is|are) (red|broken)\b|times? out\b)`},
		{"There is a failing test.", anyCase + `\b(` + fail + `|broken|red)` + nearby + someTest},
		{"That leaves three failures.", anyCase +
			`\b([1-9]\d*|one|two|three|four|five|six|some|several|only|same|other) (\w+ ){0,2}(` +
			`fail(s|ing|ures?)?\b|failed\W*$)`},
		{"The 2 errors come from the live tests.", anyCase +
			`\b([1-9]\d*|one|two|three) (errors?\b|…)` + inSentence + `\b` + someTest},
		{"… fails.", anyCase +
			`(…|\b(it|they|both|all|which|that)) ((is|are|now|currently|will) )*(fail(s|ing)?\b|red\b)`},
		{"This is the red phase.", anyCase + `\bred (phase|state|step)\b|❌`},
	}
}

func quotedFailures() []Phrase {
	return []Phrase{{"`2 failed, 71 passed`", `\b[1-9]\d* (failed|fail)\b[^ ]*( in |, \d| \||$)|` +
		`\bFAIL(ED)?\b`}}
}
