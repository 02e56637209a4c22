package doctor

import (
	"cmp"
	"regexp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// checkHooks reads the user's own hooks. What it says of their code is a guess from the text.
func (e *examiner) checkHooks() {
	e.checkRuleMatchers()
	runsTests := testsFinder()
	for _, h := range e.survey.Hooks {
		e.checkMatcher(h.Position, h.Kind(), cmp.Or(h.Selector(), h.Matcher), e.layout.Subjects(h.Kind()))
		e.checkFiles(h, settings.Bundle{})
		e.checkLine(h)
		if followsEdits(h) && runsTests(h.Code) {
			e.problem("tests-on-edit", h.Position,
				"it seems to run tests after every edit, when a change to several files is rightly broken halfway",
				"use a drain entry, which runs them once when the turn ends")
		}
	}
	if e.Installed {
		e.checkDoubled()
	}
}

func followsEdits(h settings.Hook) bool {
	m, err := rule.ParseMatcher(h.Selector())
	return h.Kind().Name == event.PostToolUse && err == nil &&
		slices.ContainsFunc(host.ToolsOf(event.Write), m.WithAliases(host.Aliases))
}

// testsFinder returns a function that reports whether code runs tests, and does not only speak of them.
func testsFinder() func(code string) bool {
	const (
		runner  = `pytest|vitest|jest|rspec|phpunit`
		builder = `(?:go|cargo|make|npm|pnpm|yarn|bun|dotnet|mvn|gradlew?)["', ]+(?:run["', ]+)?test`
		printer = `\b(?:echo|printf|print|console\.\w+)[ (]+(?:-\w+ |f)?`
	)
	runs := regexp.MustCompile(`(?m)(?:^|[\s;&|("'\[/])(?:` + runner + `|` + builder + `)(?:$|[\s;&|)"':])`)
	printed := regexp.MustCompile(printer + `(?:'[^'\n]*'|"(?:[^"$\n]|\$[^("])*")`)
	return func(code string) bool { return runs.MatchString(printed.ReplaceAllString(code, "")) }
}

// checkDoubled finds what an interrupted migration, or a merge, leaves behind.
func (e *examiner) checkDoubled() {
	scripts := map[settings.Identity][]settings.Handler{}
	for _, h := range e.survey.Hooks {
		if h.Script {
			scripts[h.Identity()] = append(scripts[h.Identity()], h.Handler)
		}
	}
	for _, h := range e.survey.Hooks {
		if twins := scripts[h.Identity()]; !h.Script && slices.ContainsFunc(twins, h.Doubles) {
			twin := twins[slices.IndexFunc(twins, h.Doubles)]
			e.problem("double-script", h.Position, "it is also the script at "+twin.Position+", so it runs twice",
				"run "+e.command("migrate", false)+", or remove one")
		}
	}
}
