package main

import (
	"github.com/spf13/cobra"

	"hookmux/internal/verb/install"
)

func uninstallCommand() *cobra.Command {
	var flags wiring
	return flags.command(install.Uninstall, &cobra.Command{
		Use:   "uninstall",
		Short: "Take hookmux out of the settings, and put its scripts back",
		Long: `Remove hookmux's entries from the host's settings and move the rule file's scripts
back there. A file that nothing else has changed is restored byte for byte. Rules
that you wrote, the trace and the backups stay.`,
	})
}
