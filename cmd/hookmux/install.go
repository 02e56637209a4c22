package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hookmux/internal/text"
	"hookmux/internal/verb/install"
)

func installCommand() *cobra.Command {
	var flags wiring
	cmd := flags.command(install.Install, &cobra.Command{
		Use:   "install",
		Short: "Register hookmux with an agent, and write starter rules",
		Long: `Register hookmux in the host's settings for every event where that is safe, and
write a starter hookmux.yaml if there is no rule file. Only hookmux's own entries
change, and a second run changes nothing. To a rule file that exists, --starter adds
the starter's built-ins of which it says nothing.`,
		Example: "  hookmux install --dry-run\n  hookmux install --starter\n" +
			"  hookmux install --local --only-used\n  hookmux install --host codex",
	})
	flags.bindRegistration(cmd)
	cmd.Flags().BoolVar(&flags.Starter, "starter", false,
		"add the starter's built-ins that the rule file lacks")
	cmd.Flags().BoolVar(&flags.Skill, "skill", false,
		"add a skill that teaches the agent to turn scripts into rules")
	return cmd
}

// wiring holds the flags of the verbs that edit a settings file.
type wiring struct {
	common
	install.Options
	dryRun, fallback bool
}

// command makes cmd a verb that applies a plan, or shows it.
func (w *wiring) command(plan install.Planner, cmd *cobra.Command) *cobra.Command {
	w.bind(cmd)
	bindHost(cmd, &w.Host)
	cmd.Flags().BoolVar(&w.Local, "local", false,
		"use Claude Code's local settings, which are not shared")
	cmd.Flags().BoolVar(&w.dryRun, "dry-run", false, "show a diff and write nothing")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if w.user && w.Local {
			return misuse{errors.New("--user and --local name different files; choose one")}
		}
		if cmd.Flags().Changed("fallback") {
			w.Fallback = &w.fallback
		}
		p, err := w.run(cmd.Context(), plan)
		if err != nil {
			return err
		}
		if w.json {
			return printJSON(cmd.OutOrStdout(), p)
		}
		p.Print(cmd.OutOrStdout())
		for _, warning := range p.Warnings {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", text.Line(warning))
		}
		return nil
	}
	return cmd
}

func (w *wiring) run(ctx context.Context, plan install.Planner) (*install.Plan, error) {
	if w.dryRun {
		return plan(w.scope(), w.Options)
	}
	return install.Run(ctx, plan, w.scope(), w.Options)
}

func (w *wiring) bindRegistration(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&w.OnlyUsed, "only-used", false,
		"register only the events and tools that the rules need")
	cmd.Flags().BoolVar(&w.FailOpen, "fail-open", false,
		"let tool calls pass when the binary is missing")
	cmd.Flags().BoolVar(&w.fallback, "fallback", false,
		"keep the scripts running where hookmux is missing, until --fallback=false")
}
