package doctor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

// checkRuleMatchers reports the gates and nudges that no event can reach.
func (e *exam) checkRuleMatchers() {
	subjects := host.Default().Settings().Subjects // rules use its names
	for i := range e.set.Rules {
		r := &e.set.Rules[i]
		kinds := r.On.Kinds()
		differs := func(k *event.Kind) bool { return !slices.Equal(subjects(k), subjects(kinds[0])) }
		alike := !slices.ContainsFunc(kinds, differs)
		if r.Mode != rule.Off && r.Class != rule.Script && !r.Source.Builtin && alike {
			e.checkMatcher(r.Source.Position, kinds[0], r.Matcher.Source, subjects(kinds[0]))
		}
	}
}

func (e *exam) checkMatcher(where string, kind *event.Kind, source string, known []string) {
	m, err := rule.ParseMatcher(source)
	what, fix := "", ""
	switch {
	case err == nil && m.Source == "":
		if kind.Name == event.FileChanged {
			what, fix = "no file is watched without a matcher", "name the files, as in .env|.envrc"
		}
	case kind.Subject == "":
		e.advise("matcher-ignored", where, kind.Name+" ignores matchers, so this runs every time", "remove the matcher")
	case err != nil:
		what, fix = unreadable(source)
	case m.Names() == nil:
		what, fix = deadPattern(kind, known, m)
	default:
		what, fix = deadName(kind, known, m.Names())
	}
	if what != "" {
		e.problem("dead-matcher", where, what, fix)
	}
}

// unreadable judges a matcher that hookmux cannot read, though the host may.
func unreadable(source string) (what, fix string) {
	hostOnly := regexp.MustCompile(`\(\?<?[=!]|\\[1-9uk]|\[\^?\]`).MatchString(source)
	if _, err := regexp.Compile(source); hostOnly || (err == nil && !strings.Contains(source, "(?i)")) {
		return "", ""
	}
	what = fmt.Sprintf("the matcher %q is no valid regular expression, so it matches nothing", source)
	return what, "write the names with | between them"
}

func deadPattern(kind *event.Kind, known []string, m rule.Matcher) (what, fix string) {
	tool, _, hasArguments := strings.Cut(m.Source, "(")
	switch {
	case known == nil || slices.ContainsFunc(known, m.Match):
		return "", ""
	case !kind.Is(event.HasTool):
		fix = "use one of: " + strings.Join(known, ", ")
	case hasArguments && slices.Contains(known, tool):
		fix = "a matcher sees only the tool's name; match " + tool +
			`, and test the arguments with "if" or a rule's "when"`
	case strings.ContainsAny(m.Source, `"=/`) || strings.Contains(m.Source, `\.`):
		fix = "a matcher sees only the tool's name, not its input or a path; name the tools, as in Edit|Write"
	default:
		return "", "" // it may be meant for an MCP server's tools
	}
	return fmt.Sprintf("the matcher %q can match nothing", m.Source), fix
}

func deadName(kind *event.Kind, known, names []string) (what, fix string) {
	for _, name := range names {
		nearest := text.Nearest(name, known)
		switch {
		case known == nil || name == "" || slices.Contains(known, name):
			continue
		case !kind.Is(event.HasTool):
			fix = text.Hint(name, known)
		case name == "MultiEdit" && !slices.Contains(names, "Edit"):
			fix = "that tool is gone; match Edit"
		case strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") < 2:
			fix = "write " + name + "__.* for all of the server's tools"
		case strings.Contains(name, " "):
			fix = "put | between the names"
		case nearest != "" && !slices.Contains(names, nearest):
			fix = text.Hint(name, known)
		default:
			continue
		}
		return fmt.Sprintf("%q in the matcher can match nothing", name), fix
	}
	return "", ""
}
