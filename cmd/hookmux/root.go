package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/goccy/go-json"
	"github.com/spf13/cobra"

	"hookmux/internal/host"
	"hookmux/internal/sys/scope"
)

// errFound ends a verb that has already reported what it found.
var errFound = errors.New("found something")

// misuse marks an error in how a verb was called.
type misuse struct{ error }

// run returns the exit status: 0 if all is well, 1 for a finding or a failure, 2 for misuse.
func run(args []string) int {
	if at, isHook := findHook(args); isHook {
		hook(slices.Delete(args, at, at+1))
		return 0
	}
	root := rootCommand()
	root.SetArgs(args)
	// Cobra checks flags and arguments first, so an error before this point is misuse.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }

	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFound):
		return 1
	case !started || errors.As(err, &misuse{}):
		fmt.Fprintf(os.Stderr, "hookmux: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return 2
	}
	fmt.Fprintf(os.Stderr, "hookmux: %v\n", err)
	return 1
}

// findHook reports whether the verb is hook, and where it stands among its flags.
func findHook(args []string) (at int, isHook bool) {
	for at < len(args) && strings.HasPrefix(args[at], "-") {
		if args[at] == "--host" {
			at++
		}
		at++
	}
	wantsHelp := slices.Contains(args, "--help") || slices.Contains(args, "-h")
	return at, at < len(args) && args[at] == "hook" && !wantsHelp
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "hookmux",
		Short:         "One fast process for every hook of your coding agents",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	bindVersion(root)
	group(root, "setup", "Set up:",
		installCommand(), uninstallCommand(), doctorCommand(), trustCommand(),
		hookCommand(), versionCommand())
	group(root, "refusal", "Get past a refusal:", allowCommand())
	group(root, "rules", "Write rules:",
		testCommand(), explainCommand(), rulesCommand(), schemaCommand())
	group(root, "migration", "Take over scripts:", migrateCommand(), verifyCommand(), benchCommand())
	group(root, "evidence", "Read the evidence:",
		traceCommand(), statsCommand(), labelCommand(), replayCommand(), auditCommand())
	root.AddCommand(watchCommand())
	return root
}

func group(root *cobra.Command, id, title string, verbs ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, verb := range verbs {
		verb.GroupID = id
	}
	root.AddCommand(verbs...)
}

// common holds the flags that most verbs share.
type common struct{ user, json bool }

func (c *common) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&c.user, "user", false, "act on the user's rules, not the project's")
	cmd.Flags().BoolVar(&c.json, "json", false, "print JSON")
}

// scope finds the rules for a verb. It is run by hand, so no host has started it: only
// the default one, whose agent may run the verb, can have said where the project is.
func (c *common) scope() scope.Scope { return host.Client(host.Default()).Find(c.user, ".") }

func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
