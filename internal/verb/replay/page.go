package replay

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/report/page"
	"hookmux/internal/text"
)

// Page lays the report out. show shortens a file's path.
func (r *Report) Page(show func(path string) string) *page.Page {
	p := &page.Page{Title: "hookmux replay", Notes: []string{
		"The figures are counterfactual: had a rule fired, its session would have gone on differently.",
	}}
	for i := range event.Kinds {
		if name := event.Kinds[i].Name; r.Events[name] > 0 {
			p.Figures = append(p.Figures, page.Figure{Label: name, Value: text.Count(r.Events[name])})
		}
	}
	p.Sections = append(p.Sections, r.overview())
	for i := range r.Rules {
		// Among many rules, one that came nowhere near firing has no more to say than its row.
		if rule := &r.Rules[i]; len(r.Rules) <= 3 || rule.notable() {
			p.Sections = append(p.Sections, rule.section(show))
		}
	}
	return p
}

func (r *Rule) notable() bool {
	cameNear := func(s Step) bool { return s.Outcome != event.NoMatch && s.Outcome != event.NoText }
	return len(r.Notes) > 0 || slices.ContainsFunc(r.Funnel, cameNear)
}

func (r *Report) overview() page.Section {
	table := page.Table{
		Columns: page.Columns("`rule", "mode", ">evaluated", ">fired", ">rate", ">one in", "~"),
	}
	bars := page.Bars{Title: "Fires"}
	for i := range r.Rules {
		rule := &r.Rules[i]
		cells := []string{rule.ID, rule.Mode, text.Count(rule.Evaluated)}
		switch {
		case rule.Replayable:
			fired := text.Count(rule.Fired)
			table.Add(append(cells, fired, page.Percent(rule.Fired, rule.Evaluated), oneIn(rule.OneIn))...)
			bars.Bars = append(bars.Bars, page.Bar{
				Label: rule.ID, Value: float64(rule.Fired), Text: fired + " of " + text.Count(rule.Evaluated),
			})
		case rule.UpperBound != nil:
			table.Add(append(cells, "at most "+text.Count(*rule.UpperBound), "-", "-", rule.obstacle())...)
		default:
			table.Add(append(cells, "-", "-", "-", rule.obstacle())...)
		}
	}
	bars.Bars = slices.DeleteFunc(bars.Bars, func(b page.Bar) bool { return b.Value == 0 })
	slices.SortStableFunc(bars.Bars, func(a, b page.Bar) int { return cmp.Compare(b.Value, a.Value) })
	section := page.Section{Title: "Rules", Charts: []page.Chart{bars}, Tables: []page.Table{table}}
	if len(r.Drains) > 0 {
		section.Notes = append(section.Notes,
			"Drain entries run commands, so they are not replayable: "+strings.Join(r.Drains, ", ")+".")
	}
	if len(r.Rules) == 0 {
		section.Notes = append(section.Notes,
			"There is no gate or nudge to replay. Add one, or name a built-in with --rule.")
	}
	return section
}

func (r *Rule) obstacle() string { return "not replayable: needs " + strings.Join(r.Needs, ", ") }

func (r *Rule) section(show func(string) string) page.Section {
	section := page.Section{Title: "Rule " + r.ID, Notes: append([]string{r.verdict()}, r.Notes...)}
	if !r.Replayable && r.UpperBound == nil {
		return section
	}
	funnel := page.Table{
		Title: "Funnel", Columns: page.Columns("outcome", ">points", ">share", "~why"),
	}
	bars := page.Bars{Title: "Where the " + text.Plural(r.Evaluated, "point") + " landed"}
	for _, step := range r.Funnel {
		funnel.Add(string(step.Outcome), text.Count(step.Count),
			page.Percent(step.Count, r.Evaluated), step.why())
		name := strings.TrimSpace(string(step.Outcome) + " " + step.At)
		bars.Bars = append(bars.Bars,
			page.Bar{Label: name, Value: float64(step.Count), Text: text.Count(step.Count)})
	}
	conditions := page.Table{
		Title:   "Each condition on its own",
		Columns: page.Columns("clause", ">matched", ">rate", "`condition"),
	}
	for _, c := range r.Conditions {
		switch c.Unknown {
		case 0:
			conditions.Add(c.Clause, text.Count(c.Matched),
				page.Percent(c.Matched, r.Evaluated), c.Condition)
		case r.Evaluated:
			conditions.Add(c.Clause, "unknown", "-", c.Condition)
		default:
			conditions.Add(c.Clause, text.Count(c.Matched)+" to "+text.Count(c.Matched+c.Unknown),
				"-", c.Condition)
		}
	}
	samples := page.Table{
		Title: "Latest hits", Columns: page.Columns("id", "outcome", "`where", "~text"),
	}
	for _, s := range r.Samples {
		samples.Add(cmp.Or(s.ID, "-"), string(s.Outcome), show(s.File)+":"+strconv.Itoa(s.Line), s.Text)
	}
	section.Charts = []page.Chart{bars}
	section.Tables = []page.Table{funnel, conditions, samples}
	return section
}

func (r *Rule) verdict() string {
	points := text.Plural(r.Evaluated, "point")
	switch {
	case r.UpperBound != nil:
		return fmt.Sprintf("It is %s. The upper bound is %s of %s.",
			r.obstacle(), text.Count(*r.UpperBound), points)
	case !r.Replayable:
		return fmt.Sprintf("It is %s, which transcripts do not record. Run it with `mode: shadow`.",
			r.obstacle())
	case r.Evaluated == 0:
		return "No event in these transcripts reaches it."
	case r.Fired == 0:
		return fmt.Sprintf("It would not have fired, at %s.", points)
	}
	return fmt.Sprintf("It would have fired (%s) at %s of %s, or one in %s, in %s.",
		r.Action, text.Count(r.Fired), points, oneIn(r.OneIn), text.Plural(r.Sessions, "session"))
}

func (s Step) why() string {
	switch s.Outcome {
	case event.NoText:
		return "there was no " + s.At
	case event.NoMatch:
		if negated, ok := strings.CutPrefix(s.At, "not "); ok {
			return negated + " held, under not"
		}
		return s.At + " did not hold"
	case event.NoEvidence:
		return "all held but " + cmp.Or(s.At, "history")
	case event.Unless:
		return s.At + " held"
	case event.Unknown:
		return "depends on " + s.At
	case event.Silent:
		return "the script said nothing"
	case event.Counting:
		return "held back by count"
	case event.Duplicate:
		return "held back by once"
	}
	return s.At
}

func oneIn(n float64) string {
	switch {
	case n == 0:
		return "-"
	case n < 10:
		return strconv.FormatFloat(math.Round(10*n)/10, 'f', -1, 64)
	}
	return text.Count(int(math.Round(n)))
}
