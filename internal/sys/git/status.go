package git

import (
	"context"
	"path/filepath"
	"strings"

	"hookmux/internal/sys/disk"
)

// Change is a file that differs from the last commit, or is untracked.
type Change struct {
	Path   string // absolute
	Staged bool   // the next commit would change it
}

// Status lists a worktree's changes. A renamed file counts under both names.
func Status(ctx context.Context, top string) ([]Change, error) {
	out, err := Run(ctx, top, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	var changes []Change
	removed := map[string]bool{} // after git rm --cached a file is listed again, as untracked
	for entry := range strings.SplitSeq(out, "\x00") {
		if len(entry) > len("XY ") && !removed[entry[len("XY "):]] {
			if entry[0] == 'D' {
				removed[entry[len("XY "):]] = true
			}
			staged := entry[0] != ' ' && entry[0] != '?'
			changes = append(changes, Change{Path: filepath.Join(top, entry[len("XY "):]), Staged: staged})
		}
	}
	return changes, err
}

// Tracked lists the files in a worktree's index, by their absolute paths, sorted.
func Tracked(ctx context.Context, top string) ([]string, error) {
	out, err := Run(ctx, top, "ls-files", "-z")
	var paths []string
	for name := range strings.SplitSeq(out, "\x00") {
		if name != "" {
			paths = append(paths, filepath.Join(top, name))
		}
	}
	return paths, err
}

// Merging reports whether a merge waits for its commit. MERGE_HEAD is a file in every format of repository.
func Merging(top string) bool { return disk.Exists(filepath.Join(Dir(top), "MERGE_HEAD")) }
