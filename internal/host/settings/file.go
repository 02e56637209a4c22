// Package settings reads the host's settings files, and edits their hooks by
// splicing bytes, so that everything else in a file survives as it was.
package settings

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// MaxSize is the limit on one settings file, in bytes.
const MaxSize = 16 << 20

// Path returns the scope's shared settings file, or a project's local one.
func Path(sc scope.Scope, local bool) string {
	if local {
		return filepath.Join(sc.Dir, "settings.local.json")
	}
	return filepath.Join(sc.Dir, "settings.json")
}

// Paths lists the scope's settings files, whether or not they exist.
func Paths(sc scope.Scope) []string {
	if sc.User {
		return []string{Path(sc, false)}
	}
	return []string{Path(sc, false), Path(sc, true)}
}

// File is a valid settings file in memory.
type File struct {
	Name string // as messages show it
	text string
	root *node
}

// Read parses the file at path. One that is missing has no settings.
func Read(sc scope.Scope, path string) (*File, error) {
	text, err := disk.Read(path, MaxSize)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	return Parse(sc.Show(path), text)
}

// Parse reads the text of a settings file. Blank text has no settings. An error
// reads name:line:col: cause; next step.
func Parse(name, text string) (*File, error) {
	if strings.Trim(text, byteOrderMark+blanks) == "" {
		text = "{}\n"
	}
	p := parser{text: text}
	f := &File{Name: name, text: text, root: p.document()}
	if p.fault != "" {
		return nil, f.errorAt(p.at, p.fault)
	}
	if !f.root.isObject() {
		return nil, f.errorAt(f.root.start, "settings are one JSON object; start the file with {")
	}
	if twin := f.repeatedHookKey(); twin != nil {
		return nil, f.errorAt(twin.from, fmt.Sprintf("%q is given twice, and the host reads only this one; merge the two", twin.key))
	}
	return f, nil
}

// None returns a file with no settings.
func None() *File {
	f, _ := Parse("", "")
	return f
}

// repeatedHookKey finds a key that hides another. Removing it would bring the
// hidden hooks to life.
func (f *File) repeatedHookKey() *node {
	var hooks []*node
	for _, item := range f.root.items {
		if item.key == "hooks" {
			hooks = append(hooks, item)
		}
	}
	return repeated(&node{raw: "{", items: hooks})
}

// Text returns the file as it would be written.
func (f *File) Text() string { return f.text }

// Get returns a top-level setting.
func (f *File) Get(key string) gjson.Result { return f.root.member(key).value() }

// Empty reports whether the file sets nothing.
func (f *File) Empty() bool { return len(f.root.items) == 0 }

func (f *File) position(n *node) string { return fmt.Sprintf("%s:%d", f.Name, n.line+1) }

func (f *File) errorAt(offset int, fault string) error {
	before := strings.TrimPrefix(f.text[strings.LastIndexByte(f.text[:offset], '\n')+1:offset], byteOrderMark)
	line := 1 + strings.Count(f.text[:offset], "\n")
	return fmt.Errorf("%s:%d:%d: %s", f.Name, line, 1+utf8.RuneCountInString(before), fault)
}
