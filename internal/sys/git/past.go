package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/sys/paths"
)

// Differing lists the files in which HEAD differs from a commit. With "" it lists the index.
func Differing(ctx context.Context, top, commit string) ([]string, error) {
	if commit == "" {
		return Tracked(ctx, top)
	}
	out, err := Run(ctx, top, "diff-tree", "-r", "-z", "--name-only", "--no-renames", commit, "HEAD")
	return listed(top, out), err
}

// Watched lists, sorted, the tracked files whose changes Status would show.
func Watched(ctx context.Context, top string) (files []string, err error) {
	out, err := Run(ctx, top, "ls-files", "-v", "-z")
	for entry := range strings.SplitSeq(out, "\x00") {
		if name, isPlain := strings.CutPrefix(entry, "H "); isPlain {
			files = append(files, paths.Join(top, name))
		}
	}
	slices.Sort(files)
	return files, err
}

// FirstHead returns the commit with which a worktree's reflog begins, and when that was made.
func FirstHead(ctx context.Context, top string) (commit string, made time.Time) {
	log, _ := Run(ctx, top,
		"log", "--walk-reflogs", "--no-show-signature", "--format=%H %ct", "HEAD", "--")
	words := strings.Fields(log)
	if len(words) < 2 {
		return "", made
	}
	unix, _ := strconv.ParseInt(words[len(words)-1], 10, 64)
	return words[len(words)-2], time.Unix(unix, 0)
}

// Modes returns the mode, such as "100644", of each file in a commit, by its absolute path.
func Modes(ctx context.Context, top, commit string) (map[string]string, error) {
	modes := map[string]string{}
	if commit == "" {
		return modes, nil
	}
	out, err := Run(ctx, top, "ls-tree", "-r", "-z", commit)
	for entry := range strings.SplitSeq(out, "\x00") {
		if facts, name, ok := strings.Cut(entry, "\t"); ok {
			modes[paths.Join(top, name)], _, _ = strings.Cut(facts, " ")
		}
	}
	return modes, err
}

// Contents returns a file of a commit as a checkout would write it.
func Contents(ctx context.Context, top, commit, path string) (string, error) {
	name, _ := paths.Below(top, path)
	return Run(ctx, top, "cat-file", "--filters", commit+":"+name)
}

// Shadow makes dir a repository with no files, no remote and no hooks, whose HEAD and index
// are at a commit of the one at top. It reads that one's objects, and never writes them.
func Shadow(ctx context.Context, top, dir, commit string) error {
	steps := [][]string{
		{"clone", "--quiet", "--shared", "--no-checkout", "--template=", top, "."},
		{"update-ref", "--no-deref", "HEAD", commit},
		{"read-tree", commit},
		{"config", "--remove-section", "remote.origin"},
	}
	if commit == "" {
		steps = [][]string{{"init", "--quiet", "--template="}}
	}
	for i, step := range steps {
		options := []string{"-c", "core.hooksPath=/dev/null", "-c", "clone.defaultRemoteName=origin"}
		if i > 0 { // whatever the environment says
			options = append(options, "--git-dir="+paths.Join(dir, Name))
		}
		if _, err := Run(ctx, dir, append(options, step...)...); err != nil {
			return err
		}
	}
	return nil
}
