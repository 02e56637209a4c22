package transcript

import (
	"fmt"

	"hookmux/internal/page"
	"hookmux/internal/text"
)

// Note says in a sentence how much was read.
func (s *Summary) Note() string {
	note := fmt.Sprintf("Read %s in %s (%s).", text.Plural(s.Sessions, "session"), text.Plural(s.Files, "file"), text.Plural(s.Lines, "line"))
	if s.Repeated > 0 {
		note += fmt.Sprintf(" Left out as copies in resumed or forked sessions: %s.", text.Plural(s.Repeated, "event"))
	}
	return note
}

// Section lists what could not be read. It is empty if all was.
func (s *Summary) Section() page.Section {
	if s.Unreadable == 0 {
		return page.Section{}
	}
	table := page.Table{Columns: page.Columns("`WHERE", "~CAUSE")}
	for _, problem := range s.Problems {
		table.Add(problem.String(), problem.Cause)
	}
	note := text.Plural(s.Unreadable, "line") + " could not be read, and no figure includes what they held."
	if s.Unreadable == 1 {
		note = "1 line could not be read, and no figure includes what it held."
	}
	if len(s.Problems) < s.Unreadable {
		note += fmt.Sprintf(" These are the first %d.", len(s.Problems))
	}
	return page.Section{Title: "Unreadable lines", Notes: []string{note}, Tables: []page.Table{table}}
}
