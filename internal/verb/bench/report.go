package bench

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"hookmux/internal/report/forecast"
	"hookmux/internal/report/inventory"
	"hookmux/internal/script"
	"hookmux/internal/text"
)

// Micros is a time in microseconds.
type Micros int64

func micros(d time.Duration) Micros { return Micros(d.Microseconds()) }

func (m Micros) String() string {
	if m == 0 {
		return "-"
	}
	return text.Duration(time.Duration(m) * time.Microsecond)
}

// Report is what was measured.
type Report struct {
	V       int    `json:"v"`
	Runs    int    `json:"runs"`
	Cores   int    `json:"cores"`
	Calls   []Call `json:"calls"`
	Scripts []Cost `json:"scripts"` // dearest first
	// Next is the script that still takes the most CPU time over these calls.
	Next string `json:"convert_next,omitempty"`
	// Background names the slow scripts that have never answered, and so may need no waiting for.
	Background []string `json:"suggest_background,omitempty"`
	Notes      []string `json:"notes"`
	// LeftOut holds the hooks that run, but are timed on neither side.
	LeftOut []inventory.Hook `json:"left_out,omitempty"`
}

// Call compares the two sides on one event.
type Call struct {
	Name   string  `json:"name"`
	Event  string  `json:"event"`
	Tool   string  `json:"tool,omitempty"`
	Before Figures `json:"before"`
	Now    Figures `json:"now"`
	Saving Micros  `json:"saving_us"` // between the medians; below 0 if it got slower
	Change Change  `json:"change"`
}

// Figures are one side's cost of a call.
type Figures struct {
	Processes int    `json:"processes"` // hooks and scripts, without what they start themselves
	Median    Micros `json:"median_us"`
	P95       Micros `json:"p95_us"`
	CPU       Micros `json:"cpu_us"`
}

// Change says which side is faster.
type Change string

// The changes.
const (
	Faster Change = "faster"
	Slower Change = "slower"
	Same   Change = "same" // within the noise
)

// Cost is what one script takes when it runs alone.
type Cost struct {
	Name           string `json:"name"`
	Event          string `json:"event"`
	State          State  `json:"state"`
	Calls          int    `json:"calls"` // how many of the calls still start it
	Median         Micros `json:"median_us"`
	CPU            Micros `json:"cpu_us"`
	forecast.Tally        // of the calls that it is meant for
	// StartUp is its interpreter on an empty program, and Logic the rest, imports
	// included. Both are absent if the interpreter is not known.
	StartUp Micros `json:"start_up_us,omitempty"`
	Logic   Micros `json:"logic_us,omitempty"`
}

// State is what has become of a script.
type State string

// The states.
const (
	InSettings State = "in settings"
	Moved      State = "moved"
	Narrowed   State = "has a when"
	Retired    State = "retired"
)

func newReport(runs int) *Report {
	return &Report{V: 1, Runs: runs, Cores: runtime.NumCPU(), Scripts: []Cost{}, Notes: []string{}}
}

func (r *Report) conclude(notes []string) {
	slices.SortStableFunc(r.Scripts, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.CPU*Micros(b.Calls), a.CPU*Micros(a.Calls)),
			cmp.Compare(b.Median, a.Median))
	})
	if len(r.Scripts) > 0 && r.Scripts[0].Calls > 0 {
		r.Next = r.Scripts[0].Name
	}
	if slices.ContainsFunc(r.Scripts, func(c Cost) bool { return c.State == Moved && c.Skipped == 0 }) {
		r.Notes = append(r.Notes, "A script that was only moved saves nothing unless it is skipped.")
	}
	if slices.ContainsFunc(r.Calls, func(c Call) bool { return c.Before.Processes == 0 }) {
		r.Notes = append(r.Notes, "A call that had no hook now pays for hookmux; "+
			"install --only-used spares those that no rule needs.")
	}
	r.Notes = append(r.Notes, notes...)
}

// Print writes the report for people. The table of calls comes last, since it is the answer.
func (r *Report) Print(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(r.LeftOut) > 0 {
		fmt.Fprintf(table, "Left out of both sides:\n%s\n\n", strings.Join(inventory.Rows(r.LeftOut), "\n"))
	}
	if len(r.Scripts) > 0 {
		fmt.Fprintln(table, "SCRIPT\tEVENT\tALONE\tSTART-UP\tLOGIC\tCPU\tSTATE")
		for _, s := range r.Scripts {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
				text.Line(s.Name), s.Event, s.Median, s.StartUp, s.Logic, s.CPU, s.State)
		}
		fmt.Fprintln(table)
	}
	for _, s := range r.Scripts {
		if s.State != Retired {
			fmt.Fprintln(table, text.Line(s.Name+" "+s.Fate(s.State != InSettings)))
		}
	}
	for _, name := range r.Background {
		fmt.Fprintln(table, text.Line(script.SuggestBackground(name)))
	}
	if r.Next != "" {
		const format = "Convert next: %s. Of the scripts that still start, it takes the most CPU time.\n"
		fmt.Fprintf(table, format, text.Line(r.Next))
	}
	for _, note := range r.Notes {
		fmt.Fprintln(table, text.Line(note))
	}
	fmt.Fprintf(table, "\nEach call before → now (runs: %d, cores: %d)\n", r.Runs, r.Cores)
	fmt.Fprintln(table, "CALL\tPROCESSES\tMEDIAN\tP95\tCPU\tRESULT")
	for _, c := range r.Calls {
		b, n := c.Before, c.Now
		fmt.Fprintf(table, "%s\t%d → %d\t%s → %s\t%s → %s\t%s → %s\t%s\n",
			text.Line(c.Name), b.Processes, n.Processes,
			b.Median, n.Median, b.P95, n.P95, b.CPU, n.CPU, c.verdict())
	}
	return table.Flush()
}

func (c *Call) verdict() string {
	switch {
	case c.Change == Faster && c.Saving > 0:
		return fmt.Sprintf("saves %s (%d%%)", c.Saving, 100*c.Saving/c.Before.Median)
	case c.Change == Slower && c.Saving < 0:
		return "slower by " + (-c.Saving).String()
	}
	return "no clear change"
}
