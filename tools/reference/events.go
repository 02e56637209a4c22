package main

import (
	"cmp"
	"fmt"
	"strings"

	"hookmux/internal/event"
)

const eventHeading = "\n## Events\n\n" +
	"In brackets is what `matcher` tests; elsewhere it has no effect. " +
	"`log` and `run` work on every event.\n\n" +
	"| Events | Other actions |\n|---|---|\n"

var actions = []struct {
	traits event.Trait
	names  string
}{
	{event.CanDeny, "`deny`, `check`"},
	{event.CanAsk, "`ask`"},
	{event.CanAllow, "`allow`"},
	{event.CanRewrite, "`rewrite`"},
	{event.CanContext | event.EndsTurn, "`context`"},
	{event.CanMessage, "`message`"},
}

// eventSection has one row for the events that take the same actions.
func eventSection() string {
	var rows []string
	events := map[string][]string{}
	for _, kind := range event.Kinds {
		if kind.Is(event.Hijacks) {
			continue
		}
		row := actionsOn(&kind)
		name := kind.Name
		if kind.Subject != "" {
			name += " (" + string(kind.Subject) + ")"
		}
		if events[row] == nil {
			rows = append(rows, row)
		}
		events[row] = append(events[row], name)
	}
	section := eventHeading
	for _, row := range rows {
		section += fmt.Sprintf("| %s | %s |\n", strings.Join(events[row], ", "), row)
	}
	return section
}

func actionsOn(kind *event.Kind) string {
	var names []string
	for _, action := range actions {
		if kind.Is(action.traits) {
			names = append(names, action.names)
		}
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
