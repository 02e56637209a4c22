package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// File is the text of a rule file.
type File struct {
	Name  string `json:"name"` // as errors show it
	Text  string `json:"text"`
	Local bool   `json:"local,omitempty"` // hookmux.local.yaml
}

func (f File) blank() bool { return strings.Trim(f.Text, " \t\r\n\uFEFF") == "" }

// in returns the file that has f's place in another list, whatever it is called there.
func (f File) in(files []File) (File, bool) {
	i := slices.IndexFunc(files, func(other File) bool { return other.Local == f.Local })
	if i < 0 {
		return File{}, false
	}
	return files[i], true
}

// source is a rule file, or the reason why it cannot be used.
type source struct {
	File
	err error
}

// usable returns the files of those sources that have one, and the faults of the others.
func usable(sources []source) (files []File, err error) {
	for _, s := range sources {
		if s.err == nil {
			files = append(files, s.File)
		}
		err = errors.Join(err, s.err)
	}
	return files, err
}

// ErrNone says that a scope has no rule file.
var ErrNone = errors.New("no rule file")

// Read compiles a scope's rule files, whole. It writes no state.
func Read(sc scope.Scope) (*rule.Set, error) {
	sources := readSources(sc)
	if len(sources) == 0 {
		return nil, fmt.Errorf("%w at %s; `hookmux install` writes one", ErrNone, sc.RuleFile(false))
	}
	if slices.ContainsFunc(sources, source.blank) {
		sources = withEmptied(sources, readLastGood(sc))
	}
	files, err := usable(sources)
	if err != nil {
		return nil, err
	}
	return compileFiles(files)
}

// ReadFile compiles one rule file, wherever it is.
func ReadFile(path string) (*rule.Set, error) {
	s := readFile(path, File{Name: path})
	if s.err != nil {
		return nil, s.err
	}
	return compileFiles([]File{s.File})
}

// Files returns the rule files that exist, in the order in which they are
// merged. With an error it returns the others.
func Files(sc scope.Scope) (files []File, err error) { return usable(readSources(sc)) }

func compileFiles(files []File) (*rule.Set, error) {
	set, err := Compile(files...)
	if err != nil {
		return nil, err
	}
	set.Hash = hash(files)
	return set, nil
}

func hash(files []File) string {
	digest := ""
	for _, file := range files {
		digest = scope.Hash(digest + file.Name + scope.Hash(file.Text))
	}
	return digest
}

// readSources reads what the scope has in its own places.
func readSources(sc scope.Scope) (sources []source) {
	for _, place := range sc.Sources() {
		file := File{Name: sc.Show(place.Path), Local: place.Local}
		switch {
		case place.Rival != "":
			const format = "%s:1:1: %s exists too; keep one of the two"
			sources = append(sources, source{file, fmt.Errorf(format, sc.Show(place.Rival), filepath.Base(place.Path))})
		case place.Exists:
			if s := readFile(place.Path, file); !disk.Missing(s.err) {
				sources = append(sources, s)
			}
		case !place.Local: // most projects have no local file, and would pay for this on every call
			if target, err := os.Readlink(place.Path); err == nil {
				const format = "%s:1:1: it links to %s, which is missing; mend the link, or delete it"
				sources = append(sources, source{file, fmt.Errorf(format, file.Name, target)})
			}
		}
	}
	return sources
}

// readFile fills in a file's text.
func readFile(path string, file File) source {
	var err error
	file.Text, err = disk.Read(path, MaxSize)
	switch {
	case errors.Is(err, disk.ErrTooLarge):
		const format = "%s:1:1: the file is over the limit of %d MB; move long text into files of its own"
		err = fmt.Errorf(format, file.Name, MaxSize>>20)
	case err != nil && !disk.Missing(err):
		err = fmt.Errorf("%s:1:1: %w; make it a readable file", file.Name, errors.Unwrap(err))
	}
	return source{file, err}
}

// withEmptied makes a fault of each file that had rules, and is now empty.
func withEmptied(sources []source, good []File) []source {
	sources = slices.Clone(sources)
	for i, s := range sources {
		if s.emptied(good) {
			const format = "%s:1:1: the file is now empty; restore it, or delete it to switch its rules off"
			sources[i].err = fmt.Errorf(format, s.Name)
		}
	}
	return sources
}

func (s source) emptied(good []File) bool {
	old, known := s.in(good)
	return known && s.err == nil && s.blank() && !old.blank()
}
