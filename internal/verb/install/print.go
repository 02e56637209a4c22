package install

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"hookmux/internal/report/forecast"
	"hookmux/internal/report/inventory"
	"hookmux/internal/text"
)

// Print tells what the plan did, or shows as a diff what it would do.
func (p *Plan) Print(w io.Writer) {
	var parts []string
	add := func(heading string, rows []string) {
		if len(rows) > 0 {
			parts = append(parts, heading+table(rows))
		}
	}
	var moved, kept, changes []string
	for _, h := range p.Moved {
		moved = append(moved, "  "+h.ID+"\t"+h.on()+"\t"+h.brief())
	}
	for _, h := range p.Kept {
		kept = append(kept, "  "+text.Line(h.Position)+"  "+h.on()+"  "+h.brief(),
			"    "+text.Line(h.Reason))
	}
	for _, c := range p.Changes {
		changes = append(changes, text.Line(c.File)+"\t"+c.Summary)
		if !p.Applied && c.Diff != "" {
			parts = append(parts, text.Lines(c.Diff))
		}
	}
	heading := "Would move"
	if p.Applied {
		heading = "Moved"
	}
	if p.verb == uninstalling {
		heading += " back to the settings"
	}
	add(heading+":\n", moved)
	add("Left in place:\n", kept)
	add("Other hooks that run:\n", inventory.Rows(p.Elsewhere))
	var limits []string
	for _, limit := range p.Limits {
		limits = append(limits, "  "+limit.ID+"\t"+text.Line(limit.What))
	}
	add("Under "+p.layout.Title+":\n", limits)
	add("", append(changes, p.outcome()...))
	if p.Applied {
		add("Turned on:\n", p.TurnedOn.rows())
		add("Next:\n", prefixed("  ", p.Next))
	}
	skipped, started, untried := forecast.Rows(p.Forecasts)
	add("Skipped on ordinary calls, where they would be silent:\n", skipped)
	add("Started every time:\n", started)
	add("Not tried, since no ordinary call fits the matcher or its interpreter is yet unknown:\n", untried)
	fmt.Fprint(w, strings.Join(parts, "\n"))
}

func (p *Plan) outcome() (lines []string) {
	switch {
	case len(p.Changes) == 0:
		lines = append(lines, "Nothing to change.")
	case !p.Applied:
		lines = append(lines, "This was a dry run: nothing was written.")
	}
	if p.Probed {
		lines = append(lines, "The registered command works: it refused a probe.")
	}
	if p.OldestClient != "" && len(p.Changes) > 0 {
		lines = append(lines,
			"Everyone who uses these settings needs "+p.layout.Title+" "+p.OldestClient+" or later.")
	}
	if p.Backups != "" {
		lines = append(lines, "Backups are in "+text.Line(p.Backups)+".")
	}
	return lines
}

func (h Hook) on() string { return text.Line(strings.TrimSpace(h.Event + " " + h.Matcher)) }

func (h Hook) brief() string { return text.Head(text.Line(cmp.Or(h.Command, "-")), 64) }

func prefixed(prefix string, lines []string) (out []string) {
	for _, line := range lines {
		out = append(out, prefix+line)
	}
	return out
}

func table(rows []string) string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, strings.Join(rows, "\n"))
	_ = columns.Flush()
	return out.String()
}
