package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/otlp"
)

func traceCommand() *cobra.Command {
	var view traceView
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Show a line for every run of the hook, oldest first",
		Long: `Show a line for every run of the hook, oldest first.

The table has the runs of the project's rules and of your own. An export (--json, --otlp
or --resume) has one of the two, since your own trace covers all your projects.`,
		Example: `  hookmux trace --last 20
  hookmux trace --since 2h --fired
  hookmux trace --follow --fired
  hookmux trace --rule force-push --json
  hookmux trace --otlp --resume >>logs.jsonl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return view.run(cmd) },
	}
	view.bind(cmd)
	view.scopes.bind(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&view.follow, "follow", "f", false, "keep printing lines as they are added")
	flags.UintVarP(&view.last, "last", "n", 0, "start with the last `N` lines")
	flags.StringVar(&view.since, "since", "",
		"start at `WHEN`: a date (2026-11-30), or a time ago (2h, 7d)")
	flags.StringVar(&view.filter.Session, "session", "", "only the session whose id starts with `ID`")
	flags.StringVar(&view.filter.Host, "host", "", "only runs under the host `NAME`")
	flags.StringVar(&view.filter.Event, "event", "", "only the event `NAME`")
	flags.StringVar(&view.filter.Rule, "rule", "", "only runs that evaluated the rule `ID`")
	flags.BoolVar(&view.filter.Fired, "fired", false, "only runs on which a rule did something")
	flags.BoolVar(&view.resume, "resume", false,
		"start where the last export with --resume and these flags ended")
	flags.BoolVar(&view.otlp, "otlp", false,
		"print OTLP/JSON log requests for an OpenTelemetry Collector")
	flags.BoolVar(&view.subjects, "subjects", false,
		"with --otlp, include commands, paths, prompts and replies")
	flags.BoolVar(&view.reasons, "reasons", false, "with --otlp, include what rules said, and errors")
	return cmd
}

type traceView struct {
	common
	scopes                  bothScopes
	since                   string
	filter                  trace.Filter
	follow, resume          bool
	last                    uint
	otlp, subjects, reasons bool

	out         *bufio.Writer
	logs        *otlp.Writer  // with --otlp
	cursor      *trace.Cursor // with --resume
	owners      []string      // of each trace that is read, if there are two
	backlog     []ownedEntry  // the last lines, until the reader has caught up
	read, shown int
}

// ownedEntry is a line with the index of its trace.
type ownedEntry struct {
	owner int
	*trace.Entry
}

func (v *traceView) checkFlags() (err error) {
	v.filter.Since, err = past.ParseSince(v.since, time.Now())
	switch {
	case err != nil:
		return err
	case v.otlp && v.json:
		return errors.New("--otlp and --json are two formats; give one")
	case (v.subjects || v.reasons) && !v.otlp:
		return errors.New("--subjects and --reasons go with --otlp; the other formats always have both")
	case v.resume && v.last > 0:
		return errors.New("--resume and --last both say where to start; give one")
	}
	return checkHostFilter(v.filter.Host)
}

func (v *traceView) run(cmd *cobra.Command) error {
	if err := v.checkFlags(); err != nil {
		return misuse{err}
	}
	sc := v.scope()
	stderr := cmd.ErrOrStderr()
	if err := v.openOutput(cmd.OutOrStdout(), sc); err != nil {
		return err
	}
	reader, err := trace.Open(sc.State)
	if err != nil {
		return err
	}
	defer reader.Close()
	if v.resume {
		v.cursor, err = reader.Resume(v.exportName())
		if err != nil {
			return err
		}
		defer v.cursor.Close()
		printWarnings(stderr, v.cursor.Warnings)
	}
	readers := trace.Together{reader}
	if user, wanted := v.scopes.beside(sc); wanted && !v.json && !v.otlp && !v.resume {
		own, err := trace.Open(user.State)
		if err != nil {
			return err
		}
		defer own.Close()
		readers = append(readers, own)
		if !own.Empty() {
			v.owners = []string{"project", "user"}
		}
	}
	if v.follow {
		fmt.Fprintf(stderr, "Following %s; Ctrl-C ends it.\n", text.Line(sc.Show(trace.Path(sc.State))))
		return readers.Follow(cmd.Context(), v.visit, v.flush)
	}
	if err := readers.Each(v.visit); err != nil {
		return err
	}
	if err := v.flush(); err != nil {
		return err
	}
	for _, reader := range readers {
		printWarnings(stderr, reader.Warnings())
	}
	switch {
	case v.resume && !reader.Empty(): // to have nothing new is usual
	case v.read == 0:
		fmt.Fprintln(stderr, noTrace(sc))
	case v.shown == 0:
		fmt.Fprintf(stderr, "No line matches, of %s in the trace%s\n", text.Count(v.read),
			eventHint(v.filter.Event))
	}
	return nil
}

func (v *traceView) openOutput(stdout io.Writer, sc scope.Scope) (err error) {
	v.out = bufio.NewWriter(stdout)
	if !v.otlp {
		return nil
	}
	options := otlp.Options{Version: version, Subjects: v.subjects, Reasons: v.reasons, Env: os.Getenv}
	if !sc.User {
		options.Project = paths.Base(sc.Root)
	}
	v.logs, err = otlp.NewWriter(v.out, options)
	return err
}

// exportName tells apart the exports that print different lines, so that each has a place
// of its own.
func (v *traceView) exportName() string {
	f := v.filter
	return fmt.Sprintf("json=%t otlp=%t session=%q host=%q event=%q rule=%q fired=%t",
		v.json, v.otlp, f.Session, f.Host, f.Event, f.Rule, f.Fired)
}

func (v *traceView) visit(owner int, e *trace.Entry) error {
	v.read++
	if !v.filter.Selects(&e.Line) {
		return nil
	}
	if v.last == 0 {
		return v.print(ownedEntry{owner, e})
	}
	v.backlog = append(v.backlog, ownedEntry{owner, e.Clone()})
	if uint(len(v.backlog)) > v.last {
		v.backlog = v.backlog[1:]
	}
	return nil
}

func (v *traceView) print(e ownedEntry) (err error) {
	v.shown++
	switch {
	case v.otlp:
		err = v.logs.Add(&e.Line)
	case v.json:
		_, err = fmt.Fprintf(v.out, "%s\n", e.Raw)
	default:
		heading, row := trace.Heading(), v.filter.Row(&e.Line)
		if v.owners != nil {
			heading = fmt.Sprintf("%-7s  %s", "FROM", heading)
			row = fmt.Sprintf("%-7s  %s", v.owners[e.owner], row)
		}
		if v.shown == 1 {
			row = heading + "\n" + row
		}
		_, err = fmt.Fprintln(v.out, row)
	}
	return err
}

// flush writes out all that has been read, and only then keeps the place.
func (v *traceView) flush() error {
	for _, e := range v.backlog {
		if err := v.print(e); err != nil {
			return err
		}
	}
	v.backlog = nil
	v.last = 0
	if v.otlp {
		if err := v.logs.Flush(); err != nil {
			return err
		}
	}
	if err := v.out.Flush(); err != nil || !v.resume {
		return err
	}
	return v.cursor.Save()
}

// checkHostFilter accepts a host's name, or "" for all.
func checkHostFilter(name string) error {
	if _, known := host.Named(name); known || name == "" {
		return nil
	}
	return fmt.Errorf("%q is not a host; %s", name, text.Hint(name, host.Names()))
}

// eventHint ends a sentence, with a next step if the host has no such event.
func eventHint(eventName string) string {
	var names []string
	for i := range event.Kinds {
		names = append(names, event.Kinds[i].Name)
	}
	if _, known := event.Lookup(eventName); known || eventName == "" {
		return "."
	}
	return fmt.Sprintf(". %q is not a known event; %s", eventName, text.Hint(eventName, names))
}

// noTrace says where a verb looked for lines, and how to get some.
func noTrace(sc scope.Scope) string {
	install, other := "hookmux install", "--user reads the trace of your own rules"
	if sc.User {
		install, other = "hookmux install --user", "without --user it reads the project's trace"
	}
	path := text.Line(sc.Show(trace.Path(sc.State)))
	return fmt.Sprintf("No runs are traced in %s.\nRun '%s', then use your agent; %s.",
		path, install, other)
}

func printWarnings(w io.Writer, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(w, "hookmux:", text.Line(warning))
	}
}
