package transcript

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/host/past"
	"hookmux/internal/sys/scope"
)

func TestFindTakesTheProjectsSessions(t *testing.T) {
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	base := t.TempDir()
	sc := scope.Scope{Home: base + "/home", Root: base + "/café app"}
	write(t, sc.Root+"/.git/worktrees/w/gitdir", base+"/elsewhere/.git\n")
	write(t, sc.Root+"/.git/worktrees/w/commondir", "../..\n")
	write(t, base+"/elsewhere/.git", "gitdir: "+sc.Root+"/.git/worktrees/w\n")
	if _, err := find(sc, past.Query{}); !errors.Is(err, past.ErrNone) || !strings.Contains(err.Error(), "-caf--app") {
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
	names := func(sc scope.Scope, q past.Query) string {
		found, _ := find(sc, q)
		var names []string
		for _, session := range found {
			names = append(names, strings.TrimSuffix(filepath.Base(session.Path), extension))
		}
		return strings.Join(slices.Sorted(slices.Values(names)), " ")
	}
	for _, c := range [][2]string{
		{names(sc, past.Query{}), "below moved root worktree"},
		{names(scope.Scope{Home: sc.Home, Root: base + "/elsewhere"}, past.Query{}), "below moved root worktree"},
		{names(sc, past.Query{All: true}), "below moved namesake root sibling worktree"},
		{names(sc, past.Query{Paths: []string{sc.Home, sc.UserDir()}}), "below moved namesake root sibling worktree"},
		{names(sc, past.Query{Since: time.Now().Add(time.Hour)}), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("found %q, want %q", c[0], c[1])
		}
	}
}
