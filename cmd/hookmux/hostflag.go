package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/internal/host"
)

// hostFlag is the value of --host: the name of a host.
type hostFlag struct{ name *string }

func bindHost(cmd *cobra.Command, name *string) {
	*name = host.Default().Name()
	cmd.Flags().Var(hostFlag{name}, "host", "the agent that is meant: "+strings.Join(hostNames(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("host", cobra.FixedCompletions(hostNames(), cobra.ShellCompDirectiveNoFileComp))
}

func hostNames() (names []string) {
	for _, h := range host.All {
		names = append(names, h.Name())
	}
	return names
}

func (f hostFlag) String() string { return *f.name }

func (f hostFlag) Type() string { return "name" }

func (f hostFlag) Set(name string) error {
	if !slices.Contains(hostNames(), name) {
		return errors.New("use one of " + strings.Join(hostNames(), ", "))
	}
	*f.name = name
	return nil
}
