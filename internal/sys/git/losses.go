package git

import (
	"context"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// Discard is what a command throws away.
type Discard struct {
	Paths []string // pathspecs; none is the whole worktree

	Staged, Unstaged   bool // the changes to tracked files
	Untracked, Ignored bool
	KeepsFolders       bool   // a folder with no tracked file stays
	Source             string // a revision whose files replace untracked ones
	// IgnoresOf holds revisions whose ignore rules may be in force by then.
	IgnoresOf []string

	Tips  []string // revisions that it lets go of
	Gone  []string // patterns for the branches and remote branches that will not hold them
	Kept  []string // revisions that a branch will hold by then
	Stash string
}

// TakesFiles reports whether anything in the worktree or the index is thrown away.
func (d Discard) TakesFiles() bool { return d.Staged || d.Unstaged || d.Untracked || d.Ignored }

// Losses names what could not be had back after a Discard in dir. In a repository with
// no commit it fails, since nothing can be shown to be safe there.
func Losses(ctx context.Context, dir string, d Discard) ([]string, error) {
	q := &query{ctx: ctx, dir: dir}
	q.list("rev-parse", "--verify", "--quiet", "HEAD")
	if len(d.Paths) == 0 {
		d.Paths = []string{":/"}
	}
	d.Ignored = d.Ignored || slices.ContainsFunc(d.IgnoresOf, q.ignoresLess)
	lost := slices.Concat(q.changes(d), q.untracked(d), q.replaced(d), q.stashed(d.Stash))
	for _, tip := range d.Tips {
		lost = append(lost, q.commits(tip, d)...)
	}
	return lost, q.err
}

// query asks git one thing after another, until one fails.
type query struct {
	ctx context.Context
	dir string
	err error
}

// list returns what git prints, split at NUL bytes.
func (q *query) list(args ...string) []string {
	if q.err != nil {
		return nil
	}
	var out string
	out, q.err = Run(q.ctx, q.dir, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

func (q *query) about(d Discard, args ...string) []string {
	return q.list(slices.Concat(args, []string{"-z", "--"}, d.Paths)...)
}

func (q *query) changes(d Discard) (lost []string) {
	if !d.Staged && !d.Unstaged {
		return nil
	}
	holdsText := func(state byte) bool { return state != ' ' && state != 'D' }
	for _, entry := range q.about(d, "status", "--porcelain", "--no-renames", "--untracked-files=no") {
		if (d.Staged && holdsText(entry[0])) || (d.Unstaged && holdsText(entry[1])) {
			lost = append(lost, "changes to "+entry[len("XY "):])
		}
	}
	// Status is silent on a file that git was told to assume unchanged.
	for _, entry := range q.about(d, "ls-files", "-v", "--full-name") {
		if name, assumed := strings.CutPrefix(entry, "h "); assumed {
			lost = append(lost, "any changes to "+name)
		}
	}
	return lost
}

func (q *query) untracked(d Discard) (lost []string) {
	args := []string{"ls-files", "--full-name", "--others", "--directory", "--no-empty-directory"}
	switch {
	case d.Untracked && d.Ignored:
	case d.Untracked:
		args = append(args, "--exclude-standard")
	case d.Ignored:
		args = []string{"ls-files", "--full-name", "--others", "--ignored", "--exclude-standard"}
	default:
		return nil
	}
	dir := disk.Resolve(q.dir)
	top := Top(dir)
	for _, name := range q.about(d, args...) {
		isOtherFolder := strings.HasSuffix(name, "/") && !paths.Inside(paths.Join(top, name), dir)
		if !d.KeepsFolders || !isOtherFolder {
			lost = append(lost, "the untracked "+name)
		}
	}
	return lost
}

// ignoresLess reports whether a revision may lack one of the worktree's ignore rules.
func (q *query) ignoresLess(revision string) bool {
	try := query{ctx: q.ctx, dir: q.dir} // the revision need not exist yet
	changes := try.list("diff-index", "--numstat", "-z", "--end-of-options", revision,
		"--", ":(top,glob)**/.gitignore")
	addsRules := func(change string) bool { return !strings.HasPrefix(change, "0\t") }
	return try.err != nil || slices.ContainsFunc(changes, addsRules)
}

// replaced lists the files on the disk that the source has, and the index has not.
func (q *query) replaced(d Discard) (lost []string) {
	if d.Source == "" {
		return nil
	}
	top := Top(disk.Resolve(q.dir))
	missing := q.about(d, "diff-index", "--cached", "--name-only", "--diff-filter=D", d.Source)
	for _, name := range missing {
		if disk.Exists(paths.Join(top, name)) {
			lost = append(lost, "the untracked "+name)
		}
	}
	return lost
}

// commits names those that only a tip holds, unless their changes have been merged as one.
func (q *query) commits(tip string, d Discard) []string {
	args := []string{"log", "-z", "--no-show-signature", "--format=%h", tip, "--not", "--tags"}
	for _, refs := range [...]string{"--branches", "--remotes"} {
		for _, name := range d.Gone {
			args = append(args, "--exclude="+name)
		}
		args = append(args, refs)
	}
	if d.Source != "" {
		args = append(args, d.Source)
	}
	own := q.list(slices.Concat(args, d.Kept, []string{"--"})...)
	if len(own) == 0 || q.squashed(tip, d) {
		return nil
	}
	name := strings.TrimPrefix(tip, "refs/heads/")
	return []string{text.Plural(len(own), "unmerged commit") + " of " + name}
}

// stashed names a stash, unless all that it holds is in the worktree or has been committed.
func (q *query) stashed(stash string) []string {
	if stash == "" {
		return nil
	}
	described := q.list("log", "-1", "-z", "--no-show-signature", "--format=%P%x00%s", stash, "--")
	if len(described) != 2 {
		return []string{stash}
	}
	hasUntracked := strings.Count(described[0], " ") > 1
	if !hasUntracked && !q.stagesOther(stash) &&
		(q.applied(stash) || q.committed(stash+"^", stash, "HEAD")) {
		return nil
	}
	return []string{stash + " (" + described[1] + ")"}
}
