package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/sys/disk"
)

// Recent is what has happened to a worktree's HEAD since some time.
type Recent struct {
	Committed []string // the files of the commits that were made in it
	Moved     bool     // it went to commits that were there already, as by a switch, a pull or a reset
}

// Since reads HEAD's reflog. It starts no git if that has plainly not changed.
func Since(ctx context.Context, top string, since time.Time) (recent Recent, err error) {
	changed, kept := disk.Changed(Dir(top) + "/logs/HEAD")
	if (kept && changed.Before(since)) || (!kept && !disk.Exists(Dir(top)+"/reftable")) {
		return recent, nil
	}
	log, err := Run(ctx, top, "log", "--walk-reflogs", "--max-count=500", "--no-show-signature",
		"--ignore-missing", "--date=unix", "--format=%H %gd %gs", "HEAD", "--")
	repository, _ := Repository(top)
	var commits []string
	var rewrites [][2]string // from which commit to which
	var rewroteTo string     // by the entry after this one, if that is new and changed the history
	var arrivedAt string     // by the entry after this one, if that is recent and made no commit
	for line := range strings.Lines(log) {
		id, rest, _ := strings.Cut(line, " HEAD@{")
		seconds, action, _ := strings.Cut(rest, "} ")
		unix, _ := strconv.ParseInt(seconds, 10, 64)
		if !isObjectID(id) {
			continue
		}
		if arrivedAt != "" && arrivedAt != id { // a stash or a new branch stays
			recent.Moved = true
		}
		if rewroteTo != "" {
			rewrites = append(rewrites, [2]string{id, rewroteTo})
		}
		arrivedAt, rewroteTo = "", ""
		if !makesCommit(action) && !rewritesHistory(action) {
			if unix >= since.Unix() {
				arrivedAt = id
			}
			continue
		}
		// The reflog has whole seconds, and any date that the user gave. A new object's file
		// has the true time.
		made, loose := disk.Changed(repository + "/objects/" + id[:2] + "/" + id[2:])
		switch isNew := (loose && made.After(since)) || (!loose && unix >= since.Unix()); {
		case isNew && rewritesHistory(action):
			rewroteTo = id
		case isNew:
			commits = append(commits, id)
		}
	}
	for _, r := range rewrites {
		names, err := Run(ctx, top, "diff-tree", "-r", "--name-only", "--no-renames", "-z", r[0], r[1])
		if err != nil {
			return recent, err
		}
		recent.Committed = append(recent.Committed, listed(top, names)...)
	}
	if len(commits) == 0 {
		return recent, err
	}
	// Of a merge, -c lists only what differs from every parent.
	names, err := Run(ctx, top, slices.Concat([]string{
		"log", "--no-walk", "--no-show-signature", "--format=", "--root", "-c",
		"--name-only", "--no-renames", "-z",
	}, commits, []string{"--"})...)
	recent.Committed = append(recent.Committed, listed(top, names)...)
	return recent, err
}

// rewritesHistory recognises `git history`, whose newest commit does not show what changed.
func rewritesHistory(action string) bool {
	return strings.HasPrefix(action, "fixup: ") || strings.HasPrefix(action, "drop: ")
}

func makesCommit(action string) bool {
	verb, _, _ := strings.Cut(action, ":")
	return strings.HasPrefix(verb, "commit") || strings.HasSuffix(verb, "(continue)") ||
		slices.Contains([]string{"cherry-pick", "revert", "am"}, verb)
}

// IgnoredAmong returns those of a worktree's paths that git ignores. In doubt a path is not.
func IgnoredAmong(ctx context.Context, top string, paths []string) (ignored []string) {
	const perCall = 500
	for some := range slices.Chunk(paths, perCall) {
		args := append([]string{"-c", "core.quotePath=false", "check-ignore", "--"}, some...)
		out, _ := Run(ctx, top, args...)
		ignored = append(ignored, strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })...)
	}
	return ignored
}
