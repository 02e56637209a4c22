package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	release "hookmux/internal/version"
)

// version is a variable so that a packager can set it: make VERSION=0.3.0-1.
var version = release.Release

func versionCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			build := struct {
				Version  string `json:"version"`
				Go       string `json:"go"`
				Platform string `json:"platform"`
			}{version, runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), build)
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "hookmux %s (%s, %s)\n",
				build.Version, build.Go, build.Platform)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// bindVersion makes --version do as the verb does. Cobra's own flag prints through a
// template, which would keep the linker from dropping unused methods.
func bindVersion(root *cobra.Command) {
	wanted := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if *wanted {
			return versionCommand().RunE(cmd, args)
		}
		return cmd.Help()
	}
}
