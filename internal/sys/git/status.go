package git

import (
	"context"
	"path/filepath"
	"strings"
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
	for entry := range strings.SplitSeq(out, "\x00") {
		if len(entry) > len("XY ") {
			staged := entry[0] != ' ' && entry[0] != '?'
			changes = append(changes, Change{Path: filepath.Join(top, entry[len("XY "):]), Staged: staged})
		}
	}
	return changes, err
}
