package claim

// The parts of which phrases are made. Each is a piece of a regular expression.
// In prose, … stands where the reply has code or a quotation.

const anyCase = `(?i)`

// Subjects.
const (
	tests = `\b(tests?|test (results?|run)( was)?|test_\w+|specs?|suites?|test cases?|` +
		`pytest|jest|vitest|rspec)`
	build   = `\b(builds?|compilation)`
	linters = `eslint|ruff|clippy|flake8|pylint|rubocop|shellcheck`
	checks  = `\b(all( the| CI| pre-\w+| two| three| four)? checks|CI checks|` +
		`type[- ]?check(s|er|ing)?)`

	// suite is the tests as a whole: only words that name no part stand before it in its clause.
	suite       = clauseStart + `(` + whole + ` )*(tests|test suites?|suite|specs|test cases)`
	clauseStart = `(^[^\w…]*(\d+\. )?|[,;:(|—–.] ?| - |\b(and|but|that|so|now|with|confirmed|` +
		`verified) |\ball )`
	whole = `(all|the|of|our|your|[\d,/]*\d|existing|earlier|original|full|whole|entire|` +
		`complete|project's|old and new|new and existing|existing and new)`
)

// What may stand between a subject and its verb.
const (
	which     = `( \([^)]*\)| (in|for|under) \S+| that \w+ failing)?` // tests in api/ pass
	aside     = `( \([^)]*\))?`                                       // tests (42) pass
	andOthers = `((,|,? and| &) (the )?[\w-]+){0,3}`                  // tests, lint and build pass
	gap       = `[ :|✅✓✔]+`                                           // also in a list or a table
	auxiliary = `((they|it|all|now|still|also|both|are|is|were|have|has|continues? to|fixed and) )*`
	stillAre  = `( (now|still|also|is|are|all|runs|complete[sd]))*`
)

// Verbs.
const (
	pass    = `pass(es|ed|ing)?`
	succeed = pass + `|green|succeed(s|ed)?|successful`
	runWell = `(ran|runs?|complete[sd]) ` +
		`(clean(ly)?|successfully|fine|without (any )?(errors|failures))`
	endWell = pass + `|green|clean(ly)?|succe(eds|eded|ssfully)|without errors`
	counted = `([Pp]ass(ed|ing)?|green)\b` // after a number
	fine    = `(fine|ok|good)\b`
	fail    = `fail(s|ed|ing|ures?)?\b`

	// success is the stem of any word for it, which a doubt has to come before.
	success = `\b(pass|green|succe|clean|compil)`
)

// noObject follows a verb. It tells "the tests pass now" from "the tests pass a flag".
const noObject = `( ?([^\w\s…]|$)| (now|again|with|without|on|in|for|after|and|but|so|as|too|` +
	`\w+ly)\b)`

// Stretches of any text.
const (
	inClause   = `[^,;:—]*`
	inSentence = `.*`
	nearby     = `\W+(\S+ +){0,6}\W*`
)

// Code in backticks.
const (
	tick     = "`"
	code     = "[^`]*"
	moreCode = "((/|,? (and )?)`[^`]*`)*" // `lint`, `build` and `test` pass
)
