package config

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// saveGap is how long an editor may take between moving a file away, or
// emptying it, and writing the new one.
const saveGap = 300 * time.Millisecond

// Loaded is the rules in force for one call of the hook.
type Loaded struct {
	// Set is nil if there is no rule file. It may lack the rules of other events.
	Set *rule.Set
	// Problem says why the present files are not in force. Set then holds the
	// last good rules, unless Blind says that there are none.
	Problem string
	Blind   bool
	Edit    string   // names the present state of the files
	Deleted []string // rule files that have gone; each is reported once
}

// Load returns the rules in force for an event. It compiles YAML only when the
// files have changed, and works without its state directory, only slower.
func Load(sc scope.Scope, kind *event.Kind) Loaded {
	events := rule.For(kind)
	if kind.Name == event.SessionStart {
		events = ^rule.Events(0) // to see whether each rule's event is registered
	}
	now := look(sc)
	if !now.empty() {
		if loaded, ok := readCache(sc, now.edit, events); ok {
			return loaded
		}
	}
	good := readLastGood(sc)
	now = now.settled(sc, good)
	loaded, inForce := now.compile(good)
	if again := look(sc); again.edit != now.edit && !again.midSave(good) { // we may have read a part of it
		now = again
		loaded, inForce = now.compile(good)
	}
	if loaded.Deleted = now.deleted(good); len(loaded.Deleted) == 0 || kind.Is(event.CanMessage) {
		store(sc, loaded, good, inForce)
	}
	return loaded
}

// store saves what it can. A failure only means more work at the next call.
func store(sc scope.Scope, loaded Loaded, good, inForce []File) {
	if !loaded.Blind && !slices.Equal(good, inForce) && writeLastGood(sc, inForce) != nil {
		return
	}
	if loaded.Set != nil {
		_ = writeCache(sc, loaded)
	} else if len(good) > 0 {
		_ = os.Remove(sc.State + cacheName)
	}
}

// snapshot is the rule files as they were at one moment.
type snapshot struct {
	files []File
	err   error // one could not be read
	edit  string
}

func look(sc scope.Scope) snapshot {
	files, err := Files(sc)
	s := snapshot{files: files, err: err, edit: hash(files)}
	if err != nil {
		s.edit = scope.Hash(s.edit + err.Error())
	}
	return s
}

func (s snapshot) empty() bool { return len(s.files) == 0 && s.err == nil }

// settled waits, for a moment, while the files look as if they were being saved.
func (s snapshot) settled(sc scope.Scope, good []File) snapshot {
	const step = 5 * time.Millisecond
	for waited := time.Duration(0); waited < saveGap && s.midSave(good); waited += step {
		time.Sleep(step)
		s = look(sc)
	}
	return s
}

func (s snapshot) midSave(good []File) bool {
	return len(s.deleted(good)) > 0 || s.emptied(good, false) || s.emptied(good, true)
}

func (s snapshot) emptied(good []File, local bool) bool {
	now, old := only(s.files, local), only(good, local)
	return len(old) > 0 && len(now) > 0 && now[0].blank() && !old[0].blank()
}

func errEmptied(file File) error {
	return fmt.Errorf("%s:1:1: the file is now empty; restore it, or delete it to switch its rules off", file.Name)
}

func (s snapshot) deleted(good []File) (names []string) {
	for _, old := range good {
		if s.err == nil && len(only(s.files, old.Local)) == 0 {
			names = append(names, old.Name)
		}
	}
	return names
}

// compile returns the rules in force and the files that they come from. A
// broken file gives way to its last good text, while the other's edits count.
func (s snapshot) compile(good []File) (Loaded, []File) {
	if s.empty() {
		return Loaded{}, nil
	}
	problem := s.err
	usable := func(local bool) []File {
		now, old := only(s.files, local), only(good, local)
		if s.emptied(good, local) {
			problem = errors.Join(problem, errEmptied(now[0]))
			return old
		}
		if len(now) == 0 && s.err != nil {
			return old
		}
		return now
	}
	main, local := usable(false), usable(true)
	loaded := Loaded{Set: &rule.Set{}, Edit: s.edit, Blind: true}
	var inForce []File
	for i, files := range [][]File{
		slices.Concat(main, local), slices.Concat(main, only(good, true)), slices.Concat(only(good, false), local), good,
	} {
		if len(files) == 0 {
			continue
		}
		set, err := compileFiles(files)
		if i == 0 {
			problem = errors.Join(problem, err)
		}
		if err == nil {
			loaded.Set, loaded.Blind, inForce = set, problem != nil && len(good) == 0, files
			break
		}
	}
	if problem != nil {
		loaded.Problem = problem.Error()
	}
	return loaded, inForce
}

// only returns the local file, or the main one, if it is among the files.
func only(files []File, local bool) []File {
	for i := range files {
		if files[i].Local == local {
			return files[i : i+1]
		}
	}
	return nil
}
