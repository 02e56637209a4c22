package transcript

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/sys/scope"
)

func TestFindTakesTheProjectsSessions(t *testing.T) {
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	base := t.TempDir()
	sc := scope.Scope{Home: base + "/home", Root: base + "/café app"}
	write(t, sc.Root+"/.git/worktrees/w/gitdir", base+"/elsewhere/.git\n")
	write(t, sc.Root+"/.git/worktrees/w/commondir", "../..\n")
	write(t, base+"/elsewhere/.git", "gitdir: "+sc.Root+"/.git/worktrees/w\n")
	if _, err := Find(sc, Query{}); !errors.Is(err, ErrNone) || !strings.Contains(err.Error(), "-caf--app") {
		t.Errorf("with no transcripts: %v", err)
	}
	for name, dirs := range map[string][2]string{ // filed under, began in
		"root":     {sc.Root, sc.Root},
		"below":    {sc.Root + "/web", sc.Root + "/web"},
		"worktree": {base + "/elsewhere", base + "/elsewhere"},
		"moved":    {sc.Root, "/old/place"},
		"sibling":  {sc.Root + "-web", sc.Root + "-web"},
		"namesake": {base + "/café/app", base + "/café/app"},
	} {
		write(t, filepath.Join(sc.UserDir(), "projects", slug(dirs[0]), name+extension),
			fmt.Sprintf(`{"cwd":%q,%s}`, dirs[1], typed("go")))
	}
	names := func(sc scope.Scope, q Query) string {
		found, _ := Find(sc, q)
		var names []string
		for _, session := range found.Sessions {
			names = append(names, strings.TrimSuffix(filepath.Base(session.Path), extension))
		}
		return strings.Join(slices.Sorted(slices.Values(names)), " ")
	}
	for _, c := range [][2]string{
		{names(sc, Query{}), "below moved root worktree"},
		{names(scope.Scope{Home: sc.Home, Root: base + "/elsewhere"}, Query{}), "below moved root worktree"},
		{names(sc, Query{All: true}), "below moved namesake root sibling worktree"},
		{names(sc, Query{Paths: []string{sc.Home, sc.UserDir()}}), "below moved namesake root sibling worktree"},
		{names(sc, Query{Since: time.Now().Add(time.Hour)}), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("found %q, want %q", c[0], c[1])
		}
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 3600))
	for when, want := range map[string]string{
		"2026-01-02": "2026-01-01 23:00:00", "2026-01-02T03:04:05Z": "2026-01-02 03:04:05",
		"90m": "2026-03-15 09:30:00",
		"7d":  "2026-03-08 11:00:00", "2w": "2026-03-01 11:00:00", "-1h": "", "-1d": "", "7": "", "soon": "",
		"2026-13-01": "",
	} {
		got, err := ParseSince(when, now)
		if (err != nil) != (want == "") || err == nil && got.UTC().Format(time.DateTime) != want {
			t.Errorf("%s is %v, %v; want %q", when, got, err, want)
		}
	}
}
