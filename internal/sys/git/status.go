package git

import (
	"context"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Change is a file that differs from the last commit, or is untracked.
type Change struct {
	Path      string // absolute
	Staged    bool   // the next commit would change it
	Untracked bool
}

// Status lists a worktree's changes. A renamed file counts under both names.
func Status(ctx context.Context, top string) ([]Change, error) { return status(ctx, top) }

func status(ctx context.Context, top string, more ...string) ([]Change, error) {
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"}
	out, err := Run(ctx, top, append(args, more...)...)
	var changes []Change
	removed := map[string]bool{} // after git rm --cached a file is listed again, as untracked
	for entry := range strings.SplitSeq(out, "\x00") {
		if len(entry) > len("XY ") && !removed[entry[len("XY "):]] {
			if entry[0] == 'D' {
				removed[entry[len("XY "):]] = true
			}
			staged := entry[0] != ' ' && entry[0] != '?'
			path := paths.Join(top, entry[len("XY "):])
			changes = append(changes, Change{Path: path, Staged: staged, Untracked: entry[0] == '?'})
		}
	}
	return changes, err
}

// Unreported lists what Status may have been told to pass over: the files on the disk that
// are marked skip-worktree or assume-unchanged, and the submodules with changes.
func Unreported(ctx context.Context, top string) (found []string, err error) {
	index, err := Run(ctx, top, "ls-files", "-v", "--stage", "-z")
	var submodules []string
	for entry := range strings.SplitSeq(index, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		switch {
		case strings.HasPrefix(about, "H 160000 "):
			submodules = append(submodules, ":(literal)"+name)
		case strings.IndexAny(about, "Ssh") == 0 && disk.Exists(paths.Join(top, name)):
			found = append(found, paths.Join(top, name))
		}
	}
	if err != nil || len(submodules) == 0 {
		return found, err
	}
	args := append([]string{"--ignore-submodules=none", "--"}, submodules...)
	changes, err := status(ctx, top, args...)
	for _, change := range changes {
		found = append(found, change.Path)
	}
	return found, err
}

// Tracked lists the files in a worktree's index, by their absolute paths, sorted.
func Tracked(ctx context.Context, top string) ([]string, error) {
	out, err := Run(ctx, top, "ls-files", "-z")
	return listed(top, out), err
}

// listed returns the paths of the files that git has named with -z.
func listed(top, out string) (files []string) {
	for name := range strings.SplitSeq(out, "\x00") {
		if name != "" {
			files = append(files, paths.Join(top, name))
		}
	}
	return files
}

// Merging reports whether a merge waits for its commit. MERGE_HEAD is a file in every
// format of repository.
func Merging(top string) bool { return disk.Exists(paths.Join(Dir(top), "MERGE_HEAD")) }
