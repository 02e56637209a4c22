package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/text"
)

func trustCommand() *cobra.Command {
	var flags common
	var dryRun, revoke bool
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "Let the plugin run this project's scripts, checks and approvals",
		Long: `Approve the project's rule files, with all that they extend, as they are now. Until
then, and again after any change, the plugin keeps to their refusals and messages.
A hookmux that the project's own settings start needs no approval.`,
		Example: "  hookmux trust --dry-run\n  hookmux trust",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sc, out := flags.scope(), cmd.OutOrStdout()
			if revoke {
				if err := config.Revoke(sc); err != nil {
					return err
				}
				fmt.Fprintln(out, "The rule files of", text.Line(sc.Root), "are not approved.")
				return nil
			}
			set, digest, err := config.Review(sc)
			if err != nil {
				return err
			}
			if !dryRun {
				if err := digest.Approve(sc); err != nil {
					return fmt.Errorf("cannot record the approval: %w", err)
				}
			}
			for _, power := range config.Restrain(set) {
				fmt.Fprintln(out, text.Line(power.ID+" "+power.Does))
			}
			verdict := "are not approved."
			if digest.Approved(sc) {
				verdict = "are approved, until one changes."
			}
			fmt.Fprintln(out, "The rule files of", text.Line(sc.Root), verdict)
			return nil
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "list what needs approval, and approve nothing")
	cmd.Flags().BoolVar(&revoke, "revoke", false, "take the approval back")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "revoke")
	return cmd
}
