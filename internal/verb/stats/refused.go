package stats

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/report/page"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// mostRefused bounds the list of refused calls.
const mostRefused = 100

// Refused is a call or a prompt that was refused, or put to the user.
type Refused struct {
	Time     time.Time `json:"ts"`
	Decision string    `json:"decision"`
	Rules    []string  `json:"rules"`
	Event    string    `json:"event"`
	Tool     string    `json:"tool,omitempty"`
	Subject  string    `json:"subject,omitempty"`
	Reason   string    `json:"reason,omitempty"` // the first rule's
}

// refusedLog keeps the latest, whatever the order of the lines. Stops have a ledger of their own.
type refusedLog []Refused

func (log *refusedLog) add(l *trace.Line) {
	if (l.Decision != event.Deny.String() && l.Decision != event.Ask.String()) || l.AtStop() {
		return
	}
	r := Refused{
		Time: l.Time, Decision: l.Decision, Rules: []string{},
		Event: l.Event, Tool: l.Tool, Subject: l.Subject, Reason: l.Error,
	}
	for i := range l.Rules {
		if rule := &l.Rules[i]; rule.Objects() && !slices.Contains(r.Rules, rule.ID) {
			if r.Rules = append(r.Rules, rule.ID); len(r.Rules) == 1 {
				r.Reason = rule.Reason
			}
		}
	}
	if *log = append(*log, r); len(*log) >= 2*mostRefused {
		*log = log.latest()
	}
}

// latest returns the newest first.
func (log refusedLog) latest() []Refused {
	list := append([]Refused{}, log...)
	slices.Reverse(list) // of two in one millisecond, the later line is newer
	slices.SortStableFunc(list, func(a, b Refused) int { return b.Time.Compare(a.Time) })
	return list[:min(len(list), mostRefused)]
}

func refusedSection(log refusedLog) page.Section {
	const widestCall, widestReason = 70, 90
	table := page.Table{
		Title:   "Newest first",
		Columns: page.Columns("time, UTC", "result", "`rule", "~call", "~reason"),
	}
	for _, r := range log.latest() {
		result := "refused"
		if r.Decision == event.Ask.String() {
			result = "asked"
		}
		call := strings.TrimSpace(r.Tool + " " + r.Subject)
		if r.Tool == "" {
			call = r.Event + " " + call
		}
		table.Add(r.Time.UTC().Format(time.DateTime), result, strings.Join(r.Rules, ", "),
			text.Head(call, widestCall), trace.Gist(r.Reason, widestReason))
	}
	return section("Refused", "", nil, first(table))
}
