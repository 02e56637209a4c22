package baseline

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Tree is a worktree as it is now, with some files put back as a snapshot has them.
type Tree struct {
	Key string // differs if the tree does

	snapshot *Snapshot
	undone   []string // sorted
}

// Edits are what is to be undone.
type Edits struct {
	Paths []string // of files and folders
	All   bool     // there may have been others
}

func (e Edits) include(path string) bool {
	for path := range paths.Upward(path) {
		if _, found := slices.BinarySearch(e.Paths, path); found {
			return true
		}
	}
	return e.All
}

// Before returns the tree without a session's edits. What others have changed meanwhile stays.
func (s *Snapshot) Before(ctx context.Context, edits Edits) (*Tree, error) {
	if i := slices.IndexFunc(s.Packages, s.changedSince); i >= 0 {
		return nil, fmt.Errorf("%s has been replaced", s.Packages[i])
	}
	isGone := func(path string) bool {
		_, exists := disk.Changed(path) // a link is there even if it leads nowhere
		return !exists
	}
	if i := slices.IndexFunc(s.Ignored, isGone); i >= 0 {
		return nil, fmt.Errorf("%s has been removed", s.Ignored[i])
	}
	recent, err := git.Since(ctx, s.Top, s.Taken)
	if err != nil {
		return nil, err
	}
	// Old files need not fit among those of another branch.
	edits.All = edits.All || recent.Moved || s.Inherited
	return s.Without(ctx, edits)
}

// Without returns the tree with only the given edits undone.
func (s *Snapshot) Without(ctx context.Context, edits Edits) (*Tree, error) {
	edits.Paths = slices.Sorted(slices.Values(edits.Paths))
	changed, err := s.changed(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.checkKnown(ctx, edits.Paths, changed); err != nil {
		return nil, err
	}
	t := &Tree{snapshot: s}
	var key strings.Builder
	fmt.Fprintln(&key, s.Top, s.Taken.UnixNano())
	for _, path := range changed {
		if edits.include(path) {
			t.undone = append(t.undone, path)
		} else {
			when, _ := disk.Changed(path)
			fmt.Fprintln(&key, path, when.UnixNano())
		}
	}
	t.Key = scope.Hash(key.String())
	return t, nil
}

// changed lists, sorted, the files that git knows of and that may differ from the snapshot's.
func (s *Snapshot) changed(ctx context.Context) ([]string, error) {
	changes, err := git.Status(ctx, s.Top)
	committed, committedErr := git.Differing(ctx, s.Top, s.Head)
	files := slices.AppendSeq(committed, maps.Keys(s.Dirty))
	for _, change := range changes {
		files = append(files, change.Path)
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(path string) bool {
		kept, wasDirty := s.Dirty[path]
		stillGone := kept.Gone && !disk.Exists(path)
		return paths.Inside(s.State, path) || stillGone || (wasDirty && !s.changedSince(path))
	}), errors.Join(err, committedErr)
}

// checkKnown fails for an edited file whose old text git cannot have: one that is
// ignored, hidden from git's status, or in a submodule.
func (s *Snapshot) checkKnown(ctx context.Context, edited, changed []string) error {
	watched, err := git.Watched(ctx, s.Top)
	if err != nil {
		return err
	}
	for _, path := range edited {
		_, isChanged := slices.BinarySearch(changed, path)
		_, isWatched := slices.BinarySearch(watched, path)
		matters := paths.Inside(s.Top, path) && disk.IsNonDir(path) && !isProse(path)
		inOtherWorktree := git.Top(path) != s.Top && git.Siblings(s.Top, git.Top(path))
		if matters && !isChanged && !isWatched && !inOtherWorktree && s.changedSince(path) {
			return fmt.Errorf("git does not know what %s held", path)
		}
	}
	return nil
}

// For returns the snapshot for a worktree: s itself, or what one that was added later began
// with, if that commit is older than s.
func (s *Snapshot) For(ctx context.Context, top string) (*Snapshot, error) {
	if top == s.Top {
		return s, nil
	}
	added, _ := disk.Changed(git.Dir(top) + "/commondir")
	head, made := git.FirstHead(ctx, top)
	if !added.After(s.Taken) || head == "" || made.After(s.Taken) {
		return nil, fmt.Errorf("what %s held before the session is not known", top)
	}
	return &Snapshot{Top: top, State: s.State, Head: head, Taken: added, Inherited: s.Inherited}, nil
}
