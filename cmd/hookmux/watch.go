package main

import (
	"github.com/spf13/cobra"

	"hookmux/internal/script"
)

// watchCommand is how the hook starts a script that has background: true.
func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:                script.WatchVerb,
		Hidden:             true,
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			return script.Watch(args, cmd.InOrStdin())
		},
	}
}
