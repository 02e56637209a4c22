package settings

import (
	"fmt"

	"hookmux/internal/event"
)

// Flaw is a part of "hooks" that the host rejects.
type Flaw struct {
	Position string
	Event    string
	Cause    string
}

// Fatal reports whether the host answers the flaw by ignoring the whole file.
func (f Flaw) Fatal() bool {
	return f.Event == event.PreToolUse || f.Event == event.PermissionRequest || f.Event == event.PreSkillShellCommand
}

// Flaws lists what is malformed below the events that the host knows.
func (f *File) Flaws() []Flaw {
	var flaws []Flaw
	hooks := f.root.member("hooks")
	if hooks != nil && !hooks.isObject() {
		return []Flaw{{f.position(hooks), "", `"hooks" must be an object whose keys are events`}}
	}
	for _, listed := range f.Events() {
		if _, known := event.Lookup(listed.Name); !known {
			continue
		}
		groups := hooks.member(listed.Name)
		if !groups.isArray() && groups.raw != "null" {
			flaws = append(flaws, Flaw{listed.Position, listed.Name, fmt.Sprintf("%q must be a list", listed.Name)})
		}
		for _, group := range groups.elements() {
			if !group.member("hooks").isArray() {
				flaws = append(flaws, Flaw{f.position(group), listed.Name, `an entry of an event must have a list called "hooks"`})
			}
		}
	}
	for _, h := range f.Handlers() {
		if _, known := event.Lookup(h.Event); known && h.Fault != "" {
			flaws = append(flaws, Flaw{h.Position, h.Event, "the handler is malformed: " + h.Fault})
		}
	}
	return flaws
}

// Event is a key of "hooks", which need not be an event that the host knows.
type Event struct{ Name, Position string }

// Events lists the keys of "hooks".
func (f *File) Events() (events []Event) {
	if hooks := f.root.member("hooks"); hooks.isObject() {
		for _, n := range hooks.items {
			events = append(events, Event{n.key, f.position(n)})
		}
	}
	return events
}
