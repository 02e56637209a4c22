package rule

import (
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
)

// Matcher selects events by their subject, as the host's matchers do. The zero
// value matches everything.
type Matcher struct {
	Source string
	Regex  pattern.Regex // set unless Source is a list of exact names
}

// ParseMatcher reads the host's syntax: a list of exact names if it has only
// letters, digits, _, -, spaces, commas and bars, else an unanchored JavaScript
// regular expression. It refuses one that RE2 would read in another way.
func ParseMatcher(source string) (Matcher, error) {
	if source == "" || source == "*" || source == ".*" {
		return Matcher{}, nil
	}
	if isNameList(source) {
		if strings.Trim(source, " ,|") == "" {
			return Matcher{}, fmt.Errorf("matcher %q names nothing; remove it to match everything", source)
		}
		return Matcher{Source: source}, nil
	}
	regex, err := pattern.Compile(source)
	if err != nil {
		return Matcher{}, fmt.Errorf("matcher %q: %w", source, err)
	}
	if foreign := notJavaScript(source); foreign != "" {
		const format = "matcher %q: the host's JavaScript syntax has no %s; spell the names out"
		return Matcher{}, fmt.Errorf(format, source, foreign)
	}
	return Matcher{Source: source, Regex: regex}, nil
}

func isNameList(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		letter := ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9')
		return !letter && !strings.ContainsRune("_- ,|", r)
	})
}

// notJavaScript returns a piece of RE2 syntax that JavaScript lacks or reads otherwise.
func notJavaScript(source string) string {
	const pieces = `(?i (?m (?s (?U (?- (?P [: \A \z \Q \p \P \x{ ^* $* [] [^]`
	for foreign := range strings.FieldsSeq(pieces) {
		if strings.Contains(source, foreign) {
			return foreign
		}
	}
	return ""
}

// Names returns the exact names of a matcher that is a list.
func (m Matcher) Names() []string {
	if m.Regex.Source != "" {
		return nil
	}
	names := strings.FieldsFunc(m.Source, isSeparator)
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

func isSeparator(r rune) bool { return r == '|' || r == ',' }

// Selects reports whether the matcher takes e, by its own name or by an alias.
func (m Matcher) Selects(e *event.Event) bool {
	return e.Subject == "" || m.Takes(e.Topic, e.Aliases)
}

// Takes tests one subject, and the aliases that it has if it is a tool.
func (m Matcher) Takes(subject string, aliases []string) bool {
	return m.Exactly(subject) || slices.ContainsFunc(aliases, m.Exactly)
}

// WithAliases returns Takes as a test of names, given where to look their aliases up.
func (m Matcher) WithAliases(aliases func(tool string) []string) func(subject string) bool {
	return func(subject string) bool { return m.Takes(subject, aliases(subject)) }
}

// Exactly tests one name, and no alias of it.
func (m Matcher) Exactly(subject string) bool {
	switch {
	case m.Source == "":
		return true
	case m.Regex.Source != "":
		return m.Regex.Match(subject)
	case !strings.Contains(m.Source, subject):
		return false
	}
	for name := range strings.FieldsFuncSeq(m.Source, isSeparator) {
		if subject != "" && strings.TrimSpace(name) == subject {
			return true
		}
	}
	return false
}
