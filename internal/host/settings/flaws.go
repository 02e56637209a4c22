package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Flaw is a part of "hooks" that the host rejects.
type Flaw struct {
	Position string
	Event    string
	Cause    string
	Fatal    bool // the host answers it by ignoring the whole file
}

// Flaws lists what is malformed below the events that the host knows.
func (f *File) Flaws() (flaws []Flaw) {
	add := func(position, event, cause string) {
		flaws = append(flaws, Flaw{position, event, cause, f.layout.Fatal(event)})
	}
	flaws = f.outerFlaws()
	hooks := f.root.member("hooks")
	if hooks != nil && !hooks.isObject() {
		add(f.position(hooks), "", `"hooks" must be an object whose keys are events`)
	}
	for _, key := range f.Events() {
		if _, known := f.layout.Event(key.Name); !known {
			continue
		}
		groups := hooks.member(key.Name)
		if !groups.isArray() && (groups.raw != "null" || f.layout.OptionalMembers) {
			add(key.Position, key.Name, fmt.Sprintf("%q must be a list", key.Name))
		}
		for _, group := range groups.elements() {
			list := group.member("hooks")
			optional := f.layout.OptionalMembers && group.isObject() && list == nil
			if !list.isArray() && !optional {
				add(f.position(group), key.Name, `an entry of an event must have a list called "hooks"`)
			}
		}
	}
	for _, h := range f.Handlers() {
		if _, known := f.layout.Event(h.Event); known && h.Fault != "" {
			add(h.Position, h.Event, "the handler is malformed: "+h.Fault)
		}
	}
	return flaws
}

// outerFlaws lists what voids the file outside "hooks".
func (f *File) outerFlaws() (flaws []Flaw) {
	if f.TOML {
		return nil
	}
	if !f.layout.ByteOrderMark && strings.HasPrefix(f.text, byteOrderMark) {
		flaws = append(flaws, Flaw{
			Position: f.Name + ":1", Cause: "it starts with a byte-order mark", Fatal: true,
		})
	}
	taken := strings.Fields(f.layout.Keys)
	for _, key := range f.Keys() {
		if len(taken) > 0 && !slices.Contains(taken, key.Name) {
			cause := fmt.Sprintf("the key %q is not %s", key.Name, strings.Join(taken, " or "))
			flaws = append(flaws, Flaw{Position: key.Position, Cause: cause, Fatal: true})
		}
	}
	return flaws
}

// Key is a member's name, and where it stands.
type Key struct{ Name, Position string }

// Keys lists the top-level keys.
func (f *File) Keys() []Key { return f.keysOf(f.root) }

// Events lists the keys of "hooks", which need not be events that the host knows.
func (f *File) Events() []Key {
	isOption := func(key Key) bool {
		return slices.Contains(strings.Fields(f.layout.Options), key.Name)
	}
	return slices.DeleteFunc(f.keysOf(f.root.member("hooks")), isOption)
}

func (f *File) keysOf(object *node) (keys []Key) {
	if object.isObject() {
		for _, n := range object.items {
			keys = append(keys, Key{n.key, f.position(n)})
		}
	}
	return keys
}
