package main

import (
	"github.com/spf13/cobra"

	"hookmux/internal/text/secret"
	"hookmux/internal/verb/audit"
)

func auditCommand() *cobra.Command {
	var f pastFlags
	cmd := &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "Show from transcripts alone what your present hooks cost",
		Long: `Audit reads this project's transcripts, or the given files and folders. It needs
no rule file and changes nothing.
It reads only Claude Code's transcripts, not those of other agents.`,
		Example: `  hookmux audit
  hookmux audit --all --since 30d`,
		Args: f.check,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sc := f.scope()
			stream, err := f.stream(cmd, sc)
			if err != nil {
				return err
			}
			report := audit.Run(stream, f.query.Since)
			report.Mask(func(command string) string { return secret.Mask(command, sc.Home) })
			return printPage(cmd, &f.pageFlags, report, f.framed(stream, sc, report.Page()))
		},
	}
	f.bind(cmd)
	return cmd
}
