package git

import (
	"context"
	"errors"
	"os"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const branchPrefix = "refs/heads/"

// Branch returns a worktree's branch, or "" on a detached head. It starts git,
// and calls wait for its context, only if the files leave a doubt.
func Branch(wait func() context.Context, top string) (string, error) {
	if branch, sure := readBranch(top); sure {
		return branch, nil
	}
	ref, err := Run(wait(), top, "symbolic-ref", "--quiet", "HEAD")
	switch {
	case err == nil:
		return strings.TrimPrefix(strings.TrimSpace(ref), branchPrefix), nil
	case errors.Is(err, errNo), isEmptyDir(Dir(top)):
		return "", nil
	}
	return "", err
}

// PreviousBranch returns the branch to which `git switch -` leads, or "" if there is none.
func PreviousBranch(ctx context.Context, top string) string {
	ref, _ := Run(ctx, top, "rev-parse", "--symbolic-full-name", "@{-1}")
	return strings.TrimPrefix(strings.TrimSpace(ref), branchPrefix)
}

func readBranch(top string) (branch string, sure bool) {
	dir := Dir(top)
	file := paths.Join(dir, "HEAD")
	head, _ := disk.Read(file, longestLine)
	head = strings.TrimSpace(head)
	if branch, ok := strings.CutPrefix(head, "ref: "+branchPrefix); ok {
		// A repository that keeps its refs in a reftable leaves this name for older programs.
		return branch, branch != ".invalid"
	}
	if !isObjectID(head) {
		return "", false
	}
	_, err := os.Readlink(file) // with core.preferSymlinkRefs, HEAD is a link to the branch's file
	return "", err != nil
}

func isObjectID(s string) bool {
	const sha1, sha256 = 40, 64
	return (len(s) == sha1 || len(s) == sha256) && strings.Trim(s, "0123456789abcdef") == ""
}

// isEmptyDir tells a stray .git, which is no repository, from a damaged one.
func isEmptyDir(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}
