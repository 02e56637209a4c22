package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/scope"
	"hookmux/internal/verb/allow"
)

func allowCommand() *cobra.Command {
	var f allowFlags
	cmd := &cobra.Command{
		Use:   "allow [ID]",
		Short: "Let the last refused call through, once",
		Long: `Show the last refused call, or the one with the ID, and let it through once.

Inside a session, type it with a ! in front. The agent cannot run it. The call then
gets no decision from hookmux, so the agent's own permissions apply.

After failing tests have blocked a stop, it accepts those failures until they change.`,
		Example: "  hookmux allow\n  hookmux allow 3fa9c1\n" +
			"  hookmux allow --always\n  hookmux allow --list",
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	cmd.Flags().BoolVar(&f.list, "list", false, "show the last day's refused calls, and allow none")
	cmd.Flags().BoolVar(&f.always, "always", false,
		"write a narrow exception for the call to your own rule file")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	return cmd
}

type allowFlags struct {
	common
	list, always bool
}

func (f *allowFlags) run(cmd *cobra.Command, args []string) error {
	out := cmd.OutOrStdout()
	project := f.scope()
	if f.list && (f.always || len(args) > 0) {
		return misuse{errors.New("--list allows nothing; give it alone")}
	}
	if f.list {
		return f.printList(out, project)
	}
	id := ""
	if len(args) > 0 {
		id = args[0]
	}
	call, err := allow.Find(project, id, time.Now())
	if err != nil {
		return err
	}
	summary := call.Summary()
	if !f.json {
		fmt.Fprint(out, summary.Text(project.Show))
	}
	isStop := call.Records[0].Failing != nil
	if f.always && !isStop {
		return f.allowAlways(out, call, summary)
	}
	if err := call.Once(); err != nil {
		return err
	}
	if f.json {
		return printJSON(out, summary)
	}
	if isStop {
		_, err = fmt.Fprintln(out, "Accepted: these failures block no turn until they change.")
		return err
	}
	const format = "Allowed once, within %.0f minutes. Tell the agent to make the same call again.\n"
	_, err = fmt.Fprintf(out, format, refusal.GrantLifetime.Minutes())
	return err
}

func (f *allowFlags) allowAlways(out io.Writer, call *allow.Call, summary allow.Summary) (err error) {
	summary.Exceptions, err = call.Always()
	switch {
	case err != nil:
	case f.json:
		err = printJSON(out, summary)
	default:
		_, err = fmt.Fprint(out, allow.Written(summary.Exceptions))
	}
	return err
}

func (f *allowFlags) printList(out io.Writer, project scope.Scope) error {
	list, err := allow.List(project, time.Now())
	switch {
	case err != nil:
	case f.json:
		err = printJSON(out, list)
	case len(list) == 0:
		_, err = fmt.Fprintln(out, "No call was refused in this project in the last day.")
	default:
		_, err = fmt.Fprint(out, allow.Table(list))
	}
	return err
}
