package main

import (
	"time"

	"github.com/spf13/cobra"

	"hookmux/internal/host"
	"hookmux/internal/verb/doctor"
	"hookmux/internal/verb/install"
)

func doctorCommand() *cobra.Command {
	var flags common
	var hostName string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find hooks that are miswired or fail in silence",
		Long: `Check the settings files, the hooks that they name and the rules, run the registered
hookmux on a probe, and show when each event last fired. No other hook is run, and
nothing need be installed. The exit status is 1 if there is a problem.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			h, _ := host.Named(hostName)
			installer := doctor.Installer{Review: install.ReviewFile, Lacking: install.LackingRules}
			report := doctor.Examine(cmd.Context(), h, flags.scope(), installer)
			if !flags.json {
				report.Print(cmd.OutOrStdout(), time.Now())
			} else if err := printJSON(cmd.OutOrStdout(), report); err != nil {
				return err
			}
			if report.Problems() > 0 {
				return errFound
			}
			return nil
		},
	}
	flags.bind(cmd)
	bindHost(cmd, &hostName)
	return cmd
}
