package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/process"
	"hookmux/internal/sys/scope"
	"hookmux/internal/verb/replay"
)

type replayFlags struct {
	pastFlags
	rules   []string
	config  string
	samples uint16
	scripts bool
}

func replayCommand() *cobra.Command {
	var f replayFlags
	cmd := &cobra.Command{
		Use:   "replay [PATH...]",
		Short: "Count what each rule would have done in past sessions",
		Long: `Replay runs this project's transcripts, or the given files and folders, through
the rules. It changes nothing, and runs no command unless you give --scripts.
Rules in shadow, and those that are off, are replayed too.
'hookmux label --replay' judges the hits.
It reads only Claude Code's transcripts, not those of other agents.`,
		Example: `  hookmux replay
  hookmux replay --all --rule force-push --since 30d
  hookmux replay --scripts --rule no-guessing
  hookmux replay --config draft.yaml --html replay.html`,
		Args: f.check,
		RunE: f.run,
	}
	f.bind(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.rules, "rule", nil,
		"only the rule `ID`, which may be a built-in that is not in use; repeatable")
	flags.StringVar(&f.config, "config", "", "take the rules from `FILE`")
	flags.Uint16Var(&f.samples, "samples", 3, "show the last `N` hits of each rule")
	flags.BoolVar(&f.scripts, "scripts", false, scriptsUsage)
	return cmd
}

func (f *replayFlags) run(cmd *cobra.Command, _ []string) error {
	sc := f.scope()
	plan, err := f.plan(sc)
	if err != nil {
		return err
	}
	stream, err := f.stream(cmd, sc)
	if err != nil {
		return err
	}
	options := replay.Options{Scope: sc, Since: f.query.Since, Samples: int(f.samples)}
	var report *replay.Report
	err = f.withScripts(cmd, plan, options, func(options replay.Options) {
		report = replay.Run(plan, stream, options)
	})
	if err != nil {
		return err
	}
	return printPage(cmd, &f.pageFlags, report, f.framed(stream, sc, report.Page(sc.Show)))
}

const scriptsUsage = "really run the scripts on each past event, in a scratch copy of the project"

// withScripts calls run, with a scratch copy in the options if scripts are to be started.
func (f *replayFlags) withScripts(
	cmd *cobra.Command, plan *replay.Plan, options replay.Options, run func(replay.Options),
) (err error) {
	ids := plan.ScriptIDs()
	if !f.scripts || ids == nil {
		if f.scripts {
			printWarnings(cmd.ErrOrStderr(), []string{"--scripts has no script to run"})
		}
		run(options)
		return nil
	}
	announceScripts(cmd, ids)
	ctx, stop := process.Interruptible(cmd.Context())
	defer stop()
	if options.Scripts, err = replay.NewScripts(ctx, plan, options.Scope); err != nil {
		return err
	}
	defer options.Scripts.Close()
	printWarnings(cmd.ErrOrStderr(), options.Scripts.Notes())
	run(options)
	return ctx.Err()
}

func announceScripts(cmd *cobra.Command, ids []string) {
	fmt.Fprintf(cmd.ErrOrStderr(), "Running these scripts, with any side effects they have: %s.\n"+
		"They run in a scratch copy of the project. No command inside an event is run.\n\n",
		strings.Join(ids, ", "))
}

func (f *replayFlags) plan(sc scope.Scope) (*replay.Plan, error) {
	set, err := f.read(sc)
	if err != nil {
		return nil, err
	}
	builtins := replay.Library{IDs: config.BuiltinIDs(), Load: func(id string) (*rule.Set, error) {
		file, _ := config.Builtin(id)
		return config.Compile(file)
	}}
	plan, err := replay.NewPlan(set, f.rules, builtins)
	if errors.As(err, new(*replay.UnknownRule)) {
		return nil, misuse{err}
	}
	return plan, err
}

func (f *replayFlags) read(sc scope.Scope) (*rule.Set, error) {
	if f.config != "" {
		if !disk.Exists(f.config) {
			return nil, fmt.Errorf("%s does not exist; --config takes a rule file", f.config)
		}
		return config.ReadFile(f.config)
	}
	set, err := config.Read(sc)
	switch {
	case !errors.Is(err, config.ErrNone):
		return set, err
	case len(f.rules) > 0:
		return &rule.Set{}, nil
	}
	return nil, fmt.Errorf("%w; or try a built-in with --rule ID, or a draft with --config FILE", err)
}
