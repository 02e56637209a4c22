package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/host/claude/transcript"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/stats"
)

func statsCommand() *cobra.Command {
	var f statsFlags
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Sum up the trace: rates, errors, latency, stops, drains and skills",
		Example: `  hookmux stats
  hookmux stats --rule force-push --since 30d
  hookmux stats --html stats.html`,
		Args: cobra.NoArgs,
		RunE: f.run,
	}
	f.bind(cmd)
	cmd.Flags().StringVar(&f.rule, "rule", "", "leave out every rule but `ID`")
	cmd.Flags().StringVar(&f.since, "since", "", "count from the day, in UTC, of `WHEN`: a date (2026-11-30), or a time ago (7d, 4w)")
	return cmd
}

type statsFlags struct {
	pageFlags
	rule, since string
}

func (f *statsFlags) run(cmd *cobra.Command, _ []string) error {
	since, err := transcript.ParseSince(f.since, time.Now().UTC())
	if err = errors.Join(err, f.conflict()); err != nil {
		return misuse{err}
	}
	sc := f.scope()
	set, warnings := presentRules(sc)
	report, err := stats.Read(sc, set, since)
	if err != nil {
		return err
	}
	report.Warnings = append(report.Warnings, warnings...)
	switch {
	case report.Runs == 0:
		printWarnings(cmd.ErrOrStderr(), report.Warnings)
		hint := noTrace(sc)
		if f.since != "" {
			hint = fmt.Sprintf("No runs since %s are traced in %s. Try an earlier day, or no --since.", since.Format(time.DateOnly), text.Line(sc.Show(sc.State)))
		}
		fmt.Fprintln(cmd.ErrOrStderr(), hint)
		return printPage(cmd, &f.pageFlags, report, nil)
	case f.rule != "" && !report.Only(f.rule):
		return misuse{fmt.Errorf("no rule %q is in the trace or in force; 'hookmux stats' lists them", f.rule)}
	}
	return printPage(cmd, &f.pageFlags, report, report.Page())
}

// presentRules never fails, since the trace is worth reading without them.
func presentRules(sc scope.Scope) (set *rule.Set, warnings []string) {
	set, err := config.Read(sc)
	switch {
	case err == nil:
		return set, nil
	case errors.Is(err, config.ErrNone):
		return &rule.Set{}, nil
	}
	return &rule.Set{}, []string{"the rules have an error, so those that never ran are not listed; 'hookmux test' shows it"}
}
