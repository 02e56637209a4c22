package doctor

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// checkHooks reads the user's own hooks. What it says of their code is a guess from the text.
func (e *exam) checkHooks() {
	e.checkRuleMatchers()
	var guards []string
	for _, h := range e.hooks {
		if _, known := event.Lookup(h.Event); !known || h.Fault != "" {
			continue // reported already
		}
		e.checkMatcher(h.Position, h.Kind(), h.Matcher)
		for _, check := range []func(hook){e.checkFields, e.checkFiles, e.checkLine, e.checkVariables, e.checkHabits, e.checkDoubled} {
			check(h)
		}
		// One script is often registered for both kinds of stop.
		if h.Event == event.Stop && strings.Contains(h.code, "stop_hook_active") {
			guards = append(guards, h.Position)
		}
	}
	if len(guards) > 1 {
		e.problem("stop-guards", guards[0],
			fmt.Sprintf("%d Stop hooks each check stop_hook_active (also %s); once any of them has blocked, all stand aside, and the corrected turn goes unchecked", len(guards), strings.Join(guards[1:], ", ")),
			"make them gates on Stop, which share one stop_budget")
	}
}

func (e *exam) checkFields(h hook) {
	// 1200, 1800 and 3600 are round numbers of minutes; 1500 and 5000 are not meant so.
	if seconds := int64(h.Timeout / time.Second); seconds >= 1000 && seconds%500 == 0 || h.Timeout > 2*time.Hour {
		e.problem("timeout-unit", h.Position, fmt.Sprintf("timeouts are seconds, so %d is %s", seconds, h.Timeout), fmt.Sprintf("write %g", float64(seconds)/1000))
	}
	if runtime.GOOS == "linux" && !h.script && strings.Contains(h.code, "/dev/stdin") {
		e.problem("dev-stdin", h.Position, "it opens /dev/stdin, which fails on the socket that Claude Code gives a hook", "read standard input itself, which is descriptor 0")
	}
	if h.If != "" && !h.Kind().Is(event.HasTool) {
		e.problem("dead-if", h.Position, `"if" tests a tool call, so on `+h.Event+" this hook never runs", `remove "if"`)
	}
}

// unsetVariable finds a read of a variable that guides to hooks have made up.
// Captured are its name in a shell, or else in another language.
const unsetVariable = `\$\{?(` + madeUp + `|TOOL_(?:INPUT|NAME|OUTPUT)\w*|FILE_PATHS?)\b|(?:environ|env|ENV)\W{1,3}(?:get\W{2})?(` + madeUp + `)\b`

const madeUp = `CLAUDE_(?:FILE|TOOL|HOOK|USER_PROMPT|PROMPT|COMMAND|NOTIFICATION|SESSION_ID|TRANSCRIPT|WORKING|WORKSPACE|PROJECT_ROOT|PROJECT_PATH|PLUGIN_ROOT|CWD)\w*`

func (e *exam) checkVariables(h hook) {
	var names []string
	for _, match := range regexp.MustCompile(unsetVariable).FindAllStringSubmatch(h.code, -1) {
		name := match[1] + match[2]
		assigned := regexp.MustCompile(`\b` + name + `=|\b(read|for)\b[^\n;]* ` + name + `\b`).MatchString(h.code)
		if !assigned && !e.configures(name) && os.Getenv(name) == "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > 0 {
		e.problem("unset-variable", h.Position, "it reads "+strings.Join(names, ", ")+", which Claude Code never sets",
			"read the JSON on standard input, as in jq -r .tool_input.file_path, or use a rule with {file}")
	}
}

// configures reports whether a settings file gives hooks a variable.
func (e *exam) configures(name string) bool {
	return slices.ContainsFunc(e.files, func(f file) bool { return f.Get("env").Get(name).Exists() })
}

const testRun = `(?m)(?:^|[\s;&|("'\[/])(?:pytest|vitest|jest|rspec|phpunit|(?:go|cargo|make|npm|pnpm|yarn|bun|dotnet|mvn|gradlew?)["', ]+(?:run["', ]+)?test)(?:$|[\s;&|)"':])`

// printed finds words that a hook only says.
const printed = `\b(?:echo|printf|print|console\.\w+)[ (]+(?:-\w+ |f)?(?:'[^'\n]*'|"(?:[^"$\n]|\$[^("])*")`

func runsTests(code string) bool {
	return regexp.MustCompile(testRun).MatchString(regexp.MustCompile(printed).ReplaceAllString(code, ""))
}

// checkHabits looks for hooks that work, at a cost that is easy to miss.
func (e *exam) checkHabits(h hook) {
	if !h.script && !h.Async && h.Kind().Is(event.EndsTurn) && strings.Contains(h.code, "additionalContext") {
		e.problem("stop-context", h.Position, "it can give additionalContext on "+h.Event+", which makes the model answer again, so the reply appears twice",
			"run hookmux migrate: hookmux queues such context for the next prompt")
	}
	m, err := rule.ParseMatcher(h.Matcher)
	if h.Event == event.PostToolUse && err == nil && (m.Match("Edit") || m.Match("Write")) && runsTests(h.code) {
		e.problem("tests-on-edit", h.Position, "it seems to run tests after every edit, when a change to several files is rightly broken halfway",
			"use a drain entry, which runs them once when the turn ends")
	}
}

// checkDoubled finds what an interrupted migration, or a merge, leaves behind.
func (e *exam) checkDoubled(h hook) {
	for _, other := range e.hooks {
		if e.Installed && other.script && !h.script && other.Identity() == h.Identity() && other.Selector() == h.Selector() {
			e.problem("double-script", h.Position, "it is also the script at "+other.Position+", so it runs twice", "run hookmux migrate, or remove one")
		}
	}
}
