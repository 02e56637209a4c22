package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/report/label"
	"hookmux/internal/report/page"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/replay"
)

func labelCommand() *cobra.Command {
	var l labeller
	cmd := &cobra.Command{
		Use:   "label [ID... VERDICT]...",
		Short: "Judge fires, and samples of non-fires, to learn how often a rule is wrong",
		Long: `On a terminal, label shows each unlabelled fire and takes one key for it.
Elsewhere it lists them with their ids. A later verdict replaces an earlier one.
The fires are those in the trace or, with --replay or --transcripts, those that
'hookmux replay' finds in past sessions.

Verdicts for a fire:      true-catch (t), false-positive (f), parser-fix (p)
Verdicts for a non-fire:  miss (m), correct (c)
To take a label back:     clear`,
		Example: `  hookmux label --rule force-push
  hookmux label 3fa9c1 false-positive
  hookmux label --rule force-push --sample 50
  hookmux label --replay --rule unverified-claim
  hookmux label --examples`,
		RunE: l.run,
	}
	l.bind(cmd)
	flags := cmd.Flags()
	flags.StringVar(&l.query.Rule, "rule", "", "only the rule `ID`")
	flags.StringVar(&l.query.Session, "session", "", "only the session whose id starts with `ID`")
	flags.UintVar(&l.query.Sample, "sample", 0,
		"look for misses: draw `N` points a rule where it did not fire")
	flags.Uint64Var(&l.query.Seed, "seed", 1, "the same `SEED` draws the same sample")
	flags.BoolVar(&l.list, "list", false, "list the points, and ask nothing")
	flags.BoolVar(&l.review, "review", false, "go through the points that have a label")
	flags.BoolVar(&l.examples, "examples", false,
		"print the points labelled wrong as entries for a rule's examples")
	flags.BoolVar(&l.replay, "replay", false,
		"take the points from this project's transcripts, not from the trace")
	flags.BoolVar(&l.past.query.All, "all", false, "replay the transcripts of every project")
	flags.StringArrayVar(&l.past.query.Paths, "transcripts", nil,
		"replay the transcripts at `PATH`, a file or a folder")
	flags.StringVar(&l.past.config, "config", "", "replay the rules of `FILE`")
	flags.BoolVar(&l.past.scripts, "scripts", false, "in a replay, "+scriptsUsage)
	cmd.MarkFlagsMutuallyExclusive("sample", "review", "examples")
	cmd.MarkFlagsMutuallyExclusive("all", "transcripts")
	return cmd
}

type labeller struct {
	common
	query                  label.Query
	list, review, examples bool
	replay                 bool
	past                   replayFlags
	stream                 *past.Stream // what was replayed
}

// replaying reports whether the points come from transcripts.
func (l *labeller) replaying() bool {
	return l.replay || l.past.scripts || l.past.config != "" ||
		l.past.query.All || l.past.query.Paths != nil
}

// source returns the runs in which to look for points.
func (l *labeller) source(cmd *cobra.Command, sc scope.Scope, reader *trace.Reader) (label.Source, error) {
	if !l.replaying() || l.review || l.examples {
		return label.Traced(reader), nil
	}
	if l.query.Rule != "" {
		l.past.rules = []string{l.query.Rule}
	}
	plan, err := l.past.plan(sc)
	if err != nil {
		return nil, err
	}
	if l.stream, err = l.past.stream(cmd, sc); err != nil {
		return nil, err
	}
	var runs []label.Run
	err = l.past.withScripts(cmd, plan, replay.Options{Scope: sc}, func(options replay.Options) {
		runs = replay.Runs(plan, l.stream, options)
	})
	return label.Replayed(runs), err
}

// addSetting looks up the points' prompts and results. Those of the trace do without
// if the project has no transcripts.
func (l *labeller) addSetting(sc scope.Scope, points []*label.Point) {
	if l.stream == nil {
		query := past.Query{Since: points[0].Time}
		l.stream, _ = past.Open(host.TranscriptsFor(host.Default()), sc, query)
	}
	label.AddSetting(points, l.stream, sc.Home)
}

