package config

import (
	"strconv"
	"strings"
	"testing"
)

// gate returns a file whose one gate has these lines, from line 3 and column 5 on.
func gate(lines ...string) string {
	return "gates:\n  - id: g\n    " + strings.Join(lines, "\n    ") + "\n"
}

func nudge(lines ...string) string { return strings.Replace(gate(lines...), "gates", "nudges", 1) }

func faultyFiles() map[string]struct{ yaml, want string } {
	bomb := "x-0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		bomb += "x-" + string(i) + ": &a" + string(i) + " [" + strings.Repeat("*a"+string(i-1)+", ", 10) + "]\n"
	}
	var keys string
	for i := range 1001 {
		keys += " k" + strconv.Itoa(i) + ": 1\n"
	}
	return map[string]struct{ yaml, want string }{
		"misspelt key":     {gate("mather: Bash", "deny: x"), `3:5: unknown key "mather"; did you mean "matcher"?`},
		"misspelt section": {"gate: []", `1:1: unknown key "gate"; did you mean "gates"?`},
		"misspelt event": {
			gate("on: pretooluse", "deny: x"), `3:9: unknown event "pretooluse"; did you mean "PreToolUse"?`,
		},
		"misspelt built-in":    {"use: [force-psuh]", `1:7: unknown built-in "force-psuh"; did you mean "force-push"?`},
		"misspelt placeholder": {gate("deny: Not {flie}."), `3:11: unknown placeholder {flie}; did you mean {file}?`},
		"misspelt dotted": {
			gate("deny: Not {tool_inptu.url}."),
			`3:11: unknown placeholder {tool_inptu.url}; did you mean {tool_input.url}?`,
		},
		"foreign placeholder": {gate("deny: Not {file_path}."), `3:11: this rule's events have no field {file_path}`},
		"misspelt field": {
			gate("when: {field: {tool_nam: x}}", "deny: x"),
			`3:20: PreToolUse has no field "tool_nam"; did you mean "tool_name"?`,
		},
		"bare input field": {gate("when: {field: {description: x}}", "deny: x"), `tool_input.description`},
		"key too shallow": {
			gate("when: {program: git}", "deny: x"), `3:12: unknown key "program"; it belongs under "shell"`,
		},
		"key too deep": {
			gate("when:", "  command: x", "  deny: x"), `5:7: unknown key "deny"; it belongs one level up`,
		},
		"deny in a nudge": {nudge("deny: x"), `3:5: unknown key "deny"; it belongs in an entry of "gates"`},
		"no id":           {"gates:\n  - deny: x", `2:5: "id" is missing`},
		"odd id":          {"gates: {id: a b, deny: x}", `1:13: "a b" cannot be an id`},
		"duplicate id":    {gate("deny: x") + "drain: {id: g, run: x}", `4:8: duplicate id "g", also on line 2`},
		"duplicate key":   {gate("deny: x") + "gates: []", `4:1: duplicate key "gates", first on line 1`},
		"newer version":   {"version: 2\nnew_key: 1", `1:10: this file is version 2`},
		"not a mapping":   {"- id: g", `1:1: the file cannot be a list`},

		"tab":              {"gates:\n  - id: g\n\tdeny: x\n", `3:1: a tab in the indentation`},
		"second document":  {"use: []\n---\ngates: []", `2:1: a second YAML document`},
		"colon in text":    {gate("why: a", "deny: Stop: use pnpm"), `4:15: unquoted text holds ": "`},
		"colon at the end": {gate("deny: Do this:"), `3:18: unquoted text holds ": "`},
		"leading brace": {
			gate("why: a", "deny: {file} is private"), `4:11: YAML takes text that starts with { for a mapping`,
		},
		"only a placeholder": {gate("deny: {file}"), `3:11: YAML takes {file} for a mapping`},
		"brace in a flow": {
			"gates:\n  - {id: g, check: lint {file}}", `2:25: inside { } or [ ], text with a placeholder needs quotes`,
		},
		"comma in a flow": {
			"gates: {id: g, deny: No, never}", `1:26: unknown key "never"; inside { } a comma ends a value`,
		},
		"colon in a list": {gate("check:", "  - echo a: b"), `4:9: "check" takes text, not a mapping`},
		"bare glob":       {gate("when:", "  path: *.go"), `4:13: YAML takes text that starts with *`},
		"glob as alias":   {gate("when:", "  path: *rc"), `4:13: YAML takes this * for an alias`},
		"bare negation":   {gate("when:", "  path:", "    - !vendor/"), `5:11: YAML takes !vendor/ for a tag`},
		"bare class": {
			gate("when:", "  command: [a-z]+"), `4:16: YAML takes text that starts with [ for a list`,
		},
		"backtick":             {gate("deny: `x` is bad"), "3:11: unquoted text cannot start with this character"},
		"escape":               {gate(`when: {command: "a\s"}`), `3:23: in double quotes a backslash starts an escape`},
		"backspace":            {gate(`when: {command: "\bx"}`, "deny: x"), `3:21: in double quotes \b is a backspace`},
		"open quote":           {gate("deny: 'x", "why: y"), `3:11: this quote is never closed`},
		"inner quote":          {gate("deny: 'Don't'"), `3:11: text goes on after its closing quote`},
		"open brace":           {gate("when: {command: x", "deny: x"), `3:11: this { or [ is not closed`},
		"cut by a hash":        {gate("deny: See ticket #12 first"), `3:11: YAML cuts this text off at "#12 first"`},
		"bad indentation":      {gate("why: a", "deny: x") + "   mode: off\n", `5:4: not valid YAML`},
		"no space":             {gate("deny:x", "why: y"), `3:9: a key needs a space after its colon`},
		"merge conflict":       {gate("deny: x") + "<<<<<<< HEAD\nuse: []\n", `4:1: a merge conflict marker`},
		"no-break space":       {gate("why:\u00a0a", "deny: x"), `3:9: a no-break space`},
		"no-break space above": {"version:\u00a01\nuse: []", `1:9: a no-break space`},
		"fence":                {"```yaml\nuse: []\n```", `1:1: a Markdown fence`},
		"many placeholders": {
			gate("check: x" + strings.Repeat(" {file}", 101)),
			`3:12: this command is over the limit of 100 placeholders`,
		},
		"Latin-1":      {gate("deny: caf\xe9"), `3:14: the file is not UTF-8`},
		"on as true":   {gate("true: Stop", "deny: x"), `3:5: unknown key "true"; did you mean "on"?`},
		"off as false": {gate("mode: false", "deny: x"), `3:11: unknown mode "false"; did you mean "off"?`},
		"tilde":        {gate("when: {path: ~}", "deny: x"), `3:18: YAML reads ~ as no value`},
		"allow no":     {gate("allow: no"), `3:12: "allow" cannot be no`},
		"deny false":   {gate("deny: false"), `3:11: "deny" cannot be false`},

		"too large":   {strings.Repeat("# padding\n", MaxSize/9), `1:1: the file is over the limit of 1 MB`},
		"deep":        {"x-a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), `limit of 64 levels`},
		"very deep":   {"x-a: " + strings.Repeat("[", 500_000), `limit of 64 levels`},
		"many keys":   {"x-a:\n" + keys, `2:2: this mapping is over the limit of 1000 keys`},
		"alias bomb":  {bomb, `aliases expand past the limit of 2 MB`},
		"alias cycle": {"x-a: &a [*a, *a]", `no alias inside its own anchor`},

		"empty when":      {gate("when:", "deny: x"), `"when" is empty`},
		"empty list":      {gate("when: {shell: {program: []}}", "deny: x"), `3:29: "program" is empty`},
		"bad duration":    {"drain_wait: 5 minutes", `1:13: "drain_wait" cannot be "5 minutes"`},
		"negative budget": {"stop_budget: -1", `1:14: "stop_budget" cannot be "-1"`},
		"ambiguous date": {
			gate("exempt: {when: {path: x}, reason: r, until: 01/02/2030}", "deny: x"),
			`give it a date such as 2030-12-31`,
		},
		"look-around": {
			gate("when: {command: 'a(?!b)'}", "deny: x"),
			`3:21: RE2 has no look-around such as (?!...); put what must not match under "unless"`,
		},
		"bad glob": {gate("when: {path: 'a[b'}", "deny: x"), `3:18: bad glob`},
		"program and words": {
			gate("when: {shell: {program: git push}}", "deny: x"), `3:29: "git push" is not a program's base name`,
		},
		"flag with a value": {gate("when: {shell: {flags: --out=x}}", "deny: x"), `3:27: "--out=x" is not one flag`},
		"history window":    {gate("when: {history: {last: 2, at_least: 3}}", "deny: x"), `can never hold 3 matches`},
		"count": {
			gate("count: {per: turn}", "deny: x"), `3:5: "count" needs exactly one of "at" and "every"`,
		},

		"regex for a glob":   {gate(`when: {path: '\.env$'}`, "deny: x"), `3:18: "\\.env$" is a regular expression`},
		"two globs in one":   {gate("when: {path: '*.{js, ts}'}", "deny: x"), `is not one glob`},
		"variable in a glob": {gate("when: {reads: $HOME/.ssh/*}", "deny: x"), `starts with a variable`},
		"placeholder in glob": {
			gate("when: {file: {exists: 'tests/{name}'}}", "deny: x"), `holds {name}, which is not filled in`,
		},
		"half a double star": {gate("when: {writes: src/**.go}", "deny: x"), `is not a whole segment`},
		"parent in a glob":   {gate("when: {writes: ../x/}", "deny: x"), `paths are cleaned first`},
		"regex for a branch": {
			gate("when: {git: {branch: main|master}}", "deny: x"), `3:26: "main|master" is not a wildcard`,
		},
		"regex for a program": {gate("when: {shell: {program: 'python[23]'}}", "deny: x"), `is not a wildcard`},
		"regex for a value":   {gate("when: {env: {CI: .+}}", "deny: x"), `is not a wildcard`},
		"dollar in a name":    {gate("when: {env: {$CI: '*'}}", "deny: x"), `is not a variable's name`},
		"index in a field":    {gate("when: {field: {'tool_input.edits[0]': x}}", "deny: x"), `is not a dotted path`},
		"flag as an operand":  {gate("when: {shell: {args: --force}}", "deny: x"), `"--force" is a flag`},
		"home as an operand":  {gate("when: {shell: {args: ~/x}}", "deny: x"), `operands are expanded first`},
		"program twice": {
			gate("when: {shell: {program: git, subcommand: git push}}", "deny: x"), `repeats the program`,
		},
		"any of a mapping": {
			gate("when: {any: {command: a, path: b}}", "deny: x"), `3:12: all keys of one mapping must hold`,
		},
		"when as a list": {
			gate("when: [{command: a}, {path: b}]", "deny: x"), `put the list under "any" or under "all"`,
		},
		"writes on a read": {
			gate("matcher: Read", "when: {writes: x}", "deny: x"), `"writes" cannot work with the matcher "Read"`,
		},
		"short permission":   {gate("matcher: Read(.env)", "deny: x"), `is a permission rule`},
		"targets in a check": {gate("check: pytest {targets}"), `have no field {targets}`},

		"no decision":   {gate("context: x"), `2:5: gate "g" decides nothing`},
		"only a mode":   {gate("mode: off"), `another file, write use: [{id: g, mode: off}]`},
		"no action":     {nudge("why: x"), `2:5: nudge "g" does nothing`},
		"two decisions": {gate("deny: x", "ask: y"), `4:5: a gate takes one decision`},
		"ask at a stop": {
			gate("on: Stop", "ask: x"),
			`4:5: "ask" cannot work on Stop; choose another action, or set "on" to PreToolUse`,
		},
		"context at the end": {
			nudge("on: [Stop, SessionEnd]", "context: x"), `4:5: "context" cannot work on SessionEnd`,
		},
		"reply on a tool": {
			gate("when: {reply: x}", "deny: x"),
			`3:12: "reply" cannot work on PreToolUse; set "on" to Stop, StopFailure or SubagentStop`,
		},
		"unfit unless": {gate("unless: {output: x}", "deny: x"), `3:14: "output" cannot work on PreToolUse`},
		"unfit any": {
			gate("on: [PreToolUse, Stop]", "when: {any: [{path: x}, {command: x}]}", "deny: x"),
			`4:12: nothing under "any" can work on Stop`,
		},
		"shell on an edit": {
			gate("matcher: Edit", "when: {shell: {program: rm}}", "deny: x"),
			`4:12: "shell" cannot work with the matcher "Edit"`,
		},
		"once per reply": {gate("once: reply", "deny: x"), `3:11: PreToolUse has no reply`},
		"own loop guard": {
			gate("on: Stop", "unless: {field: {stop_hook_active: true}}", "deny: x"),
			`4:22: rules do not read stop_hook_active`,
		},
		"ignored matcher": {gate("on: Stop", "matcher: Bash", "deny: x"), `4:5: the host ignores matchers on Stop`},
		"tool's case": {
			gate("matcher: bash", "deny: x"), `3:14: no tool is called "bash"; did you mean "Bash"?`,
		},
		"permission rule": {gate("matcher: Bash(git *)", "deny: x"), `3:14: "Bash(git *)" is a permission rule`},
		"worktree": {
			nudge("on: WorktreeCreate", "log: x"), `3:9: any hook on WorktreeCreate replaces the host's own work`,
		},
		"unmodelled script": {
			"scripts: {id: s, on: Elicitation, command: x}", `1:22: hookmux cannot pass on every answer`,
		},
		"quoted placeholder": {gate(`check: echo "saw {file} now"`), `3:12: a placeholder is inside quoted text`},
		"dir outside":        {gate("check: {run: x, dir: ../x}"), `3:26: "../x" is not below the worktree's root`},
		"long check": {
			gate("check: {run: x, timeout: 15m}"),
			`2:5: the deadlines on PreToolUse add up to 15m0s, and the hook has 14m55s`,
		},
		"long drain": {"drain: {id: d, run: x, timeout: 59m}", `1:8: the deadlines on Stop add up to 1h1m0s`},
		"unbound map name": {
			"drain: {id: d, run: x, map: {'{name}.c': '{nme}.t'}}", `1:42: {nme} is not in "{name}.c"; it has {name}`,
		},
		"drain placeholder":  {"drain: {id: d, run: 'x {target}'}", `did you mean {targets}?`},
		"use with a timeout": {"use: {id: force-push, timeout: 1m}", `1:23: "timeout" is for drain entries`},
		"unfit example": {
			gate("deny: x", "examples: {reply: x, expect: deny}"), `4:16: "reply" does not fit a call on PreToolUse`,
		},
		"example of nothing": {gate("deny: x", "examples: {expect: deny}"), `4:15: this names no call`},
	}
}

