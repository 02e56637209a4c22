package replay

import (
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// Plan is the rules to replay.
type Plan struct {
	routes   map[string]*route // by event; one that is absent concerns no rule
	subjects []subject         // what is reported
	index    map[string]int    // of each subject, by id
	drains   []string          // asked for, but they cannot be replayed
	scripts  []rule.Script
	draining bool
}

// route is what the engine judges on one event. It is empty for an event that only feeds history.
type route struct {
	set      rule.Set
	verbatim bool // a rule reads or rewrites the payload itself
}

// subject is a rule or a script to report on.
type subject struct {
	*rule.Trigger
	kind       string
	verb       rule.Verb
	mode       string // before the replay
	conditions []condition
}

// UnknownRule is the error for an id that names nothing.
type UnknownRule struct {
	ID    string
	Known []string
}

func (e *UnknownRule) Error() string {
	return fmt.Sprintf("no rule or built-in is called %q; %s", e.ID, text.Hint(e.ID, e.Known))
}

// Library is the rules that are not in a set, but can be named.
type Library struct {
	IDs  []string
	Load func(id string) (*rule.Set, error)
}

// NewPlan chooses the rules with those ids, or with none given all of the set's.
// Whatever is not switched on runs in shadow, so it changes no other rule's figures.
func NewPlan(set *rule.Set, ids []string, library Library) (*Plan, error) {
	all := &rule.Set{Rules: slices.Clone(set.Rules), Scripts: set.Scripts, Drains: slices.Clone(set.Drains)}
	for _, id := range ids {
		if err := borrow(all, id, library); err != nil {
			return nil, err
		}
	}
	wanted := func(id string) bool { return len(ids) == 0 || slices.Contains(ids, id) }
	p := &Plan{index: map[string]int{}, draining: set.Draining()}
	// A rewrite decides what the other gates see, so it stays even if it is not reported.
	rules := slices.DeleteFunc(all.Rules, func(r rule.Rule) bool {
		return !wanted(r.ID) && (r.Verb() != rule.Rewrite || r.Mode != rule.Enforce)
	})
	scripts := slices.DeleteFunc(slices.Clone(set.Scripts), func(s rule.Script) bool {
		return !wanted(s.ID)
	})
	report := func(t *rule.Trigger, kind string, verb rule.Verb) {
		s := subject{Trigger: t, kind: kind, verb: verb, mode: t.Mode.String()}
		s.conditions = conditionsOf(&s)
		p.index[t.ID] = len(p.subjects)
		p.subjects = append(p.subjects, s)
		t.Mode = min(t.Mode, rule.Shadow)
	}
	for i := range rules {
		if r := &rules[i]; wanted(r.ID) {
			report(&r.Trigger, r.Class.String(), r.Verb())
		}
	}
	for i := range scripts {
		report(&scripts[i].Trigger, trace.ScriptKind, rule.Launch)
	}
	for _, drain := range all.Drains {
		if wanted(drain.ID) {
			p.drains = append(p.drains, drain.ID)
		}
	}
	p.scripts = scripts
	p.routes = routes(&rule.Set{Rules: rules, Scripts: scripts})
	return p, nil
}

func routes(set *rule.Set) map[string]*route {
	byEvent := map[string]*route{}
	for _, kind := range set.Needs().Kinds() {
		to := &route{}
		for _, r := range set.Rules {
			if r.On.Has(kind) {
				to.set.Rules = append(to.set.Rules, r)
				to.verbatim = to.verbatim || r.Verb() == rule.Rewrite
			}
		}
		for _, s := range set.Scripts {
			if s.On.Has(kind) {
				to.set.Scripts = append(to.set.Scripts, s)
			}
		}
		for t := range to.set.Triggers() {
			to.verbatim = to.verbatim || t.Find(readsBeyondInput) != nil
		}
		byEvent[kind.Name] = to
	}
	return byEvent
}

func readsBeyondInput(c *rule.Cond) bool {
	return c.Op == rule.Field && !strings.HasPrefix(c.Name, "tool_input.")
}

// borrow adds a rule from the library, switched off, unless the set has that id.
func borrow(set *rule.Set, id string, library Library) error {
	var own []string
	for t := range set.Triggers() {
		own = append(own, t.ID)
	}
	for _, drain := range set.Drains {
		own = append(own, drain.ID)
	}
	if slices.Contains(own, id) {
		return nil
	}
	if !slices.Contains(library.IDs, id) {
		return &UnknownRule{id, slices.Compact(slices.Sorted(slices.Values(append(own, library.IDs...))))}
	}
	borrowed, err := library.Load(id)
	if err != nil {
		return err
	}
	for _, r := range borrowed.Rules {
		r.Mode = rule.Off
		set.Rules = append(set.Rules, r)
	}
	set.Drains = append(set.Drains, borrowed.Drains...)
	return nil
}
