package main

import (
	"github.com/spf13/cobra"

	"hookmux/internal/verb/install"
)

func migrateCommand() *cobra.Command {
	var flags wiring
	cmd := flags.command(install.Migrate, &cobra.Command{
		Use:   "migrate",
		Short: "Move existing command hooks into hookmux, unchanged",
		Long: `Move the command hooks of the host's settings into the scripts of hookmux.yaml, and
register hookmux in their place. A hook that cannot be carried over exactly stays
where it is, with the reason. No rule is turned on, and no script file is touched.
"hookmux uninstall" puts everything back.`,
		Example: "  hookmux migrate --dry-run\n  hookmux migrate --except notify --only-used",
	})
	flags.bindRegistration(cmd)
	cmd.Flags().StringSliceVar(&flags.Only, "only", nil,
		"move only the hook with this `ID`, as --dry-run shows it")
	cmd.Flags().StringSliceVar(&flags.Except, "except", nil,
		"leave the hook with this `ID` where it is")
	return cmd
}
