package code

import (
	"regexp"
	"strings"

	"hookmux/internal/command"
)

// isCertain reports whether a value is a text that the program alone decides.
func (v value) isCertain() bool {
	return v.kind == aText && v.variables == nil && v.file == "" && !command.IsMarked(v.text)
}

// changed returns a certain text in another form.
func (v value) changed(change func(string) string) value {
	if !v.isCertain() {
		return unknown()
	}
	return text(change(v.text))
}

// search reports whether a text has a part, or one of a list of parts, in the way of has.
func search(whole, parts value, has func(whole, part string) bool) command.Outcome {
	found := command.Fails
	for _, part := range spread(parts) {
		if !whole.isCertain() || !part.isCertain() {
			return command.Undecided
		}
		found = max(found, command.OutcomeOf(has(whole.text, part.text)))
	}
	return found
}

// regex returns a regular expression, or nothing known if a flag may change what it fits.
func regex(source, flags string) value {
	switch {
	case command.IsMarked(source) || strings.Trim(flags, "igu") != "":
		return unknown()
	case strings.Contains(flags, "i"):
		source = "(?i)" + source
	}
	return value{kind: aRegex, text: source}
}

// pyRegex returns what re.compile makes of a pattern and its flags.
func pyRegex(source, flags value) value {
	switch {
	case flags.kind == aTruth:
		return regex(source.String(), "")
	case command.Listed("re.I re.IGNORECASE", flags.text):
		return regex(source.String(), "i")
	}
	return unknown()
}

// match works out a search with a regular expression. What has been found stays unknown,
// but for the fact that it is there.
func (m *machine) match(pattern, subject value) value {
	if pattern.kind != aRegex || !subject.isCertain() {
		return unknown()
	}
	m.Spend(len(pattern.text) * (command.PointerCost + len(subject.text)))
	compiled, err := regexp.Compile(pattern.text)
	if err != nil {
		return unknown()
	}
	if compiled.MatchString(subject.text) {
		return object()
	}
	return truth(command.Fails)
}

// some reports whether an item of a list is true.
func some(items value) command.Outcome {
	if items.kind != aList || items.loose || len(items.items) >= mostRounds {
		return command.Undecided
	}
	found := command.Fails
	for _, item := range items.items {
		found = max(found, item.truth())
	}
	return found
}
