package config

import (
	"errors"
	"slices"
	"strings"
	"time"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// saveGap is how long an editor may take between moving a file away, or
// emptying it, and writing the last of the new one.
const saveGap = 300 * time.Millisecond

// snapshot is the rule files as they were at one moment.
type snapshot struct {
	sources []source
	edit    string // differs if they do
}

func look(sc scope.Scope) snapshot {
	sources := readSources(sc)
	files, err := usable(sources)
	s := snapshot{sources: sources, edit: hash(files)}
	if err != nil {
		s.edit = scope.Hash(s.edit + err.Error())
	}
	return s
}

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
	return len(s.deleted(good)) > 0 || slices.ContainsFunc(s.sources, func(now source) bool {
		old, known := now.in(good)
		cutShort := known && now.err == nil && now.Text != old.Text && strings.HasPrefix(old.Text, now.Text)
		return cutShort || now.emptied(good)
	})
}

// deleted returns those of the last good files that have gone.
func (s snapshot) deleted(good []File) []File {
	var present []File
	for _, now := range s.sources {
		present = append(present, now.File)
	}
	return slices.DeleteFunc(slices.Clone(good), func(old File) bool {
		_, kept := old.in(present)
		return kept
	})
}

// compile returns the rules in force and the files that they come from. A
// broken file gives way to its last good text, while the others' edits count.
func (s snapshot) compile(good []File) (Loaded, []File) {
	if len(s.sources) == 0 {
		return Loaded{}, nil
	}
	sources := withEmptied(s.sources, good)
	_, problem := usable(sources)

	attempts := [][]File{revert(sources, good, -1)}
	for suspect := range slices.Backward(sources) {
		attempts = append(attempts, revert(sources, good, suspect))
	}
	loaded := Loaded{Set: &rule.Set{}, Edit: s.edit, Blind: true}
	var inForce []File
	for i, files := range append(attempts, good) {
		if len(files) == 0 {
			continue
		}
		set, err := compileFiles(files)
		if i == 0 {
			problem = errors.Join(problem, err)
		}
		if err == nil {
			loaded.Set, inForce = set, files
			loaded.Blind = problem != nil && len(good) == 0
			break
		}
	}
	if problem != nil {
		loaded.Problem = problem.Error()
	}
	return loaded, inForce
}

// revert returns the present files, but the last good text, if there is one, in
// place of the suspect and of each that cannot be used.
func revert(sources []source, good []File, suspect int) (files []File) {
	for i, now := range sources {
		if now.err == nil && i != suspect {
			files = append(files, now.File)
		} else if old, known := now.in(good); known {
			files = append(files, old)
		}
	}
	return files
}
