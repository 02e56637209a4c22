package settings

import "fmt"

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
	hooks := f.root.member("hooks")
	if hooks != nil && !hooks.isObject() {
		add(f.position(hooks), "", `"hooks" must be an object whose keys are events`)
	}
	for _, key := range f.Events() {
		if _, known := f.layout.Event(key.Name); !known {
			continue
		}
		groups := hooks.member(key.Name)
		if !groups.isArray() && groups.raw != "null" {
			add(key.Position, key.Name, fmt.Sprintf("%q must be a list", key.Name))
		}
		for _, group := range groups.elements() {
			if !group.member("hooks").isArray() {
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

// Key is a member's name, and where it stands.
type Key struct{ Name, Position string }

// Events lists the keys of "hooks", which need not be events that the host knows.
func (f *File) Events() []Key { return f.keysOf(f.root.member("hooks")) }

func (f *File) keysOf(object *node) (keys []Key) {
	if object.isObject() {
		for _, n := range object.items {
			keys = append(keys, Key{n.key, f.position(n)})
		}
	}
	return keys
}
