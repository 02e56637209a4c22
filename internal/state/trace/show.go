package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Filter selects lines. An empty field selects all.
type Filter struct {
	Session string // an id, or its start
	Event   string
	Host    string
	Rule    string
	Since   time.Time
	Fired   bool // Rule, or any rule, did something or failed
}

// Selects reports whether the line passes the filter.
func (f Filter) Selects(l *Line) bool {
	return strings.HasPrefix(l.Session, f.Session) && !l.Time.Before(f.Since) &&
		(f.Host == "" || f.Host == l.Host) &&
		(f.Event == "" || f.Event == l.Event) &&
		((f.Rule == "" && !f.Fired) || len(f.shown(l)) > 0 || f.overridden(l))
}

// overridden reports whether the line says why the rule asked for is not as it was written.
func (f Filter) overridden(l *Line) bool {
	ofRule := func(o Override) bool { return o.ID == f.Rule }
	return !f.Fired && slices.ContainsFunc(l.Overrides, ofRule)
}

// shown lists the rules worth a mention: the one asked for, or those that did something.
func (f Filter) shown(l *Line) []*Rule {
	var rules []*Rule
	for i := range l.Rules {
		r := &l.Rules[i]
		wanted := f.Rule == "" || f.Rule == r.ID
		anyOutcome := f.Rule != "" && !f.Fired
		if wanted && (anyOutcome || notable(r.Outcome)) {
			rules = append(rules, r)
		}
	}
	return rules
}

func notable(o event.Outcome) bool {
	switch o {
	case event.Error, event.Timeout, event.Green, event.Red, event.RedBefore,
		event.NoTests, event.NotStarted, event.Busy, event.Granted:
		return true
	}
	return o.Hit()
}

// The columns have fixed widths, so that rows can be printed as they come.
const rowFormat = "%-14s  %-8s  %-8s  %-22s  %-11s  %8s  %5s  %s"

// Heading is the first row of the table.
func Heading() string {
	return fmt.Sprintf(rowFormat, "TIME", "HOST", "SESSION",
		"EVENT", "RESULT", "TOOK", "RULES", "SUBJECT")
}

// Row shows a line in the table. What rules did follows on indented lines.
func (f Filter) Row(l *Line) string {
	const sessionWidth, subjectWidth, reasonWidth = 8, 80, 160
	session := []rune(text.Line(cmp.Or(l.Session, "-")))
	row := strings.TrimRight(fmt.Sprintf(rowFormat,
		l.Time.Local().Format("01-02 15:04:05"), text.Line(l.Host),
		string(session[:min(len(session), sessionWidth)]),
		text.Line(strings.TrimSpace(cmp.Or(l.Event, "-")+" "+l.Tool)),
		text.Line(cmp.Or(l.Decision, string(l.Exit))),
		text.Duration(time.Duration(l.Micros)*time.Microsecond), fmt.Sprint(len(l.Rules)),
		text.Line(text.Head(l.Subject, subjectWidth))), " ")
	note := func(s string) { row += "\n    " + text.Line(s) }
	if l.Error != "" || (l.Exit != OK && l.Decision != "") {
		note(strings.TrimSuffix(string(l.Exit)+": "+l.Error, ": "))
	}
	for _, r := range f.shown(l) {
		reason := Gist(r.Reason, reasonWidth)
		note(strings.TrimSuffix(r.Summary()+": "+reason, ": "))
	}
	for _, o := range l.Overrides {
		if f.Rule == "" || f.Rule == o.ID {
			note(o.ID + " is " + o.Change + " by " + o.By)
		}
	}
	if l.Queued > 0 {
		note(fmt.Sprintf("notes queued for the next prompt: %d", l.Queued))
	}
	if l.Delivered > 0 {
		note(fmt.Sprintf("notes delivered: %d", l.Delivered))
	}
	return row
}

// Summary says in a few words what a rule did, as in "force-push fired (deny)".
func (r *Rule) Summary() string {
	s := r.ID + " " + string(r.Outcome)
	switch {
	case r.At == "":
	case r.Outcome == event.Granted:
		s += " " + r.At
	default:
		s += " at " + r.At
	}
	if r.Action != "" {
		s += " (" + r.Action + ")"
	}
	return s
}

// Gist returns a reason on one line of at most width bytes.
func Gist(reason string, width int) string {
	return text.Head(strings.Join(strings.Fields(withShortCommand(reason, width/4)), " "), width)
}

// Objects reports whether a gate or a script held its event back.
func (r *Rule) Objects() bool {
	acted := r.Outcome == event.Fired || r.Outcome == event.Error || r.Outcome == event.Timeout
	return acted && (event.DecisionNamed(r.Action) >= event.Ask || r.Action == "halt")
}
