package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hookmux/config"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/script"
	"hookmux/internal/sys/process"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/test"
	"hookmux/internal/verb/verify"
)

type verifyOptions struct {
	common
	host              likelyHost
	only, transcripts []string
	live              bool
	cases             uint16
	seed              uint64
	time              time.Duration
}

func verifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := &cobra.Command{
		Use:   "verify [PAYLOAD-FILE...]",
		Short: "Look for differences between a rule and the script it replaces",
		Long: `Verify gives the same events to a script and to the rules that have it under
"replaces", and compares their verdicts. It checks a script's "when" in the same
way. The events are cases that it makes up from both sides' patterns, the
examples, any payload files and transcripts that you name, and the real calls in
the trace. Wherever hookmux would skip a script as silent, verify runs it to see.
Scripts run in a scratch copy of the project. No command inside an event is run.`,
		Example: `  hookmux verify
  hookmux verify --rule use-uv --transcripts ~/.claude/projects/-home-me-orders
  hookmux verify --live`,
		RunE: o.run,
	}
	o.bind(cmd)
	o.host.bind(cmd)
	cmd.Flags().StringSliceVar(&o.only, "rule", nil, "verify only the rule or script `ID`")
	cmd.Flags().StringArrayVar(&o.transcripts, "transcripts", nil,
		"also compare on the transcripts at `PATH`, a file or a folder")
	cmd.Flags().BoolVar(&o.live, "live", false,
		"compare only the real calls in the trace, and run no script")
	cmd.Flags().Uint16Var(&o.cases, "cases", 600, "make up at most `N` cases for each script")
	cmd.Flags().DurationVar(&o.time, "time", time.Minute,
		"give the made cases of all scripts together at most this `DURATION`")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "the same `SEED` makes up the same cases")
	return cmd
}

func (o *verifyOptions) run(cmd *cobra.Command, files []string) error {
	if o.live && len(files)+len(o.transcripts) > 0 {
		return misuse{errors.New("--live runs no script, so it takes no payload files or transcripts")}
	}
	if o.time <= 0 {
		return misuse{errors.New("--time must be above 0, as in 30s; --cases 0 makes no cases")}
	}
	sc := o.scope()
	set, err := config.Read(sc)
	if err != nil {
		return err
	}
	check, err := verify.New(sc, set, o.host.choose(sc), o.only)
	if err != nil {
		return misuse{err}
	}
	printWarnings(cmd.ErrOrStderr(), test.Warnings(set, time.Now()))
	err = o.compare(cmd, sc, check, files)
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return err
	}
	report := check.Report()
	ran := func(s *verify.Skips) bool { return s.Events > 0 }
	if len(report.Proofs) == 0 && !slices.ContainsFunc(report.Skips, ran) && !interrupted {
		const format = "Nothing to verify in %s. Give a rule `replaces: SCRIPT_ID`, or a script a `when`.\n"
		fmt.Fprintf(cmd.ErrOrStderr(), format, text.Line(sc.Show(sc.RuleFile(false))))
	}
	if o.json {
		err = printJSON(cmd.OutOrStdout(), report)
	} else {
		err = report.Print(cmd.OutOrStdout())
	}
	switch {
	case err != nil:
		return err
	case interrupted:
		return errors.New("interrupted, so the report covers only the events up to then")
	case report.Disagreements > 0:
		return errFound
	}
	return nil
}

func (o *verifyOptions) compare(cmd *cobra.Command, sc scope.Scope, check *verify.Check, files []string) error {
	if check.Empty() {
		return nil
	}
	warnings, err := check.ReadTrace()
	printWarnings(cmd.ErrOrStderr(), warnings)
	if err != nil || o.live {
		return err
	}
	terminal := term.IsTerminal(int(os.Stderr.Fd()))
	meter := verify.NewMeter(cmd.ErrOrStderr(), terminal)
	defer meter.Close()
	from := verify.Sources{Cases: int(o.cases), Seed: o.seed, Time: o.time, Progress: meter.Show}
	from.Warn = func(notes []string) { printWarnings(cmd.ErrOrStderr(), notes) }
	likeliest := o.host.choose(sc)[0]
	if from.Payloads, err = script.ReadPayloads(likeliest, files); err != nil {
		return err
	}
	if o.transcripts != nil {
		format := host.TranscriptsFor(likeliest)
		from.Transcripts, err = past.Open(format, sc, past.Query{Paths: o.transcripts})
		if err != nil {
			return err
		}
		if terminal {
			from.Transcripts.Progress = past.Meter(os.Stderr, from.Transcripts.Bytes)
		}
	}
	if ids := check.Scripts(); ids != nil {
		announceScripts(cmd, ids)
	}
	ctx, stop := process.Interruptible(cmd.Context())
	defer stop()
	if err := check.Feed(ctx, from); err != nil {
		return err
	}
	if from.Transcripts != nil && from.Transcripts.Summary.Unreadable > 0 {
		count := text.Count(from.Transcripts.Summary.Unreadable)
		from.Warn([]string{"unreadable transcript lines left out: " + count})
	}
	return nil
}
