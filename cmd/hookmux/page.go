package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hookmux/internal/report/page"
	"hookmux/internal/sys/disk"
)

// pageFlags holds the flags of the verbs whose report can also be an HTML page.
type pageFlags struct {
	common
	html string
}

func (f *pageFlags) bind(cmd *cobra.Command) {
	f.common.bind(cmd)
	cmd.Flags().StringVar(&f.html, "html", "", "write the report as a page to `FILE` (- is stdout)")
}

func (f *pageFlags) conflict() error {
	if f.json && f.html == "-" {
		return errors.New("--json and --html - would both print; give --html a file")
	}
	return nil
}

// printPage prints a report in the forms that the flags ask for. With no data layout is nil.
func printPage[T any](cmd *cobra.Command, f *pageFlags, report T, layout *page.Page) (err error) {
	out := cmd.OutOrStdout()
	if layout != nil && f.html != "" && f.html != "-" {
		err := f.scope().CheckLinks(f.html)
		if err == nil {
			err = disk.Replace(f.html, []byte(layout.HTML()), disk.PrivateFile)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.html, err)
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", f.html)
	}
	switch {
	case f.json:
		err = printJSON(out, report)
	case layout == nil:
	case f.html == "-":
		_, err = fmt.Fprint(out, layout.HTML())
	case f.html == "":
		_, err = fmt.Fprint(out, layout.Text())
	}
	return err
}
