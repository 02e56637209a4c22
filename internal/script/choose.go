package script

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Choice is whether a script that is routed to an event is to run: it is if the outcome is Fired.
type Choice struct {
	engine.Match
	Script *rule.Script
	Event  *event.Event // as the script is to get it

	sent *event.Event // by the host for which the script was written
}

// Verb is what reports say that the script does, or would do if it were not in shadow.
func (c *Choice) Verb() rule.Verb {
	if c.Outcome.Hit() {
		return rule.Launch
	}
	return ""
}

// Judge weighs the conditions of each script that the host would have started, and
// spends their once and count. It starts nothing.
func Judge(scripts []rule.Script, situation *engine.Situation) (choices []Choice) {
	e := situation.Event
	h := host.Of(e)
	var translated []*event.Event
	for i := range scripts {
		s := &scripts[i]
		runs := host.Runs(h, s.Hosts)
		events := []*event.Event{e}
		if runs && !s.RunsUnder(h.Name()) && s.Routed(e) {
			if translated == nil {
				translated = host.Translated(e, paths.Home())
			}
			events = translated
		}
		first := len(choices)
		for _, sent := range events {
			offered := Offer(s, sent)
			if offered == nil {
				continue
			}
			choice := Choice{Script: s, Event: offered, sent: sent}
			switch {
			case !runs:
				choice.Match = engine.Match{Trigger: &s.Trigger, Outcome: event.Skipped, At: "host"}
			case len(choices) > first: // a further file of the same call
				choice.Match = choices[first].Match
			default:
				choice.Match = situation.Admit(&s.Trigger)
			}
			choices = append(choices, choice)
		}
	}
	return choices
}

// Offer returns an event as a script is to get it, or nil if the host would not have
// started the script. Only of e itself can a script allow or rewrite the call.
func Offer(s *rule.Script, e *event.Event) *event.Event {
	if !s.Routed(e) {
		return nil
	}
	offered := e
	if !s.On.Has(e.Kind) || (e.Subject != "" && !s.Matcher.Exactly(e.Topic)) {
		offered = host.Of(e).Recast(e)
	}
	if offered == nil || s.If == "" {
		return offered
	}
	condition, _ := host.Condition(s.If) // the compiler has made sure of it
	switch condition.Fits(offered) {
	case settings.Misses:
		return nil
	case settings.MayFit:
		return new(*offered)
	default:
		return offered
	}
}

// passedOver says why the host would not have run a script that was chosen, or is "".
func passedOver(c *Choice, all []Choice, e *event.Event, sc scope.Scope) string {
	if place := unloadedIn(c.Script, host.Of(e).Settings(), sc); place != "" {
		return place
	}
	getsTheRealCall := func(other Choice) bool {
		sameCommand := slices.Equal(c.Script.Words(), other.Script.Words())
		return sameCommand && other.Outcome == event.Fired && other.Event == other.sent
	}
	if c.Event != c.sent && slices.ContainsFunc(all, getsTheRealCall) {
		return "registered twice"
	}
	return ""
}

// unloadedIn names the kind of place in which the session began, if the host would
// not have loaded a script there. One that has local settings always loads those, but
// the shared ones only from the directory in which it starts.
func unloadedIn(s *rule.Script, layout *settings.Layout, sc scope.Scope) string {
	switch {
	case s.Local || sc.User || layout.Local == "":
	case sc.Start != sc.Root && disk.Resolve(sc.Start) != disk.Resolve(sc.Root):
		return "subdirectory"
	case !disk.Exists(layout.Place(sc, false).Path) && sc.Borrows(sc.RuleFile(false)):
		return "worktree"
	}
	return ""
}
