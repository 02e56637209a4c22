package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/report/page"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// Page lays the report out.
func (r *Report) Page() *page.Page {
	p := &page.Page{Title: "hookmux stats: " + r.Scope, Figures: r.figures(), Sections: []page.Section{
		r.activitySection(), r.filesSection(), r.rulesSection(), r.hostsSection(), r.labelsSection(),
		r.latencySection(), r.scriptsSection(), r.agreementSection(), r.stopsSection(), r.drainSection(),
		r.skillsSection(),
	}}
	if r.Files != nil {
		p.Title = "hookmux stats: " + text.Plural(len(r.Files), "file")
	}
	if len(r.Days) > 0 {
		p.Notes = append(p.Notes, days(r.Days[0].Day, r.Days[len(r.Days)-1].Day)+", UTC.")
	}
	if r.Folded > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("Of %s runs only counts remain. "+
			"Percentiles, agreement and the lists of causes, sessions and turns cover the other %s.",
			text.Count(r.Folded), text.Count(r.Runs-r.Folded)))
	}
	for _, warning := range r.Warnings {
		p.Notes = append(p.Notes, "Warning: "+warning)
	}
	return p
}

func (r *Report) figures() []page.Figure {
	fires := 0
	faults := counter{}
	faulty := 0
	for _, day := range r.Days {
		fires += day.Fires
	}
	for exit, n := range r.Exits {
		if exit != string(trace.OK) {
			faults[exit] = n
			faulty += n
		}
	}
	var figures []page.Figure
	add := func(label, value, note string) {
		figures = append(figures, page.Figure{Label: label, Value: value, Note: note})
	}
	add("Runs", text.Count(r.Runs), "")
	add("Fires", text.Count(fires), "of all rules, shadow included")
	add("Runs not ok", text.Count(faulty), faults.String())
	if len(r.Latency) > 0 && r.Latency[0].Latency != nil {
		add("Median time", micros(r.Latency[0].Latency.P50), r.Latency[0].Event)
	}
	saved, due := 0, 0
	for _, s := range r.Scripts {
		saved, due = saved+s.Predicted, due+s.Predicted+s.Runs
	}
	if saved > 0 {
		add("Script starts saved", text.Count(saved), "of "+text.Count(due))
	}
	if r.Stops.Stops > 0 {
		add("Ended still failing", text.Count(r.Stops.EndedFailing),
			"of "+text.Count(r.Stops.Stops)+" stops")
	}
	return figures
}

// activitySection charts the last days, the idle ones among them too.
func (r *Report) activitySection() page.Section {
	const longest = 120
	runs, fires := page.Timeline{Title: "Runs a day"}, page.Timeline{Title: "Fires a day"}
	var next time.Time
	for _, day := range r.Days {
		date, err := time.Parse(time.DateOnly, day.Day)
		if err != nil {
			continue // a whole month
		}
		for ; !next.IsZero() && next.Before(date); next = next.AddDate(0, 0, 1) {
			idle := page.Step{Label: next.Format(time.DateOnly)}
			runs.Steps = append(runs.Steps, idle)
			fires.Steps = append(fires.Steps, idle)
		}
		runs.Steps = append(runs.Steps, page.Step{Label: day.Day, Count: day.Runs})
		fires.Steps = append(fires.Steps, page.Step{Label: day.Day, Count: day.Fires})
		next = date.AddDate(0, 0, 1)
	}
	first := max(len(runs.Steps)-longest, 0)
	runs.Steps = runs.Steps[first:]
	fires.Steps = fires.Steps[first:]
	return page.Section{Title: "Activity", Charts: []page.Chart{runs, fires}}
}

func (r *Report) latencySection() page.Section {
	table := page.Table{Columns: page.Columns(append([]string{"event", ">runs"}, costColumns()...)...)}
	median := page.Bars{Title: "Median, stops left out"}
	tail := page.Bars{Title: "99th percentile, stops left out"}
	for _, e := range r.Latency {
		name := cmp.Or(e.Event, "(unreadable)")
		table.Add(append([]string{name, text.Count(e.Runs)}, e.cells()...)...)
		kind, _ := event.Lookup(e.Event)
		if e.Latency != nil && !kind.Is(event.EndsTurn) { // a drain would dwarf the rest
			median.Bars = append(median.Bars, timeBar(name, e.Latency.P50))
			tail.Bars = append(tail.Bars, timeBar(name, e.Latency.P99))
		}
	}
	const note = "Time inside the hook, with its scripts and drains; " +
		"the start of the process is not in it."
	return section("Latency", note, []page.Chart{median, tail}, table)
}

func (r *Report) scriptsSection() page.Section {
	names := []string{"`script", ">started", ">spared", ">answered", ">errors", ">timeouts"}
	skips := []string{">confirmed", ">starts saved"}
	table := page.Table{Columns: page.Columns(slices.Concat(names, costColumns(), skips)...)}
	note := "Spared: its conditions did not hold. " +
		"Saved: it was not started, since it would have been silent. " +
		"Confirmed: it was started to check such a prediction, and was silent."
	total := page.Bars{Title: "Total time"}
	for _, s := range r.Scripts {
		name := r.name(s.ID, s.Rev)
		tallies := counts(s.Runs, s.Spared, s.Answered, s.Errors, s.Timeouts)
		table.Add(slices.Concat([]string{name}, tallies, s.cells(), counts(s.Confirmed, s.Predicted))...)
		if s.Mispredicted > 0 {
			note += " " + name + " spoke on " + text.Plural(s.Mispredicted, "such check") +
				", so it is always started until it changes."
		}
		total.Bars = append(total.Bars, timeBar(name, s.Micros))
	}
	return section("Scripts", note, []page.Chart{total}, table)
}

