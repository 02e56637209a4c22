package settings

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// MaxSize is the limit on one settings file, in bytes.
const MaxSize = 16 << 20

// File is a valid settings file in memory.
type File struct {
	Place
	Name   string // as messages show it
	layout *Layout
	text   string
	root   *node
	added  map[string]int // how many groups each event has gained

	preamble string // what stands before text: the program of a bridge
}

// Read parses the file at a place. One that is missing has no settings.
func (l *Layout) Read(sc scope.Scope, place Place) (*File, error) {
	text, err := disk.Read(place.Path, MaxSize)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	return l.Parse(place, sc.Show(place.Path), text)
}

// Parse reads the text of a settings file. Blank text has no settings. An error
// reads name:line:col: cause; next step.
func (l *Layout) Parse(place Place, name, text string) (*File, error) {
	if place.TOML {
		root, err := parseTOML(name, text)
		return &File{Place: place, Name: name, layout: l, text: text, root: root}, err
	}
	preamble, text, err := l.cutBridge(name, text)
	if err != nil {
		return nil, err
	}
	if strings.Trim(text, byteOrderMark+blanks) == "" {
		text = "{}\n"
	}
	p := parser{text: text, comments: l.Comments}
	f := &File{
		Place: place, Name: name, layout: l, text: text, root: p.document(), added: map[string]int{},
		preamble: preamble,
	}
	if p.fault != "" {
		return nil, f.errorAt(p.at, p.fault)
	}
	if !f.root.isObject() {
		return nil, f.errorAt(f.root.start, "settings are one JSON object; start the file with {")
	}
	if twin := f.repeatedHookKey(); twin != nil {
		const format = "%q is given twice, and the host reads only this one; merge the two"
		return nil, f.errorAt(twin.from, fmt.Sprintf(format, twin.key))
	}
	return f, nil
}

// None returns a file with no settings.
func (l *Layout) None() *File {
	f, _ := l.Parse(Place{}, "", "")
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
func (f *File) Text() string { return f.preamble + f.text }

// Get returns a top-level setting.
func (f *File) Get(key string) gjson.Result { return f.root.member(key).value() }

// Variables returns what the file adds to the environment of hooks, as NAME=value.
func (f *File) Variables() []string {
	if f.layout.Variables == nil {
		return nil
	}
	return f.layout.Variables(f)
}

// Empty reports whether the file sets nothing.
func (f *File) Empty() bool { return len(f.root.items) == 0 }

func (f *File) position(n *node) string {
	return fmt.Sprintf("%s:%d", f.Name, strings.Count(f.preamble, "\n")+n.line+1)
}

func (f *File) errorAt(offset int, fault string) error {
	lineStart := strings.LastIndexByte(f.text[:offset], '\n') + 1
	before := strings.TrimPrefix(f.text[lineStart:offset], byteOrderMark)
	line := 1 + strings.Count(f.preamble+f.text[:offset], "\n")
	return fmt.Errorf("%s:%d:%d: %s", f.Name, line, 1+utf8.RuneCountInString(before), fault)
}
