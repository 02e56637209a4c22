package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// released holds the first release's rule files, with what its binary made of them. Never update it.
const released = "../../testdata/released/"

func releasedRows(t *testing.T, name, separator string) (rows [][]string) {
	t.Helper()
	data, err := os.ReadFile(released + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), separator))
	}
	return rows
}

// outputIn runs a verb, which must succeed, in a project with a home of its own.
func outputIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("hookmux", args...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir + "-home"}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("hookmux %s: %v\n%s%s", args, err, stdout, &stderr)
	}
	return string(stdout)
}

// Labels and statistics hang on a rule's rev, and on the outcome and at of its trace lines.
func TestReleasedRuleFilesMeanTheSame(t *testing.T) {
	const firstCall = 3 // after the file, the id and the rev
	rows := releasedRows(t, "verdicts.tsv", "\t")
	paths, _ := filepath.Glob(released + "rules/*.yaml")
	if len(paths) == 0 {
		t.Fatal("found no rule files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "project")
			text, _ := os.ReadFile(path)
			_ = os.MkdirAll(dir+"/.claude", 0o700)
			if err := os.WriteFile(dir+"/.claude/hookmux.yaml", text, 0o600); err != nil {
				t.Fatal(err)
			}
			outputIn(t, dir, "test")
			listed := outputIn(t, dir, "rules", "--json")
			var explained []string
			for _, call := range rows[0][firstCall:] {
				explained = append(explained, outputIn(t, dir, "explain", "--json", call))
			}
			for _, want := range rows {
				if want[0] != filepath.Base(path) {
					continue
				}
				byID := `#(id=="` + want[1] + `")`
				got := []string{want[0], want[1], gjson.Get(listed, byID+".rev").Str}
				for _, report := range explained {
					got = append(got, outcomeAt(gjson.Get(report, "rules."+byID)))
				}
				if !slices.Equal(got, want) {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			}
		})
	}
}

func outcomeAt(verdict gjson.Result) string {
	outcome := verdict.Get("outcome").Str
	if outcome == "" || outcome == "not_routed" {
		return "-"
	}
	return strings.TrimSuffix(outcome+":"+verdict.Get("at").Str, ":")
}

func TestReleasedFlagsRemain(t *testing.T) {
	dir := t.TempDir()
	for _, row := range releasedRows(t, "flags.txt", " ") {
		help := outputIn(t, dir, "help", row[0])
		for _, flag := range row[1:] {
			if !regexp.MustCompile(`(?m)^ +(-\w, )?` + flag + `[ ,]`).MatchString(help) {
				t.Errorf("%s has lost %s", row[0], flag)
			}
		}
		if !strings.Contains(help, "hookmux "+row[0]) {
			t.Errorf("the verb %s is gone", row[0])
		}
	}
}
