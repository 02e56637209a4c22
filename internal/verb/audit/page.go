package audit

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"hookmux/internal/report/page"
	"hookmux/internal/text"
)

// Page lays the report out.
func (r *Report) Page() *page.Page {
	var runs, timed, calls int
	var millis int64
	for _, hook := range r.Hooks {
		runs += hook.Runs
		timed += hook.Timed
		millis += hook.TotalMillis
	}
	for _, tool := range r.Tools {
		calls += tool.Calls
	}
	hookTime := page.Figure{Label: "Hook time", Value: "unknown", Note: "no run's time is recorded"}
	if timed > 0 {
		hookTime.Value = duration(millis)
		hookTime.Note = "at least, summed over hooks"
	}
	return &page.Page{
		Title: "hookmux audit",
		Figures: []page.Figure{
			{Label: "Turns", Value: text.Count(r.Turns)},
			{Label: "Tool calls", Value: text.Count(calls)},
			{Label: "Hook runs", Value: text.Count(runs), Note: "at least"},
			hookTime,
			{Label: "Second drafts", Value: text.Percent(r.Text.Share), Note: "of the assistant's text"},
		},
		Sections: []page.Section{
			r.hookSection(), r.stopSection(), r.editSection(), r.toolSection(calls), r.skillSection(),
		},
	}
}

func duration(millis int64) string {
	if millis == 0 {
		return "<1ms"
	}
	if millis < 1000 {
		return fmt.Sprintf("%dms", millis)
	}
	return text.Duration(time.Duration(millis) * time.Millisecond)
}

func (r *Report) hookSection() page.Section {
	table := page.Table{Columns: page.Columns(
		"event", ">runs", ">failed", ">blocked", ">timed", ">total", ">mean", ">longest", "`command",
	)}
	bars := page.Bars{Title: "Recorded time"}
	for _, h := range r.Hooks {
		command := text.Head(cmp.Or(h.Command, "(not named in the transcript)"), 100)
		total := "-"
		mean := "-"
		longest := "-"
		if h.Timed > 0 {
			total = duration(h.TotalMillis)
			longest = duration(h.MaxMillis)
			mean = duration(h.TotalMillis / int64(h.Timed))
			bar := page.Bar{Label: h.Event + " " + command, Value: float64(h.TotalMillis), Text: total}
			bars.Bars = append(bars.Bars, bar)
		}
		table.Add(h.Event, text.Count(h.Runs), text.Count(h.Failures), text.Count(h.Blocks), text.Count(h.Timed),
			total, mean, longest, command)
	}
	notes := []string{"These figures are a floor: a run that prints nothing leaves no record, except at Stop. " +
		"`hookmux bench` times every hook."}
	notes = append(notes, r.advice()...)
	if len(r.Hooks) == 0 {
		notes = append(notes, "No run is recorded.")
	}
	return page.Section{
		Title: "Hooks", Notes: notes, Charts: []page.Chart{bars}, Tables: []page.Table{table},
	}
}

func (r *Report) stopSection() page.Section {
	s := r.Stops
	notes := []string{text.Plural(s.Continuations, "continuation") + " in " + text.Plural(s.Points, "stop") + "."}
	if s.Continuations > 0 {
		notes = append(notes,
			fmt.Sprintf("Hooks restarted the model in %s of %s, at most %s in one.",
				text.Count(s.Turns), text.Plural(r.Turns, "turn"), text.Plural(s.Longest, "time")),
			fmt.Sprintf("%s of the assistant's text was a second draft of a reply already shown: %s of %s.",
				text.Percent(r.Text.Share), text.Count(r.Text.SecondDrafts), text.Plural(r.Text.Written, "character")))
	}
	if s.InSubagents > 0 {
		notes = append(notes, "Subagents were restarted "+text.Plural(s.InSubagents, "time")+".")
	}
	return page.Section{Title: "Stops", Notes: notes}
}

func (r *Report) editSection() page.Section {
	e := r.Edits
	section := page.Section{Title: "Edits per turn", Notes: []string{"No file tool changed a file."}}
	if e.Total == 0 {
		return section
	}
	section.Notes = []string{
		fmt.Sprintf("%s in %s of %s. In those turns: mean %.1f, median %d, 90th percentile %d, most %d.",
			text.Plural(e.Total, "edit"), text.Count(e.Turns), text.Plural(r.Turns, "turn"),
			e.Mean, e.Median, e.P90, e.Max),
		fmt.Sprintf("Testing after each edit takes %s; testing when the turn ends takes %s.",
			text.Plural(e.Total, "run"), text.Count(e.Turns)),
	}
	table := page.Table{Columns: page.Columns("edits", ">turns")}
	bars := page.Bars{Title: "Turns, by their number of edits"}
	for _, band := range [...]struct {
		label     string
		low, high int
	}{{"1", 1, 1}, {"2-3", 2, 3}, {"4-9", 4, 9}, {"10-29", 10, 29}, {"30 or more", 30, math.MaxInt}} {
		turns := 0
		for edits, n := range e.spread {
			if band.low <= edits && edits <= band.high {
				turns += n
			}
		}
		if band.low <= e.Max {
			table.Add(band.label, text.Count(turns))
			bars.Bars = append(bars.Bars,
				page.Bar{Label: band.label, Value: float64(turns), Text: text.Count(turns)})
		}
	}
	section.Charts = []page.Chart{bars}
	section.Tables = []page.Table{table}
	return section
}

func (r *Report) toolSection(calls int) page.Section {
	table := page.Table{Columns: page.Columns("`tool", ">calls", ">share", ">failed")}
	bars := page.Bars{Title: "Calls"}
	for _, t := range r.Tools {
		table.Add(t.Name, text.Count(t.Calls), page.Percent(t.Calls, calls), text.Count(t.Failures))
		bars.Bars = append(bars.Bars,
			page.Bar{Label: t.Name, Value: float64(t.Calls), Text: text.Count(t.Calls)})
	}
	return page.Section{Title: "Tools", Charts: []page.Chart{bars}, Tables: []page.Table{table}}
}

func (r *Report) skillSection() page.Section {
	if len(r.Skills) == 0 {
		return page.Section{Title: "Skills", Notes: []string{"No skill was used."}}
	}
	table := page.Table{Columns: page.Columns("`skill", ">by the model", ">typed")}
	for _, s := range r.Skills {
		table.Add(s.Name, text.Count(s.Calls), text.Count(s.Typed))
	}
	return page.Section{Title: "Skills", Tables: []page.Table{table}}
}
