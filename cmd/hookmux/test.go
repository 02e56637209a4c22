package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/test"
)

type testResult struct {
	OK     bool     `json:"ok"`
	Errors []string `json:"errors"`
	test.Report
	Warnings []string `json:"warnings"`
}

func testCommand() *cobra.Command {
	var flags common
	cmd := &cobra.Command{
		Use:   "test [FILE...]",
		Short: "Validate the rules, and run their examples",
		Long: `Validate the rules, and run their examples. No action is run.

It exits 1 if a file is invalid or an example fails. Warnings do not fail it.
Files that are named are each tested on their own.`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			result := runTest(flags, paths)
			if !flags.json {
				result.print(cmd.OutOrStdout(), cmd.ErrOrStderr())
			} else if err := printJSON(cmd.OutOrStdout(), result); err != nil {
				return err
			}
			if !result.OK {
				return errFound
			}
			return nil
		},
	}
	flags.bind(cmd)
	return cmd
}

func runTest(flags common, paths []string) *testResult {
	result := &testResult{
		Errors: []string{}, Report: test.Report{Failures: []test.Failure{}}, Warnings: []string{},
	}
	sc := flags.scope()
	for _, path := range paths {
		set, err := config.ReadFile(path)
		result.add(sc, set, err)
	}
	if len(paths) == 0 {
		set, err := config.Read(sc)
		if result.add(sc, set, err); err == nil {
			result.Warnings = append(result.Warnings, test.Misplaced(set, sc.Root)...)
			result.Warnings = append(result.Warnings, unregistered(set, sc)...)
		}
	}
	result.OK = len(result.Errors)+len(result.Failures) == 0
	return result
}

// unregistered warns of what the rules miss under each host that runs them, or else under
// the default.
func unregistered(set *rule.Set, sc scope.Scope) (warnings []string) {
	hosts := register.Hosts(sc)
	if len(hosts) == 0 {
		hosts = append(hosts, host.Default())
	}
	for _, h := range hosts {
		registration := register.Read(h, sc)
		warnings = append(warnings, test.Unregistered(set, registration.Missing, registration.Fix(sc))...)
	}
	return warnings
}

func (r *testResult) add(sc scope.Scope, set *rule.Set, err error) {
	if err != nil {
		r.Errors = append(r.Errors, strings.Split(err.Error(), "\n")...)
		return
	}
	r.Errors = append(r.Errors, set.Ignored...)
	r.Play(set, time.Now())
	r.Warnings = append(r.Warnings, test.Warnings(set, time.Now())...)
	r.Warnings = append(r.Warnings, test.Unbudgeted(set, sc)...)
}

func (r *testResult) print(stdout, stderr io.Writer) {
	for _, line := range r.Errors {
		fmt.Fprintln(stderr, text.Line(line))
	}
	for _, line := range r.Warnings {
		fmt.Fprintln(stderr, "warning:", text.Line(line))
	}
	for _, f := range r.Failures {
		fmt.Fprintf(stdout, "%s: %s: expected %s, got %s\n    %s\n    %s\n",
			text.Line(f.Position), f.Rule, f.Expected, f.Got, text.Line(f.Call), text.Line(f.Because))
	}
	switch {
	case len(r.Failures) > 0:
		fmt.Fprintf(stdout, "FAIL: %d of %s\n", len(r.Failures), text.Plural(r.Examples, "example"))
	case r.OK:
		fmt.Fprintf(stdout, "ok: %s, %s\n", text.Plural(r.Rules, "rule"),
			text.Plural(r.Examples, "example"))
	}
}
