package register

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

// DeadMatcher says which part of a matcher can match none of an event's known subjects, and how to mend it.
func DeadMatcher(kind *event.Kind, source string, known []string) (what, fix string) {
	m, err := rule.ParseMatcher(source)
	switch {
	case err != nil:
		return unreadable(source)
	case m.Source == "" && kind.Name == event.FileChanged:
		return "no file is watched without a matcher", "name the files, as in .env|.envrc"
	case m.Regex.Source == "":
		return deadName(kind, known, m.Names())
	}
	if what, fix := deadPattern(kind, known, m); what != "" {
		return what, fix
	}
	for _, alternative := range alternatives(source) {
		part, err := rule.ParseMatcher(alternative)
		if err != nil || part.Regex.Source == "" {
			continue
		}
		if _, fix := deadPattern(kind, known, part); fix != "" {
			return fmt.Sprintf("%q in the matcher can match nothing", alternative), fix
		}
	}
	return "", ""
}

// alternatives splits a regular expression at the bars outside its brackets.
func alternatives(source string) (parts []string) {
	start, depth := 0, 0
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == '|' && depth == 0:
			parts, start = append(parts, source[start:i]), i+1
		}
	}
	return append(parts, source[start:])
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
	case known == nil || slices.ContainsFunc(known, m.WithAliases(host.Aliases)):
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
