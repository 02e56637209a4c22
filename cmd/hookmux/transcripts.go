package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/report/page"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// pastFlags holds the flags of the verbs that report on transcripts.
type pastFlags struct {
	pageFlags
	query past.Query
	since string
}

func (f *pastFlags) bind(cmd *cobra.Command) {
	f.pageFlags.bind(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.query.All, "all", false, "read the transcripts of every project")
	flags.StringVar(&f.since, "since", "",
		"count from `WHEN`: a date (2026-11-30), or a time ago (12h, 7d, 4w)")
}

// check reads the flags and the paths. It is the verb's Args, so its errors are misuse.
func (f *pastFlags) check(_ *cobra.Command, paths []string) (err error) {
	f.query.Paths = paths
	if f.query.All && len(paths) > 0 {
		return errors.New("give paths or --all, not both")
	}
	f.query.Since, err = past.ParseSince(f.since, time.Now())
	return errors.Join(err, f.conflict())
}

// stream finds the transcripts. With none it says so, and the stream is empty.
func (f *pastFlags) stream(cmd *cobra.Command, sc scope.Scope) (*past.Stream, error) {
	format := host.TranscriptsFor(register.Likeliest(sc)[0])
	stream, err := past.Open(format, sc, f.query)
	if errors.Is(err, past.ErrNone) {
		fmt.Fprintln(cmd.ErrOrStderr(), "hookmux:", err)
	} else if err != nil {
		return nil, err
	}
	// Little is live but much passes through: collect by size, not by growth.
	debug.SetGCPercent(600)
	debug.SetMemoryLimit(150 << 20)
	if term.IsTerminal(int(os.Stderr.Fd())) {
		stream.Progress = past.Meter(os.Stderr, stream.Bytes)
	}
	return stream, nil
}

// framed adds to a report's page what was read, and what could not be. It
// returns nil for a report on no transcripts.
func (f *pastFlags) framed(stream *past.Stream, sc scope.Scope, p *page.Page) *page.Page {
	if stream.Empty() {
		return nil
	}
	read := stream.Summary
	note := fmt.Sprintf("Read %s in %s (%s).",
		text.Plural(read.Sessions, "session"),
		text.Plural(read.Files, "file"), text.Plural(read.Lines, "line"))
	if read.Repeated > 0 {
		note += fmt.Sprintf(" Left out as copies in resumed or forked sessions: %s.",
			text.Plural(read.Repeated, "event"))
	}
	if since := f.query.Since; !since.IsZero() {
		note += " Counted from " + since.Format(time.DateTime) + "."
	}
	p.Notes = slices.Insert(p.Notes, 0, note)
	if read.Unreadable > 0 {
		p.Sections = append(p.Sections, unreadable(read, sc))
	}
	return p
}

func unreadable(read past.Summary, sc scope.Scope) page.Section {
	table := page.Table{Columns: page.Columns("`where", "~cause")}
	for _, problem := range read.Problems {
		problem.File = sc.Show(problem.File)
		table.Add(problem.String(), problem.Cause)
	}
	note := text.Plural(read.Unreadable, "line") +
		" could not be read, and no figure includes what was lost."
	if len(read.Problems) < read.Unreadable {
		note += fmt.Sprintf(" These are the first %d.", len(read.Problems))
	}
	return page.Section{Title: "Unreadable lines", Notes: []string{note}, Tables: []page.Table{table}}
}
