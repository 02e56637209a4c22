package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// ErrNone says that a scope has no rule file.
var ErrNone = errors.New("no rule file")

// Read compiles a scope's rule files, whole. It writes no state.
func Read(sc scope.Scope) (*rule.Set, error) {
	files, err := Files(sc)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w at %s; `hookmux install` writes one", ErrNone, sc.RuleFile(false))
	}
	for _, file := range files {
		if file.blank() && (snapshot{files: files}).emptied(readLastGood(sc), file.Local) {
			return nil, errEmptied(file)
		}
	}
	return compileFiles(files)
}

// ReadFile compiles one rule file, wherever it is.
func ReadFile(path string) (*rule.Set, error) {
	file, err := readFile(path, path)
	if err != nil {
		return nil, err
	}
	return compileFiles([]File{file})
}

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

// Files returns the rule files that exist, in the order in which they are
// merged. With an error it returns the others.
func Files(sc scope.Scope) (files []File, err error) {
	for _, stem := range sc.Stems() {
		path := stem + ".yaml"
		switch other := stem + ".yml"; {
		case !disk.Exists(other):
		case disk.Exists(path):
			err = errors.Join(err, fmt.Errorf("%s:1:1: %s exists too; keep one of the two", sc.Show(other), filepath.Base(path)))
			continue
		default:
			path = other
		}
		file, fault := readFile(path, sc.Show(path))
		file.Local = strings.HasSuffix(stem, ".local")
		switch {
		case fault == nil:
			files = append(files, file)
		case !disk.Missing(fault):
			err = errors.Join(err, fault)
		case !file.Local: // most projects have no local file, and would pay for this on every call
			if target, notLink := os.Readlink(path); notLink == nil {
				err = errors.Join(err, fmt.Errorf("%s:1:1: it links to %s, which is missing; mend the link, or delete it", file.Name, target))
			}
		}
	}
	return files, err
}

func readFile(path, name string) (File, error) {
	text, err := disk.Read(path, MaxSize)
	switch {
	case errors.Is(err, disk.ErrTooLarge):
		err = fmt.Errorf("%s:1:1: the file is over the limit of %d MB; move long text into files of its own", name, MaxSize>>20)
	case err != nil && !disk.Missing(err):
		err = fmt.Errorf("%s:1:1: %w; make it a readable file", name, errors.Unwrap(err))
	}
	return File{Name: name, Text: text}, err
}
