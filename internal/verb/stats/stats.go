// Package stats turns a scope's trace, folded counts and labels into figures.
//
// Whatever can be summed comes from trace.Row values, so that folded lines count
// like kept ones. The rest needs whole lines, and covers only those still kept.
package stats

import (
	"cmp"
	"slices"
	"time"

	"hookmux/internal/host/wire"
	"hookmux/internal/report/agreement"
	"hookmux/internal/report/label"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text/secret"
)

// version is the format of a Report as JSON.
const version = 1

// Report is everything that the trace says.
type Report struct {
	V           int               `json:"v"`
	Scope       string            `json:"scope"` // the project's root, "user", or "files"
	Since       time.Time         `json:"since,omitzero"`
	Runs        int               `json:"runs"`
	Folded      int               `json:"folded"` // the runs of which only counts remain
	Skipped     trace.Skips       `json:"skipped"`
	Warnings    []string          `json:"warnings"`
	Days        []*Day            `json:"days"`
	Exits       counter           `json:"exits"`
	Events      counter           `json:"events"`
	Hosts       counter           `json:"hosts"`
	Files       []*File           `json:"files,omitempty"` // the exports that were merged
	Latency     []*Event          `json:"latency"`
	Rules       []*Rule           `json:"rules"`
	NeverFired  []Idle            `json:"never_fired"`
	Scripts     []*Script         `json:"scripts"`
	Stops       Stops             `json:"stops"`
	Drains      []*Drain          `json:"drains"`
	Skills      []*Skill          `json:"skills"`
	Agreement   []agreement.Score `json:"agreement"`
	LastRefused []Refused         `json:"last_refused"` // newest first
	// User is the report on the user's own rules, if they are shown beside a project's.
	User *Report `json:"user,omitempty"`

	labelled bool // the labels cover the same runs
}

// Day is the activity of one day in UTC, or of one month long ago.
type Day struct {
	Day   string `json:"day"`
	Runs  int    `json:"runs"`
	Fires int    `json:"fires"`
}

// Event is the hook's own time on one event, children included.
type Event struct {
	Event string `json:"event"`
	Cost
}

// Query says which runs count.
type Query struct {
	Since time.Time // the days before its own, in UTC, are left out
	Host  string    // "" is all
}

func (q Query) firstDay() time.Time { return q.Since.Truncate(24 * time.Hour).UTC() }

func (q Query) takesHost(name string) bool { return q.Host == "" || q.Host == name }

func (q Query) takes(l *trace.Line) bool {
	return !l.Time.Before(q.firstDay()) && q.takesHost(l.Host)
}

