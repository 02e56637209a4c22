// Package baseline tells old failures from new ones.
//
// Before a session's first edit, Take notes what git alone could not bring back: the
// uncommitted work (snapshot.go). Nothing more happens until a run is red. Then
// Snapshot.Before works out the tree as it was (tree.go), and Tree.Copy builds it outside
// the project (copy.go), where links and imports lead to the old code (node.go, python.go).
// Read names the failures of a run in either place (failures.go), and Tally compares them.
//
// Nothing here writes to the work tree or its repository. An error means that the past is
// not known for sure, and then no failure is old.
package baseline

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Bounds on the uncommitted work that is kept. A file beyond them costs the baseline only
// if the agent changes it.
const (
	largestFile = 4 << 20
	mostBytes   = 64 << 20
	mostFiles   = 2000
)

// Snapshot is a worktree at one moment. Its paths are absolute.
type Snapshot struct {
	Top   string    `json:"top"`
	State string    `json:"state"` // hookmux's own directory, which is no part of it
	Head  string    `json:"head"`  // "" before the first commit
	Taken time.Time `json:"taken"`
	// Dirty holds the files that differed from Head.
	Dirty map[string]Kept `json:"dirty,omitempty"`
	// Ignored and Packages are shared with the present, so they must still be there.
	Ignored  []string `json:"ignored,omitempty"`
	Packages []string `json:"packages,omitempty"`
	// Inherited says that the edits since were made in several sessions.
	Inherited bool `json:"inherited,omitempty"`
}

// Kept is what a snapshot has of one file. With no member set, it could not be kept.
type Kept struct {
	Gone bool        `json:"gone,omitempty"`
	Link string      `json:"link,omitempty"`
	Copy string      `json:"copy,omitempty"` // a file with its contents
	Sum  string      `json:"sum,omitempty"`
	Mode fs.FileMode `json:"mode,omitempty"`
}

// Committed returns a worktree's last commit, as a snapshot.
func Committed(ctx context.Context, top, state string) *Snapshot {
	head, _ := git.Run(ctx, top, "rev-parse", "--quiet", "--verify", "HEAD") // there may be none
	return &Snapshot{Top: top, State: state, Head: strings.TrimSpace(head), Taken: time.Now()}
}

// Take notes the state of a worktree, and copies its uncommitted files into an empty folder.
func Take(ctx context.Context, top, folder, state string) (*Snapshot, error) {
	s := Committed(ctx, top, state)
	changes, err := git.Status(ctx, top)
	ignored, ignoredErr := git.AllIgnored(ctx, top)
	if err := errors.Join(err, ignoredErr); err != nil {
		return nil, err
	}
	s.Dirty = map[string]Kept{}
	room := int64(mostBytes)
	for i, change := range changes {
		if paths.Inside(state, change.Path) {
			continue
		}
		if i == mostFiles {
			room = -1
		}
		s.Dirty[change.Path] = keep(change.Path, paths.Join(folder, strconv.Itoa(i)), &room)
	}
	for _, path := range ignored {
		if !isCache(path) && !isProse(path) && !paths.Inside(state, path) {
			s.Ignored = append(s.Ignored, path)
			s.Packages = append(s.Packages, packagesIn(path)...)
		}
	}
	return s, nil
}

func keep(path, to string, room *int64) Kept {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return Kept{Gone: disk.Missing(err)}
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(path)
		return Kept{Link: target}
	case !info.Mode().IsRegular() || info.Size() > min(largestFile, *room):
		return Kept{}
	}
	*room -= info.Size()
	data, err := disk.Read(path, largestFile)
	if err == nil {
		_, err = disk.Append(to, []byte(data))
	}
	if err != nil {
		return Kept{}
	}
	return Kept{Copy: to, Sum: scope.Hash(data), Mode: info.Mode().Perm()}
}

// packagesIn lists a mark of each package in a folder of installed ones. To upgrade
// or remove the package replaces its mark.
func packagesIn(dir string) (marks []string) {
	globs := []string{"/lib/*/site-packages/*.dist-info"}
	if paths.Base(dir) == nodeModules {
		globs = []string{"/[^.@]*", "/@*/*"}
	}
	for _, glob := range globs {
		found := disk.Glob(pattern.Literal(dir) + glob)
		marks = append(marks, found...)
	}
	return marks
}

// isCache reports whether an ignored file or folder holds only what tools make anew.
func isCache(path string) bool {
	name := paths.Base(path)
	isHiddenCache := strings.HasPrefix(name, ".") && strings.HasSuffix(name, "cache")
	return isHiddenCache || strings.HasSuffix(name, ".tsbuildinfo") || slices.Contains([]string{
		"__pycache__", ".turbo", ".vite", ".vite-temp", ".tmp", ".tox", ".nox", ".coverage",
		"coverage", ".DS_Store",
	}, name)
}

// isProse reports whether a file is a note or a log, on which no test will depend.
func isProse(path string) bool {
	return slices.Contains([]string{".md", ".log", ".out"}, paths.Ext(path))
}

// changedSince reports whether a file or a link has changed, or gone, since the snapshot.
func (s *Snapshot) changedSince(path string) bool {
	when, exists := disk.Changed(path)
	if when.Nanosecond() == 0 { // the file system keeps whole seconds
		when = when.Add(time.Second)
	}
	return !exists || when.After(s.Taken)
}
