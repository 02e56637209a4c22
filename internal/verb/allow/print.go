package allow

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hookmux/internal/report/page"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Summary is a refused call as the verb shows it.
type Summary struct {
	ID      string         `json:"id"`
	Time    time.Time      `json:"ts"`
	Asked   bool           `json:"asked"` // it was put to the user, and not refused outright
	Tool    string         `json:"tool"`
	Subject string         `json:"subject"`
	Cwd     string         `json:"cwd"`
	Rules   []refusal.Rule `json:"rules"`
	// Exceptions are those that --always has written.
	Exceptions []Exception `json:"exceptions,omitempty"`
}

// Summary joins what each scope has on record.
func (c *Call) Summary() Summary {
	r := c.Records[0]
	s := Summary{ID: r.ID(), Time: r.Time, Asked: true, Tool: r.Tool, Subject: r.Subject, Cwd: r.Cwd}
	for _, r := range c.Records {
		s.Asked = s.Asked && r.Asked
		for _, rule := range r.Rules {
			if !slices.Contains(s.Rules, rule) {
				s.Rules = append(s.Rules, rule)
			}
		}
	}
	return s
}

// List sums up a project's refused calls, newest first.
func List(project scope.Scope, now time.Time) ([]Summary, error) {
	all, err := refusal.Open(project.Base).List(now)
	list := []Summary{}
	for _, r := range callsIn(project, all) {
		list = append(list, (&Call{Records: sameCall(all, r)}).Summary())
	}
	return list, err
}

func (s Summary) result() string {
	if s.Asked {
		return "Asked"
	}
	return "Refused"
}

// Text shows the whole call, since the user is about to answer for it.
func (s Summary) Text(show func(path string) string) string {
	var out strings.Builder
	where := ""
	if dir := show(s.Cwd); dir != "." && dir != "" {
		where = " in " + text.Line(dir)
	}
	clock := s.Time.Local().Format(time.TimeOnly)
	fmt.Fprintf(&out, "%s at %s%s (%s):\n", s.result(), clock, where, s.ID)
	call := text.Lines(strings.TrimSpace(s.Tool + "  " + s.Subject))
	fmt.Fprintf(&out, "  %s\n", strings.ReplaceAll(call, "\n", "\n    "))
	for _, rule := range s.Rules {
		const longest = 200
		reason := trace.Gist(rule.Reason, longest)
		fmt.Fprintf(&out, "  %s\n", text.Line("["+rule.ID+"] "+reason))
	}
	return out.String()
}

// Written shows the exceptions that were added.
func Written(exceptions []Exception) string {
	if len(exceptions) == 0 {
		return "The rules already have an exception for this call.\n"
	}
	var out strings.Builder
	for _, e := range exceptions {
		fmt.Fprintf(&out, "%s now has this exception in %s:\n", e.Rule, text.Line(e.File))
		for line := range strings.Lines(e.YAML) {
			fmt.Fprintf(&out, "  %s\n", text.Line(strings.TrimSuffix(line, "\n")))
		}
	}
	return out.String() + "Tell the agent to make the same call again.\n"
}

// Table lays out a list of refused calls.
func Table(list []Summary) string {
	const widest = 80
	table := page.Table{Columns: page.Columns("`id", "time", "result", "`rules", "tool", "`call")}
	for _, s := range list {
		var ids []string
		for _, rule := range s.Rules {
			ids = append(ids, rule.ID)
		}
		table.Add(s.ID, s.Time.Local().Format(time.TimeOnly), strings.ToLower(s.result()),
			strings.Join(ids, ", "), s.Tool, text.Head(s.Subject, widest))
	}
	return table.Text()
}
