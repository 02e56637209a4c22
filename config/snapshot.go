package config

import (
	"errors"
	"slices"
	"time"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// saveGap is how long an editor may take between moving a file away, or
// emptying it, and writing the last of the new one.
const saveGap = 300 * time.Millisecond

// snapshot is the rule files as they were at one moment.
type snapshot struct {
	*follower
	edit string // differs if they do
}

// snapshotOf reads what a scope's own files extend.
func snapshotOf(own []source, linksOf func(File) []link) snapshot {
	s := snapshot{follower: (&follower{linksOf: linksOf, read: readFile}).follow(own)}
	files, err := s.files()
	s.edit = hash(files)
	if err != nil {
		s.edit = scope.Hash(s.edit + err.Error())
	}
	return s
}

// freshSnapshot parses the files for what they extend. One that does not parse is
// taken to extend what its last good text did, so that edits there still count.
func freshSnapshot(sc scope.Scope, good []File) snapshot {
	return snapshotOf(readSources(sc), func(file File) []link {
		links, ok := parseLinks(file)
		if old, known := file.in(good); !ok && known {
			file.Text = old.Text
			return linksIn(file)
		}
		return links
	})
}

// settled waits, for a moment, while the files look as if they were being saved.
func settled(sc scope.Scope, good []File) snapshot {
	const step = 5 * time.Millisecond
	s := freshSnapshot(sc, good)
	for deadline := time.Now().Add(saveGap); s.midSave(good) && time.Now().Before(deadline); {
		time.Sleep(step)
		s = freshSnapshot(sc, good)
	}
	return s
}

func (s snapshot) midSave(good []File) bool {
	return len(s.deleted(good)) > 0 || slices.ContainsFunc(s.sources, func(now source) bool {
		return now.cutShort(good) || now.emptied(good)
	})
}

// deleted returns those of the scope's own last good files that have gone.
func (s snapshot) deleted(good []File) []File {
	return slices.DeleteFunc(slices.Clone(good), func(old File) bool {
		isIt := func(now source) bool { return now.samePlace(old) }
		return old.Extended || slices.ContainsFunc(s.sources, isIt)
	})
}

// compile returns the rules in force and the files that they come from. A
// broken file gives way to its last good text, while the others' edits count.
func (s snapshot) compile(good []File) (Loaded, []File) {
	if len(s.sources) == 0 {
		return Loaded{}, nil
	}
	sources := withCut(withEmptied(s.sources, good), good)
	_, problem := usable(sources)
	problem = errors.Join(s.loop, problem)

	loaded := Loaded{Set: &rule.Set{}, Edit: s.edit, Blind: true}
	var inForce []File
	try := func(files []File) (err error) {
		if !loaded.Blind || len(files) == 0 {
			return nil
		}
		set, err := compileFiles(files)
		if err == nil {
			loaded.Set = set
			loaded.Blind = false
			inForce = files
		}
		return err
	}
	problem = errors.Join(problem, try(revert(sources, good, nil)))
	for i := len(sources) - 1; i >= 0 && loaded.Blind; i-- {
		_ = try(revert(sources, good, &sources[i].File))
	}
	_ = try(good)

	for _, now := range sources {
		if now.Extended { // so that the agent may be let mend a broken one
			loaded.Set.Extended = now.addPaths(loaded.Set.Extended)
		}
	}
	if problem != nil {
		loaded.Problem = problem.Error()
		loaded.Blind = loaded.Blind || len(good) == 0
	}
	return loaded, inForce
}

// revert returns the present files, with the last good text in place of the
// suspect and of each that cannot be used. One of the scope's own that has no
// such text is left out. If an extended one has none, it returns nothing: the
// rules that were just moved there would be lost.
func revert(sources []source, good []File, suspect *File) []File {
	errNoCopy := errors.New("no good copy")
	read := func(file File) source {
		i := slices.IndexFunc(sources, func(now source) bool { return now.samePlace(file) })
		if i >= 0 && sources[i].err == nil && (suspect == nil || !suspect.samePlace(file)) {
			return sources[i]
		}
		old, known := file.in(good)
		if !known {
			return source{file, errNoCopy}
		}
		file.Text = old.Text
		return source{File: file}
	}
	var own []source
	for _, now := range sources {
		if s := read(now.File); !now.Extended && s.err == nil {
			own = append(own, s)
		}
	}
	files, err := (&follower{linksOf: linksIn, read: read}).follow(own).files()
	if err != nil && len(good) > 0 {
		return nil
	}
	return files
}
