package rule

import "hookmux/internal/event"

// Around returns the events whose rules are needed to decide one event.
func Around(kind *event.Kind) Events {
	if kind.Name == event.PermissionRequest {
		before, _ := event.Lookup(event.PreToolUse)
		return Only(kind) | Only(before) // a gate that asks keeps an allow back
	}
	return For(kind)
}
