package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/dispatch"
	"hookmux/internal/host"
)

// hook answers the host. It rejects no argument, since the exit status of a
// flag error would block the event.
func hook(args []string) {
	user := false
	hostName := host.Default().Name()
	event := ""
	for i, arg := range args {
		switch name, named := strings.CutPrefix(arg, "--host="); {
		case arg == "--user":
			user = true
		case named:
			hostName = name
		case i > 0 && args[i-1] == "--host":
			hostName = arg
		case event == "" && !strings.HasPrefix(arg, "-"):
			event = arg
		}
	}
	registration := dispatch.Registration{Host: hostName, Event: event, User: user}
	if slices.Contains(args, "--plugin") {
		registration = dispatch.Registration{Host: host.OfPlugin().Name(), Event: event, Plugin: true}
	}
	dispatch.Hook(os.Stdin, os.Stdout, registration)
}

// hookCommand only documents the verb: run answers it before any command is built.
func hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook [EVENT]",
		Short: "Handle one event; this is what the agent's client runs",
		Long: "Reads one payload from standard input, prints at most one JSON object, and always exits 0.\n" +
			"EVENT is used only when the payload cannot be read.",
		Run: func(_ *cobra.Command, args []string) { hook(args) },
	}
	cmd.Flags().Bool("user", false, "use the user's rules, not the project's")
	cmd.Flags().Bool("plugin", false,
		"leave the event to the project's settings, if they run hookmux on it")
	bindHost(cmd, new(string))
	return cmd
}