func (r *Report) drainSection() page.Section {
	names := []string{"`entry", ">runs", ">red rate", ">edits", ">runs avoided"}
	table := page.Table{
		Columns: page.Columns(slices.Concat(names, costColumns(), []string{"~exits"})...),
	}
	runs := page.Bars{Title: "Runs made, against a run after every edit"}
	for _, d := range r.Drains {
		name := r.name(d.ID, d.Rev)
		redRate := page.Percent(d.Exits[string(event.Red)], d.judged())
		cells := []string{name, text.Count(d.Runs), redRate, text.Count(d.Edits), text.Count(d.Avoided)}
		table.Add(slices.Concat(cells, d.cells(), []string{d.Exits.String()})...)
		if d.Runs > 0 {
			made := countBar(name+", at stops", d.Runs)
			avoided := countBar(name+", after every edit", d.Edits)
			runs.Bars = append(runs.Bars, made, avoided)
		}
	}
	const note = "Runs avoided: those that testing after every edit would have added."
	return section("Drain", note, []page.Chart{runs}, table)
}

func (r *Report) skillsSection() page.Section {
	used := page.Table{
		Columns: page.Columns("`skill", ">by the model", ">typed", "last used", "installed"),
	}
	unused := page.Table{
		Title:   "Installed, and never invoked in this trace",
		Columns: page.Columns("`skill", "installed"),
	}
	uses := page.Bars{Title: "Uses"}
	for _, s := range r.Skills {
		if s.Calls+s.Typed == 0 {
			unused.Add(s.Name, s.Installed)
			continue
		}
		used.Add(s.Name, text.Count(s.Calls), text.Count(s.Typed),
			s.LastDay, cmp.Or(s.Installed, page.None))
		uses.Bars = append(uses.Bars, countBar(s.Name, s.Calls+s.Typed))
	}
	return section("Skills", "", []page.Chart{uses}, used, unused)
}

func (r *Report) stopsSection() page.Section {
	gates := page.Table{Title: "By gate", Columns: page.Columns("`gate", ">refused", ">let go")}
	causes := page.Table{
		Title: "By cause", Columns: page.Columns("`gate", ">refused", ">let go", "~cause"),
	}
	sessions := page.Table{Title: "By session"}
	sessions.Columns = page.Columns("`session", ">stops", ">refused", ">ended failing")
	endings := page.Table{Title: "Turns that ended still failing, newest first"}
	endings.Columns = page.Columns("time", "`session", "~failing")
	refusals := page.Bars{Title: "Stops refused"}
	for _, g := range r.Stops.Gates {
		gates.Add(r.name(g.Rule, g.Rev), text.Count(g.Refused), text.Count(g.LetGo))
		refusals.Bars = append(refusals.Bars, countBar(r.name(g.Rule, g.Rev), g.Refused))
	}
	for _, c := range r.Stops.Causes {
		causes.Add(c.Rule, text.Count(c.Refused), text.Count(c.LetGo), c.Cause)
	}
	for _, s := range r.Stops.Sessions {
		sessions.Add(append([]string{s.Session}, counts(s.Stops, s.Refused, s.EndedFailing)...)...)
	}
	for _, e := range slices.Backward(r.Stops.Endings) {
		endings.Add(e.Time.UTC().Format(time.DateTime), e.Session, strings.Join(e.Rules, ", "))
	}
	const note = "Let go: it objected, but the budget was spent or the same failure had been reported."
	return section("Stop ledger", note, []page.Chart{refusals}, gates,
		first(causes), first(sessions), first(endings))
}

// section has its note only if it has a row.
func section(title, note string, charts []page.Chart, tables ...page.Table) page.Section {
	s := page.Section{Title: title, Charts: charts, Tables: tables}
	if note != "" && slices.ContainsFunc(tables, func(t page.Table) bool { return len(t.Rows) > 0 }) {
		s.Notes = []string{note}
	}
	return s
}

// first shortens a table that grows with the trace.
func first(t page.Table) page.Table {
	const most = 10
	if len(t.Rows) > most {
		t.Title += fmt.Sprintf(" (%d of the %s in --json)", most, text.Count(len(t.Rows)))
		t.Rows = t.Rows[:most]
	}
	return t
}

// name is a rule's id, with its revision if the trace has more than one.
func (r *Report) name(id, rev string) string {
	const shown = 6
	revisedRule := func(other *Rule) bool { return other.ID == id && other.Rev != rev }
	revisedDrain := func(other *Drain) bool { return other.ID == id && other.Rev != rev }
	if slices.ContainsFunc(r.Rules, revisedRule) || slices.ContainsFunc(r.Drains, revisedDrain) {
		return id + "@" + rev[:min(len(rev), shown)]
	}
	return id
}

func costColumns() []string { return []string{">p50", ">p90", ">p99", ">max", ">total"} }

func (c *Cost) cells() []string {
	if l := c.Latency; l != nil {
		return []string{micros(l.P50), micros(l.P90), micros(l.P99), micros(l.Max), micros(c.Micros)}
	}
	return []string{page.None, page.None, page.None, page.None, micros(c.Micros)}
}

func counts(numbers ...int) []string {
	cells := make([]string, len(numbers))
	for i, n := range numbers {
		cells[i] = text.Count(n)
	}
	return cells
}

func micros(n int64) string { return text.Duration(time.Duration(n) * time.Microsecond) }

func days(first, last string) string {
	if first == last {
		return first
	}
	return first + " to " + last
}

func countBar(label string, n int) page.Bar {
	return page.Bar{Label: label, Value: float64(n), Text: text.Count(n)}
}

func timeBar(label string, n int64) page.Bar {
	return page.Bar{Label: label, Value: float64(n), Text: micros(n)}
}
