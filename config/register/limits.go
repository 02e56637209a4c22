package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/wire"
	"hookmux/internal/rules/rule"
)

// Limit is a way in which a rule or a script does not work as written under a host.
type Limit struct {
	ID       string `json:"id"`
	Position string `json:"position"`
	What     string `json:"what"`
}

// Limits lists what a host cannot do of a set that was read from its files.
func Limits(h host.Host, set *rule.Set) (limits []Limit) {
	add := func(t *rule.Trigger, whats ...string) {
		position := t.Source.Position
		if t.Source.Builtin {
			position = t.Source.File
		}
		for _, what := range whats {
			if t.Mode != rule.Off {
				limits = append(limits, Limit{t.ID, position, what})
			}
		}
	}
	for _, r := range set.Rules {
		add(&r.Trigger, limitsOf(h, &r.Trigger, r.Actions)...)
	}
	for _, s := range set.Scripts {
		switch {
		case host.Runs(h, s.Hosts):
			add(&s.Trigger, limitsOf(h, &s.Trigger, nil)...)
		case h != host.Default(): // leaving that one out of "hosts" was a choice
			add(&s.Trigger, "it does not run: it was written for another host's payloads; "+
				"if it can read "+h.Settings().Title+"'s, add "+h.Name()+" to its hosts")
		}
	}
	return limits
}

func limitsOf(h host.Host, r *rule.Trigger, actions []rule.Action) (limits []string) {
	title := h.Settings().Title
	if !isFor(h, r) {
		return nil // as its author said
	}
	fired := r.On & rule.Where(func(kind *event.Kind) bool {
		_, fires := h.Table().Row(kind)
		return fires
	})
	onTools := fired.Any(event.HasTool)
	switch {
	case fired == 0:
		return []string{"it never fires: " + title + " has no " + r.On.String()}
	case onTools && !reachesTool(h, r.Matcher):
		return []string{"it never fires: " + title + " has no tool for " + r.Matcher.Source}
	case fired != r.On && !r.Source.Builtin:
		limits = append(limits, "it fires only on "+fired.String())
	}
	if onTools && h.Settings().ReadsByCommand && r.Matcher.Exactly("Read") && !r.Matcher.Exactly(event.Bash) {
		limits = append(limits,
			"it misses most reads: "+title+" reads by commands; match Bash too, and use reads")
	}
	if absent := absentField(h, r, fired); absent != "" {
		limits = append(limits, "its field "+absent+" never matches: "+title+" does not send it")
	}
	return append(limits, unhonoured(h, actions, fired)...)
}

// reachesTool reports whether a matcher may select a tool that the host has.
func reachesTool(h host.Host, m rule.Matcher) bool {
	return len(m.Names()) == 0 ||
		slices.ContainsFunc(m.Names(), func(name string) bool { return !host.LacksTool(h, name) }) ||
		slices.ContainsFunc(h.Table().Tools, func(tool wire.Tool) bool { return selects(m, tool) })
}

// absentField returns a field that a rule tests, and that the host sends on none of some events.
func absentField(h host.Host, r *rule.Trigger, events rule.Events) string {
	absent := r.Find(func(c *rule.Cond) bool {
		if c.Op != rule.Field {
			return false
		}
		member, _, _ := strings.Cut(c.Name, ".")
		sends := func(kind *event.Kind) bool { return slices.Contains(h.Table().Fields(kind), member) }
		return !slices.ContainsFunc(events.Kinds(), sends)
	})
	if absent == nil {
		return ""
	}
	return absent.Name
}

// unhonoured says what becomes of each action whose answer the host ignores.
func unhonoured(h host.Host, actions []rule.Action, events rule.Events) (limits []string) {
	for _, kind := range events.Kinds() {
		row, _ := h.Table().Row(kind)
		for _, action := range actions {
			if trait, instead := demandOf(action.Verb, kind); row.Lacks&trait != 0 && kind.Is(trait) {
				limits = append(limits, "its "+string(action.Verb)+" on "+kind.Name+" "+instead)
			}
		}
	}
	return limits
}

// demandOf returns the answer that an action needs, and what becomes of it without.
func demandOf(verb rule.Verb, kind *event.Kind) (needs event.Trait, instead string) {
	switch verb {
	case rule.Deny, rule.Check:
		if kind.Is(event.EndsTurn) {
			return event.CanDeny, "cannot keep the turn going, so it waits for the next prompt"
		}
		return event.CanDeny, "refuses nothing"
	case rule.Ask:
		return event.CanAsk, "becomes a refusal that tells the model to ask you"
	case rule.Allow:
		return event.CanAllow, "skips no dialog"
	case rule.Rewrite:
		return event.CanRewrite, "is not honoured"
	case rule.Context:
		return event.CanContext, "does not reach the model at that moment"
	case rule.Message:
		return event.CanMessage, "is not shown"
	}
	return 0, ""
}
