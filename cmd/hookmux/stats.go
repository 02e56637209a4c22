package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/host/past"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/stats"
)

func statsCommand() *cobra.Command {
	var f statsFlags
	cmd := &cobra.Command{
		Use:   "stats [FILE...]",
		Short: "Sum up the trace: rates, errors, latency, stops, drains and skills",
		Long: "Sums up the traces of this project's rules and of your own or, with files, what\n" +
			"several people printed with 'hookmux trace --json'. No line counts twice.\n" +
			"The file - is standard input.",
		Example: `  hookmux stats
  hookmux stats --rule force-push --since 30d
  hookmux stats exports/*.jsonl --html team.html`,
		RunE: f.run,
	}
	f.bind(cmd)
	f.scopes.bind(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.rule, "rule", "", "leave out every rule but `ID`")
	flags.StringVar(&f.host, "host", "", "count only the runs under the host `NAME`")
	flags.StringVar(&f.since, "since", "",
		"count from the day, in UTC, of `WHEN`: a date (2026-11-30), or a time ago (7d, 4w)")
	return cmd
}

type statsFlags struct {
	pageFlags
	scopes            bothScopes
	rule, host, since string
}

func (f *statsFlags) run(cmd *cobra.Command, files []string) error {
	since, err := past.ParseSince(f.since, time.Now().UTC())
	if err := errors.Join(err, f.conflict(), checkHostFilter(f.host)); err != nil {
		return misuse{err}
	}
	sc := f.scope()
	query := stats.Query{Since: since, Host: f.host}
	set, warnings := presentRules(sc)
	var report *stats.Report
	if len(files) > 0 {
		report, err = stats.Merge(sc, set, query, files, cmd.InOrStdin())
	} else {
		report, err = stats.Read(sc, set, query)
	}
	if err != nil {
		return err
	}
	report.Warnings = append(report.Warnings, warnings...)
	if user, wanted := f.scopes.beside(sc); wanted && len(files) == 0 {
		if report.User, err = usersStats(user, query); err != nil {
			return err
		}
	}
	switch {
	case report.Empty() && report.User == nil:
		printWarnings(cmd.ErrOrStderr(), report.Warnings)
		fmt.Fprintln(cmd.ErrOrStderr(), f.noRuns(sc, since, len(files) > 0))
		return printPage(cmd, &f.pageFlags, report, nil)
	case f.rule != "" && !report.Only(f.rule):
		return misuse{fmt.Errorf("no rule %q is in the trace or in force; 'hookmux stats' lists them", f.rule)}
	}
	return printPage(cmd, &f.pageFlags, report, report.View())
}

// usersStats returns nil if the user's rules have never run.
func usersStats(user scope.Scope, query stats.Query) (report *stats.Report, err error) {
	set, warnings := presentRules(user)
	own, err := stats.Read(user, set, query)
	if err == nil && !own.Empty() {
		own.Warnings = append(own.Warnings, warnings...)
		report = own
	}
	return report, err
}

// noRuns says where stats looked, and what to try.
func (f *statsFlags) noRuns(sc scope.Scope, since time.Time, inFiles bool) string {
	where := text.Line(sc.Show(sc.State))
	if inFiles {
		where = "these files"
	}
	switch {
	case f.since != "":
		const format = "No runs since %s are traced in %s. Try an earlier day, or no --since."
		return fmt.Sprintf(format, since.Format(time.DateOnly), where)
	case f.host != "":
		return fmt.Sprintf("No runs under %s are traced in %s. Try it without --host.", f.host, where)
	case inFiles:
		return "No runs are traced in these files."
	}
	return noTrace(sc)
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
	const warning = "the rules have an error, so those that never ran are not listed; 'hookmux test' shows it"
	return &rule.Set{}, []string{warning}
}
