package stats

import (
	"cmp"
	"slices"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/report/label"
	"hookmux/internal/report/page"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// revision is one state of a rule's logic. Figures are never summed across revisions.
type revision struct{ id, rev string }

// Rule is the record of one revision of a gate, nudge or script.
type Rule struct {
	ID  string `json:"id"`
	Rev string `json:"rev"`
	// Status is the rule's mode if this is its present logic, else changed or
	// removed; it is absent if there are no rules to compare with.
	Status   string `json:"status,omitempty"`
	FirstDay string `json:"first_day"`
	LastDay  string `json:"last_day"`
	Activity
	Main      Activity `json:"main"`
	Subagents Activity `json:"subagents"`
	// AllowedOnce and AllowedAlways count the times that the user overruled it with `hookmux allow`.
	AllowedOnce   int          `json:"allowed_once"`
	AllowedAlways int          `json:"allowed_always"`
	Labels        label.Errors `json:"labels"`
	Hosts         shares       `json:"hosts"`
	Files         shares       `json:"files,omitempty"` // by the names of the exports

	quiet         int
	verdicts      map[label.Verdict]int
	replayedFires int // labelled, and in no trace
}

// Activity is what a rule did on the events that were routed to it.
type Activity struct {
	Runs   int     `json:"runs"`
	Fires  int     `json:"fires"` // in shadow, or at a stop that was let go, too
	Rate   float64 `json:"rate"`
	Micros int64   `json:"total_us"`
	// Exits counts the runs by outcome, followed by what decided it, as in no_match:shell.
	Exits counter `json:"exits"`
}

func (a *Activity) add(row trace.Row) {
	if row.Outcome.Hit() {
		a.Fires += row.N
	}
	a.Runs += row.N
	a.Micros += row.Micros
	a.Rate = page.Share(a.Fires, a.Runs)
	exit := string(row.Outcome)
	if row.At != "" {
		exit += ":" + row.At
	}
	a.Exits[exit] += row.N
}

// Share is what a rule did under one host, or in one export.
type Share struct {
	Runs  int     `json:"runs"`
	Fires int     `json:"fires"`
	Rate  float64 `json:"rate"`
}

// shares has no entry where a rule never ran.
type shares map[string]Share

func (s shares) add(name string, row trace.Row) {
	if row.Outcome == event.Granted {
		return
	}
	share := s[name]
	share.Runs += row.N
	if fired(row) {
		share.Fires += row.N
	}
	share.Rate = page.Share(share.Fires, share.Runs)
	s[name] = share
}

// rules lists the revisions by id, oldest first.
func rules(rows []trace.Row, set *rule.Set, labelled []*label.Point) []*Rule {
	var revisions table[revision, Rule]
	at := func(id, rev string) *Rule {
		r := revisions.at(revision{id, rev})
		if r.verdicts == nil {
			r.ID = id
			r.Rev = rev
			r.Status = status(set, id, rev)
			r.verdicts = map[label.Verdict]int{}
			r.Hosts = shares{}
			r.Exits = counter{}
			r.Main.Exits = counter{}
			r.Subagents.Exits = counter{}
		}
		return r
	}
	for _, row := range rows {
		if row.Rule != "" && row.Kind != trace.DrainKind {
			at(row.Rule, row.Rev).count(row)
		}
	}
	for _, p := range labelled {
		at(p.Rule, p.Rev).countLabel(p)
	}
	all := revisions.values()
	for _, r := range all {
		r.Labels = label.Measure(r.verdicts, r.Fires+r.replayedFires, r.quiet)
	}
	slices.SortStableFunc(all, func(a, b *Rule) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

func (r *Rule) countLabel(p *label.Point) {
	r.verdicts[p.Verdict]++
	switch {
	case p.Transcript == "":
	case p.Outcome.Hit():
		r.replayedFires++
	default:
		r.quiet++
	}
}

func (r *Rule) count(row trace.Row) {
	r.FirstDay = cmp.Or(r.FirstDay, row.Day)
	r.LastDay = row.Day
	switch {
	case row.Outcome == event.Granted && row.At == trace.Always:
		r.AllowedAlways += row.N
		return
	case row.Outcome == event.Granted:
		r.AllowedOnce += row.N
		return
	}
	r.add(row)
	r.Hosts.add(row.Host, row)
	if row.Subagent {
		r.Subagents.add(row)
	} else {
		r.Main.add(row)
	}
	if label.Quiet(row.Outcome) {
		r.quiet += row.N
	}
}

func status(set *rule.Set, id, rev string) string {
	if id == gates.UserOnly {
		return rule.Enforce.String()
	}
	if set.Len() == 0 {
		return ""
	}
	for t := range set.Triggers() {
		switch {
		case t.ID != id:
		case t.Rev != rev:
			return "changed"
		default:
			return t.Mode.String()
		}
	}
	return "removed"
}

// Idle is a rule that has not fired with its present logic.
type Idle struct {
	ID   string `json:"id"`
	Runs int    `json:"runs"`
	// EarlierFires are those of its other revisions.
	EarlierFires int `json:"earlier_fires"`
}

// neverFired judges the rules that are on. With no rules at hand it judges each traced rule's
// last revision.
func neverFired(traced []*Rule, set *rule.Set) []Idle {
	var present []revision
	for r := range set.Triggers() {
		if r.Mode != rule.Off {
			present = append(present, revision{r.ID, r.Rev})
		}
	}
	for i, r := range traced {
		if r.Status == "" && (i+1 == len(traced) || traced[i+1].ID != r.ID) {
			present = append(present, revision{r.ID, r.Rev})
		}
	}
	idle := []Idle{}
	for _, now := range present {
		entry := Idle{ID: now.id}
		fires := 0
		for _, r := range traced {
			if r.ID == now.id && r.Rev == now.rev {
				entry.Runs = r.Runs
				fires = r.Fires
			} else if r.ID == now.id {
				entry.EarlierFires += r.Fires
			}
		}
		if fires == 0 {
			idle = append(idle, entry)
		}
	}
	return idle
}
