package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/host/settings"
	"hookmux/internal/report/scratch"
	"hookmux/internal/sys/scope"
)

func TestStartUpIsTheSameInterpreterWithNothingToDo(t *testing.T) {
	p := &Plan{sc: scope.Scope{Root: t.TempDir()}, copy: &scratch.Copy{Temp: t.TempDir()}}
	for name, contents := range map[string]string{"a.py": "print(1)\n", "a.sh": "#!/bin/bash -e\nexit 2\n", "a.bin": "\x7fELF"} {
		if err := os.WriteFile(filepath.Join(p.sc.Root, name), []byte(contents), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		`python3.12 -u "$CLAUDE_PROJECT_DIR"/a.py --strict`: "python3.12 -u empty.py",
		"uv run python a.py":        "uv run python empty.py",
		"./a.sh now":                "empty.sh",
		"node -e 'process.exit(2)'": "node -e ''",
		"./a.bin":                   "",
		"ruff check a.py":           "",
		"python3 a.py | tee log":    "",
		"python3 missing.py":        "",
	} {
		got := ""
		for _, h := range p.hollow(settings.Handler{Command: command}) {
			got = strings.ReplaceAll(h.Command, p.copy.Temp+"/", "")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
	if got := shebang(filepath.Join(p.copy.Temp, "empty.sh")); got != "#!/bin/bash -e" {
		t.Errorf("the empty script starts with %q", got)
	}
}

func TestNoiseIsNoChange(t *testing.T) {
	before := &series{wall: slices.Repeat([]time.Duration{10}, 8)}
	for want, now := range map[Change][]time.Duration{
		Faster: {5, 5, 5, 5, 5, 5, 5, 90},
		Slower: {1, 11, 11, 11, 11, 11, 11, 11},
		Same:   {9, 9, 9, 9, 9, 11, 11, 11},
	} {
		if got := compare(before, &series{wall: now}); got != want {
			t.Errorf("%v: got %s, want %s", now, got, want)
		}
	}
}
