package config

import (
	"os"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Loaded is the rules in force for one call of the hook.
type Loaded struct {
	// Set is nil if there is no rule file. It may lack the rules of other events.
	Set *rule.Set
	// Problem says why the present files are not in force. Set then holds the
	// last good rules, unless Blind says that there are none.
	Problem string
	Blind   bool
	Edit    string // names the present state of the files
	Digest  Digest // of the files that Set comes from
	// Rebuilt says that Set is whole and fresh from the files, as after an edit.
	// Each Load says so until one is for an event that can tell the user something.
	Rebuilt bool

	// Deleted names the rule files that have gone, and Removed the ids of the gates,
	// scripts and drain entries that an edit took out. Each Load repeats them until Told is called.
	Deleted, Removed []string
	// Told is nil if there is nothing to tell.
	Told func()
}

// Load returns the rules in force for an event. It compiles YAML only when the
// files have changed, and works without its state directory, only slower.
func Load(sc scope.Scope, kind *event.Kind) Loaded {
	events := rule.Around(kind)
	if kind.Name == event.SessionStart {
		events = ^rule.Events(0) // to see whether each rule's event is registered
	}
	if own := readSources(sc); len(own) > 0 {
		cached := readCache(sc)
		if loaded, ok := cached.load(snapshotOf(own, cached.linksOf).edit, events); ok {
			return loaded
		}
	}
	return rebuild(sc, kind)
}

func rebuild(sc scope.Scope, kind *event.Kind) Loaded {
	good := readLastGood(sc)
	now := settled(sc, good)
	loaded, inForce := now.compile(good)
	again := freshSnapshot(sc, good)
	if again.edit != now.edit && !again.midSave(good) { // we may have read a part of it
		now = again
		loaded, inForce = now.compile(good)
	}
	for _, file := range now.deleted(good) {
		loaded.Deleted = append(loaded.Deleted, file.Name)
	}
	if !slices.Equal(good, inForce) {
		loaded.Removed = removed(good, loaded)
		for _, id := range shortened(now.sources, good) {
			loaded.Removed = append(loaded.Removed, "the last lines of "+id)
		}
	}
	loaded.Digest = digestOf(inForce)
	loaded.Rebuilt = true
	save := func() { now.store(sc, loaded, good, inForce) }
	if len(loaded.Deleted)+len(loaded.Removed) > 0 || !kind.Is(event.CanMessage) {
		loaded.Told = save
	} else {
		save()
	}
	return loaded
}

// removed lists what could refuse under the last good files, and is now in none.
// It leaves out what was renamed, and what went with a deleted file. A locked entry
// is gone, too, if its lock is and its id now stands for something else.
func removed(good []File, loaded Loaded) (ids []string) {
	before, err := merge(good)
	if err != nil || loaded.Set == nil {
		return nil
	}
	oldIDs := map[string]bool{}
	for _, e := range entriesOf(before) {
		oldIDs[e.id] = true
	}
	present := map[string]entry{}
	newRevs := map[string]bool{}
	for _, e := range entriesOf(loaded.Set) {
		present[e.id] = e
		if !oldIDs[e.id] && e.refuses() {
			newRevs[e.rev()] = true
		}
	}
	for _, e := range entriesOf(before) {
		now, stays := present[e.id]
		unlocked := stays && e.source().LockedBy != "" && now.source().LockedBy == ""
		gone := (!stays && !newRevs[e.rev()]) || (unlocked && !now.same(e))
		if gone && e.refuses() && !slices.Contains(loaded.Deleted, e.source().File) {
			ids = append(ids, e.id)
		}
	}
	return ids
}

// store saves what it can. A failure only means more work at the next call.
func (s snapshot) store(sc scope.Scope, loaded Loaded, good, inForce []File) {
	if !loaded.Blind && !slices.Equal(good, inForce) && writeLastGood(sc, inForce) != nil {
		return
	}
	if loaded.Set != nil {
		_ = writeCache(sc, loaded, s.followed)
	} else if len(good) > 0 {
		_ = os.Remove(sc.State + cacheName)
	}
}