func TestErrorsNamePlaceCauseAndNextStep(t *testing.T) {
	for name, test := range faultyFiles() {
		t.Run(name, func(t *testing.T) {
			_, err := Compile(File{Name: "f.yaml", Text: test.yaml})
			if err == nil {
				t.Fatalf("no error, want %s", test.want)
			}
			if !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "\n") {
				t.Errorf("got  %v\nwant %s", err, test.want)
			}
			checkForm(t, err)
		})
	}
}

func TestWhatOnlyLooksLikeASlipCompiles(t *testing.T) {
	for _, line := range []string{
		`matcher: ""`,
		`matcher: Task(Create|Update)`,
		"on: [PreToolUse, UserPromptSubmit]\n    matcher: Bash",
		`unless: [{command: a}, {path: b}]`,
		`when: {any: {command: a}}`,
		`when: {path: [".*", "app/(shop)/**", routes/$id.tsx, "**.go", "**/**.go", "*.{js}", "*.{js,ts}", ` +
			`"{state}/**"]}`,
		`when: {file: {exists: ../common}}`,
		`when: {shell: {program: [g++, "[", python3.*], args: [HEAD^, "-", "*|*"]}}`,
		`when: {shell: {program: find, flags: [-delete, -exec]}}`,
		`when: {shell: {program: terraform, flags: [-auto-approve, -destroy]}}`,
		`when: {shell: {program: npm, flags: "--", args: --updateSnapshot}}`,
	} {
		mustCompile(t, gate(line, "deny: x"))
	}
}

func TestDeadlinesAddUpOnlyForRulesThatCanMeet(t *testing.T) {
	for second, fits := range map[string]bool{"Edit|Write": true, "mcp__.*": true, "Edit|Bash": false, "Ba.*": false,
		"*": false} {
		_, err := Compile(File{Text: gate("matcher: Bash", "check: {run: x, timeout: 10m}") +
			"  - {id: h, matcher: '" + second + "', check: {run: x, timeout: 10m}}"})
		if fits != (err == nil) {
			t.Errorf("Bash beside %s: %v", second, err)
		}
	}
}

func TestOneRunReportsManyFaultsButNotAll(t *testing.T) {
	_, err := Compile(File{Name: "f.yaml", Text: "gates:\n" + strings.Repeat("  - {id: g, dney: x}\n", 100)})
	if lines := strings.Split(err.Error(), "\n"); len(lines) != 21 || !strings.HasPrefix(lines[20],
		"f.yaml:22:13: there are more") {
		t.Error(err)
	}
}
