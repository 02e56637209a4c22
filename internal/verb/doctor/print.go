package doctor

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"hookmux/internal/report/inventory"
	"hookmux/internal/text"
)

// Print writes the report for people.
func (r *Report) Print(w io.Writer, now time.Time) {
	if len(r.Read) == 0 {
		fmt.Fprintf(w, "Found none of %s.\n", text.Line(strings.Join(r.Absent, ", ")))
	} else {
		fmt.Fprintf(w, "Read %s.\n", text.Line(strings.Join(r.Read, ", ")))
	}
	flag := r.layout.Flag
	switch {
	case r.Probed:
		fmt.Fprintln(w, "hookmux is registered, and the registered command refused a probe.")
	case r.Installed:
		fmt.Fprintln(w, "hookmux is registered.")
	case r.AsGuest:
		fmt.Fprintf(w, "%s runs hookmux from the registration that hookmux doctor checks.\n", r.layout.Title)
	case r.Plugin != "":
		fmt.Fprintf(w, "%s enables the hookmux plugin, which is not probed here.\n", text.Line(r.Plugin))
	case r.ForUser:
		fmt.Fprintln(w, "hookmux is not installed for this project's rules.")
	case r.Hooks > 0:
		fmt.Fprintf(w, "hookmux is not installed; hookmux migrate%s --dry-run shows what it would take over.\n", flag)
	default:
		fmt.Fprintf(w, "hookmux is not installed; hookmux install%s sets it up.\n", flag)
	}
	if r.OldestClient != "" {
		found := "on PATH is " + r.Client
		if r.Client == "" {
			found = "no client on PATH gave its version"
		}
		fmt.Fprintf(w, "The registration suits %s %s and later; %s.\n",
			r.layout.Title, r.OldestClient, found)
	}
	if r.ForUser {
		fmt.Fprintf(w, "Your user settings register hookmux for your own rules; "+
			"hookmux doctor%s --user checks those.\n", flag)
	}
	if r.Lacking != nil {
		fmt.Fprintf(w, "The rules lack %s of the starter, such as %s; %s adds what is lacking.\n",
			text.Plural(len(r.Lacking), "built-in"), r.Lacking[0], r.topUp)
	}
	r.printInventory(w)
	r.printFirings(w, now)
	for _, f := range r.Findings {
		fmt.Fprintf(w, "\n%s: %s [%s]\n  %s\n  fix: %s\n",
			f.Level, text.Line(f.Where), f.Check, text.Line(f.What), text.Line(f.Fix))
	}
	if n := r.Problems(); n > 0 {
		fmt.Fprintf(w, "\nProblems: %d.\n", n)
	} else {
		fmt.Fprintln(w, "\nNo problems.")
	}
}

func (r *Report) printInventory(w io.Writer) {
	if len(r.Inventory) == 0 {
		return
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "\nHooks:\n%s\n", strings.Join(inventory.Rows(r.Inventory), "\n"))
	_ = columns.Flush()
}

func (r *Report) printFirings(w io.Writer, now time.Time) {
	var unseen []string
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	heading := "\nLast fired:\n"
	for _, f := range r.Events {
		if f.Last == nil {
			unseen = append(unseen, text.Line(f.Event))
			continue
		}
		at := f.Last.Local().Format(time.DateTime)
		fmt.Fprintf(columns, "%s  %s\t%s\t%s\n", heading, text.Line(f.Event), at, ago(now.Sub(*f.Last)))
		heading = ""
	}
	_ = columns.Flush()
	if len(unseen) > 0 && len(unseen) < len(r.Events) {
		fmt.Fprintf(w, "Not in the trace: %s.\n", strings.Join(unseen, ", "))
	}
}

func ago(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "just now"
	case d < 2*time.Hour:
		return fmt.Sprintf("%d min ago", d/time.Minute)
	case d < 48*time.Hour:
		return fmt.Sprintf("%d hours ago", d/time.Hour)
	}
	return fmt.Sprintf("%d days ago", d/(24*time.Hour))
}
