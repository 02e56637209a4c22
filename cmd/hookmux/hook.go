package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/dispatch"
)

// hook answers the host. It rejects no argument, since the exit status of a
// flag error would block the event.
func hook(args []string) {
	user, event := false, ""
	for _, arg := range args {
		if arg == "--user" {
			user = true
		} else if event == "" && !strings.HasPrefix(arg, "-") {
			event = arg
		}
	}
	dispatch.Hook(os.Stdin, os.Stdout, user, event)
}

// hookCommand only documents the verb: run answers it before any command is built.
func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook [EVENT]",
		Short: "Handle one event; this is what Claude Code runs",
		Long: "Reads one payload from standard input, prints at most one JSON object, and always exits 0.\n" +
			"EVENT is used only when the payload cannot be read.",
		Run: func(_ *cobra.Command, args []string) { hook(args) },
	}
	cmd.Flags().Bool("user", false, "use the user's rules, not the project's")
	return cmd
}
