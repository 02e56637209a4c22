package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hookmux/config"
	"hookmux/internal/report/page"
	"hookmux/internal/rules/rule"
	"hookmux/internal/verb/rules"
)

func rulesCommand() *cobra.Command {
	var flags common
	cmd := &cobra.Command{
		Use:   "rules [ID]",
		Short: "List your rules and the built-in ones, or print one to copy",
		Long: `List your rules and the built-in ones, or print one as YAML.

A copy that keeps a built-in's id takes the built-in's place.`,
		Example:   "  hookmux rules\n  hookmux rules force-push",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: config.BuiltinIDs(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return printRule(cmd.OutOrStdout(), flags, args[0])
			}
			return listRules(cmd.OutOrStdout(), flags)
		},
	}
	flags.bind(cmd)
	return cmd
}

func printRule(w io.Writer, flags common, id string) error {
	files, err := config.Files(flags.scope())
	if err != nil {
		return err
	}
	yaml, err := rules.YAML(id, files)
	if err != nil {
		return err
	}
	if flags.json {
		return printJSON(w, map[string]string{"id": id, "yaml": yaml})
	}
	_, err = io.WriteString(w, yaml)
	return err
}

func listRules(w io.Writer, flags common) error {
	own := page.Section{Title: "Your rules"}
	set, err := config.Read(flags.scope())
	if errors.Is(err, config.ErrNone) {
		set = &rule.Set{}
		own.Notes = []string{"There is " + err.Error() + "."}
	} else if err != nil {
		return err
	}
	entries, err := rules.List(set)
	if err != nil {
		return err
	}
	if flags.json {
		return printJSON(w, entries)
	}
	used := page.Table{Columns: page.Columns("`id", "kind", "mode", "action", "file", "~why")}
	unused := page.Table{Columns: page.Columns("`id", "kind", "action", "~why")}
	for _, e := range entries {
		if e.Mode == rules.Unused {
			unused.Add(e.ID, e.Kind, e.Action, e.Why)
			continue
		}
		if e.Builtin {
			e.Kind = "built-in " + e.Kind
		}
		if e.Locked {
			e.Mode += ", locked"
		}
		used.Add(e.ID, e.Kind, e.Mode, e.Action, e.File, e.Why)
	}
	for _, o := range set.Overrides {
		own.Notes = append(own.Notes, "Override: "+o.String()+".")
	}
	own.Notes = append(own.Notes, set.Ignored...)
	own.Tables = []page.Table{used}
	list := page.Page{
		Title:    "Rules",
		Notes:    []string{"`use: [ID]` switches a built-in on. `hookmux rules ID` prints a rule to copy."},
		Sections: []page.Section{own, {Title: "Built in, and not in use", Tables: []page.Table{unused}}},
	}
	_, err = fmt.Fprint(w, list.Text())
	return err
}
