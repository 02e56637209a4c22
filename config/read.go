package config

import (
	"errors"
	"fmt"
	"os"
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
	Local bool   `json:"local,omitempty"` // hookmux.local.yaml, or a file that it extends
	// Path is where the file lies, if Name does not say. What it extends is found from there.
	Path string `json:"path,omitempty"`
	// Extended is set if it is read because another file extends it.
	Extended bool `json:"extended,omitempty"`
}

func (f File) blank() bool { return strings.Trim(f.Text, " \t\r\n\uFEFF") == "" }

// samePlace reports whether two files are versions of one. A scope's own may have been renamed.
func (f File) samePlace(other File) bool {
	if f.Extended || other.Extended {
		return f.Extended == other.Extended && f.Name == other.Name
	}
	return f.Local == other.Local
}

// in returns the file that has f's place in another list.
func (f File) in(files []File) (File, bool) {
	i := slices.IndexFunc(files, f.samePlace)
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
	files, err := readWhole(sc)
	if err != nil {
		return nil, err
	}
	return compileFiles(files)
}

// readWhole returns a scope's rule files, unless one of them is lacking.
func readWhole(sc scope.Scope) ([]File, error) {
	own := readSources(sc)
	if len(own) == 0 {
		return nil, fmt.Errorf("%w at %s; `hookmux install` writes one", ErrNone, sc.RuleFile(false))
	}
	all := extended(own)
	if slices.ContainsFunc(all.sources, source.blank) {
		all.sources = withEmptied(all.sources, readLastGood(sc))
	}
	return all.files()
}

// ReadFile compiles one rule file, wherever it is, with those that it extends.
func ReadFile(path string) (*rule.Set, error) {
	return extended([]source{readFile(File{Name: path})}).compile()
}

func (f *follower) compile() (*rule.Set, error) {
	files, err := f.files()
	if err != nil {
		return nil, err
	}
	return compileFiles(files)
}

// Files returns the rule files that exist, in the order in which they are
// merged. With an error it returns the others.
func Files(sc scope.Scope) (files []File, err error) { return extended(readSources(sc)).files() }

func compileFiles(files []File) (*rule.Set, error) {
	set, err := merge(files)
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
		file := File{Name: sc.Show(place.Path), Path: place.Path, Local: place.Local}
		switch {
		case place.Rival != "":
			const format = "%s:1:1: %s exists too; keep one of the two"
			sources = append(sources, source{file, fmt.Errorf(format, sc.Show(place.Rival), file.Name)})
		case place.Required && !place.Exists:
			const format = "%s:1:1: %s names this file, which does not exist; put it there, or mend the path"
			sources = append(sources, source{file, fmt.Errorf(format, file.Name, scope.PolicyVariable)})
		case place.Exists:
			if s := readFile(file); !disk.Missing(s.err) {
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
func readFile(file File) source {
	var err error
	file.Text, err = disk.Read(file.path(), MaxSize)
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
			step := "delete it"
			if s.Extended {
				step = `take it out of "extends"`
			}
			const format = "%s:1:1: the file is now empty; restore it, or %s to switch its rules off"
			sources[i].err = fmt.Errorf(format, s.Name, step)
		}
	}
	return sources
}

func (s source) emptied(good []File) bool {
	old, known := s.in(good)
	return known && s.err == nil && s.blank() && !old.blank()
}
