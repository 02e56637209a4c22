package drain

import (
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

// files returns what an edit stands for. A pattern or a directory from a shell
// line stands for those of its files that changed once the command had begun.
func (e edit) files() []string {
	if e.Since == 0 {
		return []string{e.Path}
	}
	switch info, err := os.Stat(e.Path); {
	case err == nil && info.IsDir():
		return changedSince(e.Since, pattern.Literal(e.Path)+"/**")
	case err == nil || !pattern.IsGlob(e.Path):
		return []string{e.Path}
	}
	dir, name := paths.Split(e.Path)
	wanted := e.Path
	if disk.Exists(dir) {
		wanted = pattern.Literal(dir) + name
	}
	if len(find.New().Glob(wanted)) == 0 {
		return []string{e.Path} // removed, which still concerns its directory
	}
	return changedSince(e.Since, wanted)
}

func changedSince(since int64, wanted string) []string {
	const slack = 60 // seconds, for coarse clocks and slow hooks
	return slices.DeleteFunc(find.New().Files(wanted), func(path string) bool {
		changed, _ := disk.Changed(path)
		return changed.Unix() < since-slack
	})
}

// place returns a path in the worktree of the edit's files, with no pattern in its folders.
func (e edit) place() string {
	if e.Since == 0 || disk.Exists(paths.Dir(e.Path)) {
		return canonical(e.Path)
	}
	base, rest := doublestar.SplitPattern(e.Path)
	return canonical(paths.Join(base, paths.Base(rest)))
}
