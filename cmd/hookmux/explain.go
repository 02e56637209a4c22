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
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
	"hookmux/internal/verb/explain"
)

func explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain [COMMAND | PAYLOAD-FILE]",
		Short: "Show how one call is parsed, and why each rule fires or not",
		Long: `Show how one call is parsed, and why each rule fires or not.

With no argument it reads a payload or a command from stdin. It runs neither the
command nor any action, and changes no state.`,
		Example: "  hookmux explain 'git push -f'\n" +
			"  hookmux explain --tool Read .env\n" +
			`  hookmux explain --tool mcp__db__query '{"sql": "DROP TABLE users"}'` + "\n" +
			"  hookmux explain --on Stop 'It should work now.'\n  hookmux explain payload.json",
		RunE: func(cmd *cobra.Command, args []string) error {
			input, err := f.input(args)
			if err != nil {
				return err
			}
			return f.run(cmd, input)
		},
	}
	f.bind(cmd)
	f.scopes.bind(cmd)
	bindHost(cmd, &f.host)
	cmd.Flags().StringVar(&f.tool, "tool", "",
		"explain a call of the tool `NAME`, given its path, its address or its input as JSON")
	cmd.Flags().BoolVar(&f.all, "all", false, "also say why each rule that does not apply does not")
	cmd.Flags().StringVar(&f.on, "on", event.PreToolUse,
		"the `event` for a command; on a prompt or stop event the text is the prompt or reply")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; put the command to explain in quotes", err)
	})
	return cmd
}

type explainFlags struct {
	common
	scopes         bothScopes
	on, host, tool string
	all            bool
}

func (f *explainFlags) input(args []string) (string, error) {
	switch {
	case len(args) == 1 && args[0] != "-" && f.tool != "":
		return args[0], nil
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

func (f *explainFlags) event(h host.Host, input string) (*event.Event, error) {
	cwd, err := os.Getwd()
	if err == nil && f.tool != "" {
		input, err = explain.Call(h, f.tool, input, f.on, paths.Form(cwd))
	}
	if err != nil {
		return nil, err
	}
	return explain.Read(h, input, f.on, paths.Form(cwd))
}

func (f *explainFlags) run(cmd *cobra.Command, input string) error {
	h, _ := host.Named(f.host)
	e, err := f.event(h, input)
	if err != nil {
		return misuse{err}
	}
	sc := host.Client(h).ForEvent(f.user, e.Cwd)
	set, err := config.Read(sc)
	if errors.Is(err, config.ErrNone) {
		set = &rule.Set{}
		fmt.Fprintln(cmd.ErrOrStderr(), "hookmux:", err)
	} else if err != nil {
		return err
	}
	report := explain.Now(set, e, sc)
	if user, wanted := f.scopes.beside(sc); wanted {
		if own, err := config.Read(user); err == nil {
			report.Join(explain.Now(own, e, user))
		} else if !errors.Is(err, config.ErrNone) {
			fmt.Fprintln(cmd.ErrOrStderr(), "hookmux: your own rules are left out:", err)
		}
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), report)
	}
	return report.Print(cmd.OutOrStdout(), sc.Show, f.all)
}
