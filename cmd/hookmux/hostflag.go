package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/sys/scope"
)

// hostFlag is the value of --host: the name of a host.
type hostFlag struct{ name *string }

func bindHost(cmd *cobra.Command, name *string) {
	*name = host.Default().Name()
	hostFlag{name}.bind(cmd, "")
}

func (f hostFlag) bind(cmd *cobra.Command, remark string) {
	cmd.Flags().Var(f, "host", "the agent that is meant: "+strings.Join(host.Names(), ", ")+remark)
	names := cobra.FixedCompletions(host.Names(), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("host", names)
}

func (f hostFlag) String() string { return *f.name }

func (f hostFlag) Type() string { return "name" }

func (f hostFlag) Set(name string) error {
	if !slices.Contains(host.Names(), name) {
		return errors.New("use one of " + strings.Join(host.Names(), ", "))
	}
	*f.name = name
	return nil
}

// likelyHost is the --host of a verb that otherwise goes by the hosts in use.
type likelyHost struct{ name string }

func (f *likelyHost) bind(cmd *cobra.Command) {
	hostFlag{&f.name}.bind(cmd, " (default: the one that the settings show to be in use)")
}

// choose returns the host that was named, or else all of them, the likeliest first.
func (f *likelyHost) choose(sc scope.Scope) []host.Host {
	if h, named := host.Named(f.name); named {
		return []host.Host{h}
	}
	return register.Likeliest(sc)
}
