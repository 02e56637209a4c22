package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/process"
	"hookmux/internal/text"
	"hookmux/internal/verb/bench"
)

type benchOptions struct {
	common
	bench.Options
	host likelyHost
	runs int
}

func benchCommand() *cobra.Command {
	var o benchOptions
	cmd := &cobra.Command{
		Use:   "bench [PAYLOAD-FILE...]",
		Short: "Measure what hookmux saves on each call",
		Long: `Bench times your hooks as they were before migration against what the host
starts now, on a few harmless calls or on the payloads that you name. All of it
runs in a scratch copy of the project. It runs your PreToolUse scripts; on any other
event it runs nothing of yours unless you name that event.`,
		Example: `  hookmux bench
  hookmux bench --runs 50 --event PostToolUse,Stop`,
		RunE: o.run,
	}
	o.bind(cmd)
	o.host.bind(cmd)
	cmd.Flags().IntVarP(&o.runs, "runs", "n", 20, "time each call `N` times on each side")
	cmd.Flags().StringSliceVar(&o.Events, "event", nil,
		"also run the scripts and commands of the event `NAME`")
	return cmd
}

func (o *benchOptions) check() error {
	if o.runs < 1 {
		return misuse{errors.New("--runs must be at least 1")}
	}
	for _, name := range o.Events {
		if _, known := event.Lookup(name); !known {
			return misuse{errors.New("bad --event" + eventHint(name))}
		}
	}
	return nil
}

func (o *benchOptions) plan(ctx context.Context, files []string) (*bench.Plan, error) {
	o.Host = o.host.choose(o.scope())[0]
	sc := o.Host.Settings().Nearest(o.scope())
	set, err := config.Read(sc)
	if errors.Is(err, config.ErrNone) {
		set = &rule.Set{}
	} else if err != nil {
		return nil, err
	}
	if o.Payloads, err = script.ReadPayloads(o.Host, files); err != nil {
		return nil, err
	}
	if o.Program, err = paths.Executable(); err != nil {
		return nil, err
	}
	return bench.NewPlan(ctx, sc, set, o.Options)
}

func (o *benchOptions) run(cmd *cobra.Command, files []string) error {
	if err := o.check(); err != nil {
		return err
	}
	ctx, stop := process.Interruptible(cmd.Context())
	defer stop()
	plan, err := o.plan(ctx, files)
	if err != nil {
		return err
	}
	defer plan.Close()
	if names := plan.Starts(); names != nil {
		const format = "Running these scripts many times, in a scratch copy of the project: %s.\n\n"
		fmt.Fprintf(cmd.ErrOrStderr(), format, text.Line(strings.Join(names, ", ")))
	}
	report, err := plan.Run(ctx, o.runs)
	switch {
	case err != nil:
		return err
	case o.json:
		return printJSON(cmd.OutOrStdout(), report)
	}
	return report.Print(cmd.OutOrStdout())
}