// Read reports on a scope. set is its present rules, which may be empty.
func Read(sc scope.Scope, set *rule.Set, q Query) (*Report, error) {
	labels, err := label.Load(sc.State)
	if err != nil {
		return nil, err
	}
	reader, err := trace.Open(sc.State)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	firstDay := q.firstDay().Format(time.DateOnly)
	folded := slices.DeleteFunc(reader.Counts.Rows, func(row trace.Row) bool {
		return row.Day < firstDay || !q.takesHost(row.Host)
	})
	tally := trace.NewTally(trace.Counts{Rows: folded})
	kept := &kept{pairs: agreement.NewTally(set)}
	err = reader.Each(func(e *trace.Entry) error {
		if q.takes(&e.Line) {
			tally.Add(&e.Line)
			kept.add(&e.Line)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}

	points := slices.DeleteFunc(labels.Labelled(label.Query{}), func(p *label.Point) bool {
		return p.Time.Before(q.firstDay()) || q.Host != "" // a label does not name its host
	})
	rows := tally.Rows()
	r := sum(rows, kept, set, points)
	r.Scope = "user"
	r.Since = q.firstDay()
	r.Skipped = reader.Skipped
	r.labelled = q.Host == ""
	if !sc.User {
		r.Scope = secret.Mask(sc.Root, sc.Home)
	}
	r.Warnings = append(r.Warnings, slices.Concat(reader.Warnings(), labels.Warnings())...)
	inScope := func(owner wire.SkillOwner) bool { return owner != wire.ProjectSkill || !sc.User }
	r.Skills = skills(rows, installed(sc, r.Hosts, inScope))
	return r, nil
}

// sum makes the figures that do not depend on where the lines came from.
func sum(rows []trace.Row, kept *kept, set *rule.Set, labelled []*label.Point) *Report {
	r := &Report{V: version, Warnings: []string{}}
	r.sumRuns(rows, kept)
	r.Rules = rules(rows, set, labelled)
	r.NeverFired = neverFired(r.Rules, set)
	r.Scripts = scripts(rows, kept.scripts)
	r.Stops = kept.stops.report(rows)
	r.Drains = drains(rows, kept.drains)
	r.Agreement = kept.pairs.Scores()
	r.LastRefused = kept.refused.latest()
	return r
}

// Only leaves out the figures of every other rule. It reports whether any of this one remain.
func (r *Report) Only(id string) bool {
	r.Rules = slices.DeleteFunc(r.Rules, func(x *Rule) bool { return x.ID != id })
	r.NeverFired = slices.DeleteFunc(r.NeverFired, func(x Idle) bool { return x.ID != id })
	r.Scripts = slices.DeleteFunc(r.Scripts, func(x *Script) bool { return x.ID != id })
	r.Drains = slices.DeleteFunc(r.Drains, func(x *Drain) bool { return x.ID != id })
	r.Agreement = slices.DeleteFunc(r.Agreement, func(x agreement.Score) bool {
		return x.Script != id && !slices.Contains(x.Rules, id)
	})
	r.Stops.Gates = slices.DeleteFunc(r.Stops.Gates, func(x *Refusal) bool { return x.Rule != id })
	r.Stops.Causes = slices.DeleteFunc(r.Stops.Causes, func(x *Refusal) bool { return x.Rule != id })
	r.Stops.Endings = slices.DeleteFunc(r.Stops.Endings, func(x Ending) bool { return !slices.Contains(x.Rules, id) })
	r.LastRefused = slices.DeleteFunc(r.LastRefused, func(x Refused) bool {
		return !slices.Contains(x.Rules, id)
	})
	r.Stops.Sessions = r.Stops.Sessions[:0]
	r.Skills = r.Skills[:0]
	inUsers := r.User != nil && r.User.Only(id)
	return inUsers || len(r.Rules)+len(r.NeverFired)+len(r.Drains) > 0
}

// kept gathers what only whole lines can tell.
type kept struct {
	runs    int
	events  table[string, histogram]
	scripts table[revision, histogram]
	drains  table[revision, histogram]
	stops   ledger
	refused refusedLog
	pairs   *agreement.Tally
}

func (k *kept) add(l *trace.Line) {
	if !l.IsRun() {
		return
	}
	k.runs++
	k.events.at(l.Event).add(l.Micros)
	for i := range l.Rules {
		switch r := &l.Rules[i]; {
		case r.Kind == trace.ScriptKind && started(r.Outcome, r.At, r.Micros):
			k.scripts.at(revision{r.ID, r.Rev}).add(r.Micros)
		case r.Kind == trace.DrainKind && started(r.Outcome, r.At, r.Micros):
			k.drains.at(revision{r.ID, r.Rev}).add(r.Micros)
		}
	}
	k.stops.add(l)
	k.refused.add(l)
	k.pairs.Observe(l)
}

func (r *Report) sumRuns(rows []trace.Row, k *kept) {
	var days table[string, Day]
	var events table[string, Event]
	r.Exits = counter{}
	r.Events = counter{}
	r.Hosts = counter{}
	for _, row := range rows {
		day := days.at(row.Day)
		day.Day = row.Day
		if fired(row) {
			day.Fires += row.N
		}
		if isRuns(row) {
			r.Runs += row.N
			day.Runs += row.N
			r.Exits[string(row.Exit)] += row.N
			r.Events[row.Event] += row.N
			r.Hosts[row.Host] += row.N
			event := events.at(row.Event)
			event.Event = row.Event
			event.add(row)
		}
	}
	r.Folded = r.Runs - k.runs
	r.Days = days.values()
	r.Latency = events.values()
	for _, event := range r.Latency {
		event.Latency = k.events.at(event.Event).percentiles()
	}
	slices.SortStableFunc(r.Latency, func(a, b *Event) int { return cmp.Compare(b.Runs, a.Runs) })
}

// isRuns reports whether a row counts runs of the hook.
func isRuns(row trace.Row) bool { return row.Rule == "" && row.Skill == "" }

// fired reports whether a row counts fires of a gate, a nudge or a script.
func fired(row trace.Row) bool { return row.Outcome.Hit() && row.Kind != trace.DrainKind }
