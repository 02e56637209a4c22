package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
	"hookmux/internal/verb/explain"
)

func explainCommand() *cobra.Command {
	var flags common
	var on, hostName string
	cmd := &cobra.Command{
		Use:   "explain [COMMAND | PAYLOAD-FILE]",
		Short: "Show how one call is parsed, and why each rule fires or not",
		Long: `Show how one call is parsed, and why each rule fires or not.

With no argument it reads a payload or a command from stdin. It runs neither the
command nor any action, and changes no state.`,
		Example: "  hookmux explain 'git push -f'\n" +
			"  hookmux explain --on Stop 'It should work now.'\n  hookmux explain payload.json",
		RunE: func(cmd *cobra.Command, args []string) error {
			input, err := explainInput(args)
			if err != nil {
				return err
			}
			return runExplain(cmd, flags, hostName, input, on)
		},
	}
	flags.bind(cmd)
	bindHost(cmd, &hostName)
	cmd.Flags().StringVar(&on, "on", event.PreToolUse,
		"the `event` for a command; on a prompt or stop event the text is the prompt or reply")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put the command to explain in quotes", err)
	})
	return cmd
}

func explainInput(args []string) (string, error) {
	switch {
	case len(args) > 1:
		for i := range args {
			args[i] = text.Quote(args[i])
		}
		return strings.Join(args, " "), nil
	case len(args) == 1 && args[0] != "-":
		return explain.Argument(args[0])
	case len(args) == 0 && term.IsTerminal(int(os.Stdin.Fd())):
		return "", misuse{errors.New("give a command, a payload file, or a payload on stdin")}
	}
	input, err := io.ReadAll(io.LimitReader(os.Stdin, event.MaxPayload+1))
	return string(input), err
}

func runExplain(cmd *cobra.Command, flags common, hostName, input, on string) error {
	cwd, err := os.Getwd()
	if err != nil {
		return err
	}
	h, _ := host.Named(hostName)
	e, err := explain.Read(h, input, on, cwd)
	if err != nil {
		return misuse{err}
	}
	sc := host.Client(h).ForEvent(flags.user, e.Cwd)
	set, err := config.Read(sc)
	if errors.Is(err, config.ErrNone) {
		set = &rule.Set{}
		fmt.Fprintln(cmd.ErrOrStderr(), "hookmux:", err)
	} else if err != nil {
		return err
	}
	report := explain.Now(set, e, sc)
	if flags.json {
		return printJSON(cmd.OutOrStdout(), report)
	}
	return report.Print(cmd.OutOrStdout(), sc.Show)
}
