package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

func traceCommand() *cobra.Command {
	var view traceView
	cmd := &cobra.Command{
		Use:   "trace",
		Short: "Show a line for every run of the hook, oldest first",
		Example: `  hookmux trace --last 20
  hookmux trace --follow --fired
  hookmux trace --rule force-push --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return view.run(cmd) },
	}
	view.bind(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&view.follow, "follow", "f", false, "keep printing lines as they are added")
	flags.UintVarP(&view.last, "last", "n", 0, "start with the last `N` lines")
	flags.StringVar(&view.filter.Session, "session", "", "only the session whose id starts with `ID`")
	flags.StringVar(&view.filter.Event, "event", "", "only the event `NAME`")
	flags.StringVar(&view.filter.Rule, "rule", "", "only runs that evaluated the rule `ID`")
	flags.BoolVar(&view.filter.Fired, "fired", false, "only runs on which a rule did something")
	return cmd
}

type traceView struct {
	common
	filter trace.Filter
	follow bool
	last   uint

	out         *bufio.Writer
	backlog     []*trace.Entry // the last lines, until the reader has caught up
	read, shown int
}

func (v *traceView) run(cmd *cobra.Command) error {
	sc := v.scope()
	reader, err := trace.Open(sc.State)
	if err != nil {
		return err
	}
	defer reader.Close()
	v.out = bufio.NewWriter(cmd.OutOrStdout())
	if v.follow {
		fmt.Fprintf(cmd.ErrOrStderr(), "Following %s; Ctrl-C ends it.\n", text.Line(sc.Show(trace.Path(sc.State))))
		return reader.Follow(cmd.Context(), v.visit, v.flush)
	}
	if err := errors.Join(reader.Each(v.visit), v.flush()); err != nil {
		return err
	}
	printWarnings(cmd.ErrOrStderr(), reader.Warnings())
	if v.read == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), noTrace(sc))
	} else if v.shown == 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "No line matches, of %s in the trace%s\n", text.Count(v.read), eventHint(v.filter.Event))
	}
	return nil
}

func (v *traceView) visit(e *trace.Entry) error {
	if v.read++; !v.filter.Selects(&e.Line) {
		return nil
	}
	if v.last == 0 {
		return v.print(e)
	}
	if v.backlog = append(v.backlog, e.Clone()); uint(len(v.backlog)) > v.last {
		v.backlog = v.backlog[1:]
	}
	return nil
}

func (v *traceView) print(e *trace.Entry) error {
	row := string(e.Raw)
	if !v.json {
		row = v.filter.Row(&e.Line)
	}
	if v.shown++; v.shown == 1 && !v.json {
		row = trace.Heading() + "\n" + row
	}
	_, err := fmt.Fprintln(v.out, row)
	return err
}

func (v *traceView) flush() error {
	for _, e := range v.backlog {
		if err := v.print(e); err != nil {
			return err
		}
	}
	v.backlog, v.last = nil, 0
	return v.out.Flush()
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
	return fmt.Sprintf("No runs are traced in %s.\nRun '%s', then use Claude Code; %s.", text.Line(sc.Show(trace.Path(sc.State))), install, other)
}

func printWarnings(w io.Writer, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(w, "hookmux:", text.Line(warning))
	}
}
