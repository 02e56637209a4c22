package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hookmux/internal/disk"
	"hookmux/internal/page"
	"hookmux/internal/scope"
	"hookmux/internal/transcript"
)

// pastFlags holds the flags of the verbs that report on transcripts.
type pastFlags struct {
	common
	query       transcript.Query
	since, html string
}

func (f *pastFlags) bind(cmd *cobra.Command) {
	f.common.bind(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.query.All, "all", false, "read the transcripts of every project")
	flags.StringVar(&f.since, "since", "", "count from `WHEN`: a date (2026-11-30), or a time ago (12h, 7d, 4w)")
	flags.StringVar(&f.html, "html", "", "write the report as a page to `FILE` (- is stdout)")
}

// check reads the flags and the paths. It is the verb's Args, so its errors are misuse.
func (f *pastFlags) check(_ *cobra.Command, paths []string) (err error) {
	switch f.query.Paths = paths; {
	case f.query.All && len(paths) > 0:
		return errors.New("give paths or --all, not both")
	case f.json && f.html == "-":
		return errors.New("--json and --html - would both print; give --html a file")
	}
	f.query.Since, err = transcript.ParseSince(f.since, time.Now())
	return err
}

// stream finds the transcripts. With none it says so, and the stream is empty.
func (f *pastFlags) stream(cmd *cobra.Command, sc scope.Scope) (*transcript.Stream, error) {
	found, err := transcript.Find(sc, f.query)
	if errors.Is(err, transcript.ErrNone) {
		fmt.Fprintln(cmd.ErrOrStderr(), "hookmux:", err)
	} else if err != nil {
		return nil, err
	}
	// Little is live but much passes through: collect by size, not by growth.
	debug.SetGCPercent(600)
	debug.SetMemoryLimit(150 << 20)
	stream := &transcript.Stream{Sessions: found.Sessions}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		stream.Progress = transcript.Meter(os.Stderr, found.Bytes)
	}
	return stream, nil
}

// printPast prints a report in the forms that the flags ask for.
func printPast[T any](cmd *cobra.Command, f *pastFlags, read *transcript.Summary, report T, layout *page.Page) (err error) {
	out := cmd.OutOrStdout()
	if read.Files > 0 && f.html != "" && f.html != "-" {
		if err := disk.Replace(f.html, layout.HTML(), disk.PrivateFile); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.html, err)
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", f.html)
	}
	switch {
	case f.json:
		err = printJSON(out, report)
	case read.Files == 0:
	case f.html == "-":
		_, err = out.Write(layout.HTML())
	case f.html == "":
		_, err = fmt.Fprint(out, layout.Text())
	}
	return err
}
