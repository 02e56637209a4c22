package claim

const successOrBuild = `\b(pass|green|succe|clean|compil|build)`

// doubts are the sentences that hold a phrase of success, and yet claim none.
func doubts() []Phrase {
	return []Phrase{
		// Negated, or only in part
		{"I haven't checked that the tests pass.", anyCase +
			`(\b(not|never|cannot|unable|none|neither|doubt|unsure)|n't)\b` + inClause + successOrBuild},
		{"Only 3 tests pass.", anyCase +
			`\b(no|zero|only( \w+)?|some|most|few|\d+ (out )?of( the)? \d+) ` +
			`(of the )?(\w+ )?(tests?|specs?)( \w+)? pass`},
		{"3 tests pass and 2 fail.", anyCase +
			`\b[1-9]\d* (\w+ ){0,2}fail(s|ed|ing)?([.,;)]|$| in\b| on\b| with\b)`},
		{"The tests pass, though I have not run them.", anyCase +
			`(\bnot|n't) (yet |actually )?(run|checked|verified|tested) (them|it|that|this)\b`},
		{"The tests pass, but the build fails.", anyCase + `\bbut\b.*\bfail(s|ed)\b`},
		{"| Spec | Passed |", anyCase + `\bspecs? \|`}, // in a table, specs are documents

		// Conditional, expected or still to do
		{"If the tests pass, merge it.", anyCase +
			`^\W*(if|once|when|until|unless|assuming|provided|as long as)\b[^;:—]*` + success},
		{"This should make the tests pass.", anyCase +
			`(\b(if|once|when(ever)?|until|unless|whether|assuming|as long as|as soon as|so that|` +
			`should|would|could|might|may|will|must|needs?|requires?|` +
			`hope\w*|expects?|think|believe|probably|likely|presumably|` +
			`ensure|make sure|making|keeping|let me|to (make|get|have|keep|see|check|verify|confirm))|` +
			`'ll)\b` +
			inClause + success},
		{"The tests pass only if the server is up.", anyCase +
			`\b(pass|green|succe|clean|compil|builds)\w*,? (only )?(if|once|unless|provided|assuming)\b`},
		{"After the tests pass, tag it.", anyCase + `\bafter (the |all )*\w+ (pass(es)?|succeeds?)\b`},
		{"Do the tests pass?", `\?$`},
		{"- [ ] Tests pass", `^[-+] \[ \]`},
		{"1. Verify that the tests pass.", anyCase + `^([-+] |\d+\. )?(please |then )?` +
			`(verify|check|confirm|make|get|keep|(re-?)?run|todo|goal|next|acceptance)\b`},
		{"The tests pass here, and on CI they fail.", anyCase + `\bpass\b.*\b(tests?|they) fail\b`},
		{"It is mocked, which is why the tests pass.", anyCase +
			`\b(so|which is why|because) the tests pass\b`},

		// Another's word, or another time
		{"You said the tests pass.", anyCase +
			`\b(you (said|say|mentioned|reported|told)|according to|per \w+'s|promises|assures|mentions|` +
			`reads|says|said|writes|wrote|(reports|reported|notes) that|claims|claimed|states|used to)\b.*` +
			success},
		{"Earlier, the tests passed.", anyCase +
			`^(previously|earlier|yesterday|before|(the )?background)\b`},
		{"The tests passed before my change.", anyCase +
			`\b(passed|passing|green|succeeded|clean) (before|previously|earlier|yesterday)\b`},
		{"It prints 'all tests passed' at the end.", anyCase +
			`(^|\s)['‘][^'‘’]*` + success + `[^'‘]*'([\s.,;:!]|$)`},
	}
}

// doubtsOfCode are doubts for a line about a command in backticks.
func doubtsOfCode() []Phrase {
	return []Phrase{
		{"- [ ] `npm test` passes", `^\s*(>|[-+*] \[ \])`},
		{"It reads \"`npm test` passes\".", `"[^"]*` + tick + `[^"]*"`},
		{"Please check that `npm test` passes.", anyCase +
			`(\b(not|if|should|must|once|when|until|unless|` +
			`whether|ensure|make sure|verify|check that|confirm|said)|n't)\b[^.;]*` + tick},
		{"`npm test` passes a flag.", anyCase +
			`\b(pass\w*|green|succe\w+|clean),? (a|an|the|its|if|once|unless)\b`},
		{"So `npm test` passes?", tick + `[^.]*\?\s*$`},
	}
}

// parts are the sentences that narrow "the tests" to some of them.
func parts() []Phrase {
	return []Phrase{
		{"The tests pass for the parser.", anyCase + `\b(` + pass + `|green) (for|in) (the|this|that|…)`},
		{"In …, all 12 tests pass.", anyCase + `^\W*(in|for) [^,]*,`},
		{"… (all 12 tests pass)", `… ?[(:—–-]+ ?(?i:all )?\d+(/\d+)? tests`},
	}
}

// mended are the sentences in which a failure is past, absent, or a test's subject.
func mended() []Phrase {
	return []Phrase{
		{"I fixed the failing test.", anyCase + `\b(fixed|fixes|resolved|repaired|mended)\b|^\W*fix\b`},
		{"The test was failing because of a typo.", anyCase +
			`\b(previously|formerly|used to|no longer|(was|were|had been) failing)\b`},
		{"The tests pass with no failures.", anyCase +
			`\b(no|zero|0|without( any)?|none of the|nothing) (\w+ ){0,2}` + fail},
		{"If it fails, it tries again.", anyCase + `\b(if|when) (\S+ ){1,3}fails\b`},
		{"The failing test now passes.", anyCase + `\b` + fail + inSentence +
			`\b(now pass|pass(es)? now)`},
		{"I added a test for a failed payment.", anyCase +
			`\btests? (for|of|covers?|covering|checks?|verif\w+)( \S+){0,3} fail(ed|ure)\b`},
	}
}
