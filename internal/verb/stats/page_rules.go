package stats

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/report/label"
	"hookmux/internal/report/page"
	"hookmux/internal/text"
)

func (r *Report) rulesSection() page.Section {
	activity := page.Table{
		Columns: page.Columns("`rule", "status", "thread", ">runs", ">fires", ">rate", ">time", "~exits"),
	}
	revisions := page.Table{
		Title: "Rules whose logic changed", Columns: page.Columns("`rule", "status", "traced"),
	}
	allowed := page.Table{
		Title:   "Overruled with 'hookmux allow'",
		Columns: page.Columns("`rule", ">fires", ">once", ">always"),
	}
	rates := page.Bars{Title: "Fire rate"}
	for _, rule := range r.Rules {
		name := r.name(rule.ID, rule.Rev)
		status := rule.Status
		for i, a := range []Activity{rule.Main, rule.Subagents} {
			if a.Runs > 0 {
				activity.Add(name, status, [...]string{"main", "subagents"}[i],
					text.Count(a.Runs), text.Count(a.Fires), text.Percent(a.Rate), a.time(), a.Exits.String())
			}
		}
		if rule.AllowedOnce+rule.AllowedAlways > 0 {
			allowed.Add(name, text.Count(rule.Fires),
				text.Count(rule.AllowedOnce), text.Count(rule.AllowedAlways))
		}
		if name != rule.ID {
			revisions.Add(name, status, days(rule.FirstDay, rule.LastDay))
		}
		if rule.Fires > 0 {
			words := text.Percent(rule.Rate) + " · " + text.Count(rule.Fires) + " of " + text.Count(rule.Runs)
			rates.Bars = append(rates.Bars, page.Bar{Label: name, Value: rule.Rate, Text: words})
		}
	}
	slices.SortStableFunc(rates.Bars, func(a, b page.Bar) int { return cmp.Compare(b.Value, a.Value) })
	idle := page.Table{Title: "Never fired", Columns: page.Columns("`rule", ">runs", "~note")}
	for _, rule := range r.NeverFired {
		idle.Add(rule.ID, text.Count(rule.Runs), rule.note())
	}
	return section("Rules", "", []page.Chart{rates}, activity, allowed, revisions, idle)
}

func (a Activity) time() string {
	if a.Micros == 0 {
		return page.None
	}
	return micros(a.Micros)
}

func (i Idle) note() string {
	switch {
	case i.EarlierFires > 0:
		return "fires before its logic changed: " + text.Count(i.EarlierFires)
	case i.Runs == 0:
		return "no event has reached it"
	}
	return ""
}

func (r *Report) labelsSection() page.Section {
	if !r.labelled {
		return page.Section{}
	}
	wrong := page.Table{Title: "False positives, among fires"}
	missed := page.Table{Title: "Misses, among non-fires"}
	wrong.Columns = page.Columns("`rule", ">wrong", ">labelled", ">rate",
		">95% interval", ">unlabelled", ">parser fixes")
	missed.Columns = page.Columns("`rule", ">missed", ">labelled",
		">rate", ">95% interval", ">unlabelled")
	wrongBars := page.Bars{Title: "False-positive rate, with its 95% interval", Whole: 1}
	missedBars := page.Bars{Title: "Miss rate, with its 95% interval", Whole: 1}
	for _, rule := range r.Rules {
		name := r.name(rule.ID, rule.Rev)
		errors := rule.Labels
		if rule.Fires+errors.FalsePositives.Labelled > 0 {
			wrong.Add(append(rateCells(name, errors.FalsePositives), text.Count(errors.ParserFixes))...)
		}
		if errors.Misses.Labelled > 0 {
			missed.Add(rateCells(name, errors.Misses)...)
		}
		wrongBars.Bars = append(wrongBars.Bars, rateBars(name, errors.FalsePositives)...)
		missedBars.Bars = append(missedBars.Bars, rateBars(name, errors.Misses)...)
	}
	const note = "'hookmux label' judges fires; with --sample N it looks for misses."
	return section("Labels", note, []page.Chart{wrongBars, missedBars}, wrong, missed)
}

func rateCells(name string, r label.Rate) []string {
	rate := page.None
	interval := page.None
	if e := r.Estimate; e != nil {
		rate = text.Percent(e.Rate)
		interval = text.Percent(e.Low) + " to " + text.Percent(e.High)
	}
	return []string{
		name, text.Count(r.Wrong), text.Count(r.Labelled), rate, interval, text.Count(r.Unlabelled),
	}
}

// rateBars returns a bar for the rate, if there is an estimate.
func rateBars(name string, r label.Rate) []page.Bar {
	e := r.Estimate
	if e == nil {
		return nil
	}
	words := text.Percent(e.Rate) + " · " + text.Count(r.Unlabelled) + " unlabelled"
	return []page.Bar{{Label: name, Value: e.Rate, Low: e.Low, High: e.High, Text: words}}
}

func (r *Report) agreementSection() page.Section {
	table := page.Table{Columns: page.Columns(
		"`script", "`rules", "result", ">agreement", ">pairs",
		">script fired", ">left out", "~differences",
	)}
	for _, a := range r.Agreement {
		differences := counter{}
		for kind, n := range a.Differences {
			differences[string(kind)] = n
		}
		table.Add(slices.Concat(
			[]string{a.Script, strings.Join(a.Rules, ", "), a.Result, page.Percent(a.Agreed, a.Pairs)},
			counts(a.Pairs, a.Fired, a.LeftOut), []string{differences.String()})...)
	}
	const note = "Each script against the rules that replace it. " +
		"'hookmux verify --live' shows each difference."
	return section("Agreement", note, nil, table)
}
