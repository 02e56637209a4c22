package main

import (
	"github.com/spf13/cobra"

	"hookmux/internal/sys/scope"
)

// bothScopes is for the verbs that show the user's rules beside the project's, unless a
// flag asks for one of the two.
type bothScopes struct{ project bool }

// bind comes after that of the common flags.
func (b *bothScopes) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&b.project, "project", false, "only the project's rules, without your own")
	cmd.Flags().Lookup("user").Usage = "only your own rules, without the project's"
	cmd.MarkFlagsMutuallyExclusive("project", "user")
}

// beside returns the user's scope, if that is to be shown with the one that the verb found.
func (b *bothScopes) beside(sc scope.Scope) (user scope.Scope, wanted bool) {
	if b.project || sc.User {
		return sc, false
	}
	return sc.Other(true), true
}
