package baseline

const (
	goFinding = `^(\S+\.go):\d+:\d+: (.*)`
	// parameters are those of a test of pytest's, in which brackets and dashes may occur.
	parameters = `\[(?:[^][]|\[(?:[^][]|\[[^]]*\])*\])*\]`
	// untilExcerpt takes a message, but not the numbered source or the next heading below it.
	untilExcerpt = `^( +[^ >\d]|[-+]|\w*Error)`
)

var dialects = [...]dialect{
	{
		runner: "go-test",
		// One test often checks a whole table, so each of its complaints counts.
		failure: `^\s*--- FAIL: (\S+)|^\s+(\S+\.go):\d+: |^FAIL\t(\S+ \[.* failed\])|` + goFinding,
		hiding:  `^FAIL\t|` + goFinding,
		parent:  `^\s*--- FAIL: `,
		detail:  `^\s`,
		footer:  `^FAIL\t(\S+)`,
		// A test binary that comes to its end prints FAIL, just before go names its package.
		cutOff: `^(panic|fatal error): |too many errors$|: syntax error: |\[setup failed\]|` +
			`(\A|^(.{0,3}|.{5,}|[^F].{3})\n)FAIL\t\S+\t`,
	},
	{runner: "go-vet", failure: goFinding, cutOff: `^(vet|go): |too many errors$`},
	{runner: "gofmt", failure: goFinding},
	{
		runner: "pytest",
		failure: `^(FAILED|ERROR|SUBFAILED\S*) ([^\[\s]+(?:` + parameters + `|\[.*?\])|.+?)(?: - .*)?$|` +
			`^E   (\w*(?:Import|ModuleNotFound|Syntax|Indentation)Error.*)`,
		hiding: `^ERROR `,
		ending: `^(=+ )?\d+ \w+.* in [\d.]+s`,
		cutOff: `^!!+ |^INTERNALERROR`,
	},
	{
		runner:  "mypy",
		failure: `^(\S.*\.pyi?)(?::\d+)*: error: (.*)`,
		hiding:  `\[(import-not-found|name-defined)\]$`,
		ending:  `^Found \d+ errors? in .*\(checked `,
	},
	{
		runner:  "ruff",
		failure: `^(\S.*\.pyi?):\d+:\d+: (.*)`,
		hiding:  `: (invalid-syntax|SyntaxError|E999)\b`,
		cutOff:  `^(error|ruff failed)`,
	},
	{
		runner:  "cargo-test",
		failure: `^---- (.*) stdout ----$`,
		detail:  `^(thread |assertion | )`,
		footer:  `^error: (?:doc)?test failed, to rerun pass (.*)`,
		cutOff:  `^error: could not compile|process didn't exit successfully`,
	},
	{
		runner:  "vitest",
		failure: `^ FAIL +(.*)`,
		detail:  untilExcerpt,
		vague:   ` \[ .* \]$`,
		hiding:  ` \[ .* \]$`,
		ending:  `^ +Test Files `,
		cutOff:  `⎯ Unhandled `,
	},
	{
		runner:   "jest",
		failure:  `^  ● (.*)`,
		harmless: `^  ● Console$`,
		detail:   untilExcerpt,
		vague:    `● Test suite failed to run`,
		hiding:   `● Test suite failed to run`,
		header:   `^(?:FAIL|PASS) (.*?)(?: \([\d.]+ s.*\))?$`,
		recap:    `^Summary of all failing tests`,
		ending:   `^Test Suites: `,
		// An error after the summary, as from the global teardown, belongs to no test.
		cutOff: `^Test Suites: .* \d+ of \d+ total|^Test Suites: (?s:.*)^\w*Error\b`,
	},
	{
		runner:  "bun-test",
		failure: `^\(fail\) (.*?)(?: \[[\d.]+m?s\])?$`,
		header:  `^(?:::group::)?(\S.*\.[cm]?[jt]sx?):$`,
		recap:   `^\d+ tests? (failed|skipped|todo):$`,
		ending:  `^Ran \d+ tests? across `,
		cutOff:  `^# Unhandled error|^Bailed out`,
	},
	{
		runner:  "tsc",
		failure: `^(\S.*)\(\d+,\d+\): error (TS\d+: .*)`,
		detail:  `^  `,
		hiding:  `error TS230[457]: `, // what has an unknown type passes every check
		// After an error in the syntax or the settings, no type is checked.
		cutOff: `^error TS|\.json\(\d+,\d+\): error |error TS1(00\d|01\d|10\d|1[1-3]\d|16\d|4[3-7]\d): `,
	},
	{
		runner:  "eslint",
		failure: `^ +\d+:\d+ +error +(.*)`,
		hiding:  ` Parsing error: `,
		header:  `^(/.*)`,
		ending:  `^✖ \d+ problem`,
	},
	{
		runner:  "biome",
		failure: `^(\S.*?)(?::\d+:\d+)? (lint/\S+|assist/\S+|parse|format) .*━$`,
		detail:  untilExcerpt,
		vague:   `━$`,
		hiding:  ` parse .*━$`,
		cutOff:  `Diagnostics not shown|^\S*.* (internalError|configuration)\S* .*━$`,
	},
	{runner: "prettier", failure: `^\[error\] (\S.*: \w*Error: .*?)(?: \(\d+:\d+\))?$`},
}