func (l *labeller) run(cmd *cobra.Command, args []string) error {
	orders, err := label.ParseOrders(args)
	if err != nil {
		return misuse{err}
	}
	sc := l.scope()
	store, err := label.Load(sc.State)
	if err != nil {
		return err
	}
	reader, err := trace.Open(sc.State)
	if err != nil {
		return err
	}
	defer reader.Close()
	runs, err := l.source(cmd, sc, reader)
	if err != nil {
		return err
	}
	var points []*label.Point
	switch {
	case len(orders) > 0:
		points, err = store.Apply(runs, orders)
	case l.review || l.examples:
		points = store.Labelled(l.query)
	default:
		points, err = store.Unlabelled(runs, l.query)
	}
	if err != nil {
		return err
	}
	printWarnings(cmd.ErrOrStderr(), append(reader.Warnings(), store.Warnings()...))
	if l.examples {
		return l.printExamples(cmd, label.Examples(points, sc))
	}
	if len(points) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), l.nothing(sc, reader))
	} else if len(orders) == 0 {
		l.addSetting(sc, points)
	}
	interactive := term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
	switch {
	case l.json:
		return label.WriteJSON(cmd.OutOrStdout(), "points", points)
	case len(points) == 0:
		return nil
	case len(orders) == 0 && !l.list && interactive:
		return walkOnTerminal(store, points)
	}
	return printPoints(cmd, points)
}

func (l *labeller) nothing(sc scope.Scope, reader *trace.Reader) string {
	where := text.Line(sc.Show(sc.State))
	if l.replaying() && !l.review {
		where = "these transcripts"
	}
	if l.query.Rule != "" || l.query.Session != "" {
		where += " for that rule or session"
	}
	switch {
	case l.review:
		return "Nothing is labelled in " + where + ". Run 'hookmux label' to begin."
	case reader.Empty() && !l.replaying():
		return noTrace(sc) + " With --replay, label takes the fires of past sessions."
	case l.query.Sample > 0:
		return "This sample has no unlabelled points in " + where +
			". Draw a larger one, or see the rates with 'hookmux stats'."
	}
	return "No unlabelled fires in " + where +
		". Look for misses with --sample 20, or see the rates with 'hookmux stats'."
}

func (l *labeller) printExamples(cmd *cobra.Command, examples []label.Example) error {
	if len(examples) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(),
			"No point is labelled false-positive, parser-fix or miss. Run 'hookmux label' to judge some.")
	}
	if l.json {
		return label.WriteJSON(cmd.OutOrStdout(), "examples", examples)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), label.Snippet(examples))
	return err
}

func printPoints(cmd *cobra.Command, points []*label.Point) error {
	table := page.Table{Columns: page.Columns("id", "time", "verdict", "rule", "event")}
	const width = 80
	hasSetting := slices.ContainsFunc(points, func(p *label.Point) bool { return p.Prompt+p.Result != "" })
	if hasSetting {
		table.Columns = append(table.Columns, page.Columns("prompt", "result")...)
	}
	for _, p := range points {
		when := p.Time.Local().Format("01-02 15:04:05")
		row := []string{p.ID, when, cmp.Or(string(p.Verdict), "-"), p.What(), p.Brief()}
		if hasSetting {
			row = append(row, text.Head(p.Prompt, width), text.Head(p.Ending(), width))
		}
		table.Add(row...)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), table.Text())
	return err
}

// walkOnTerminal reads single keys, and leaves the terminal as it was.
func walkOnTerminal(store *label.Store, points []*label.Point) error {
	fd := int(os.Stdin.Fd())
	before, err := term.MakeRaw(fd)
	if err != nil {
		return err
	}
	// A Terminal writes each newline as a raw screen needs it.
	labelled, err := store.Walk(points, os.Stdin, term.NewTerminal(os.Stdout, ""))
	if err = errors.Join(err, term.Restore(fd, before)); err != nil {
		return err
	}
	fmt.Printf("\nLabelled %d of %d. 'hookmux stats' has the rates, and 'hookmux label --review' corrects a label.\n",
		labelled, len(points))
	return nil
}
