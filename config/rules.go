package config

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

func (c *compiler) rule(n *node, class rule.Class) *rule.Rule {
	r := &rule.Rule{Trigger: c.trigger(n), Class: class, Replaces: n.Get("replaces").Text()}
	if r.Matcher.Source != "" && r.On.Any(event.HasTool) {
		c.CheckTools(n.Get("matcher"), r.Matcher)
	}
	c.conditions(n, &r.Trigger)
	c.actions(n, r)
	c.secondHand(n, r)
	c.examples(n, &r.Trigger, "")
	return r
}

// secondHand reads whether a rule sees what was not typed. It is nil for a script.
func (c *compiler) secondHand(n *node, r *rule.Rule) {
	switch value := n.Get("second_hand"); {
	case value == nil:
	case r == nil || r.Action(rule.Allow) != nil || r.Action(rule.Rewrite) != nil:
		c.Add(value.KeyAt, `"second_hand" is for a nudge, or a gate with deny, ask or check; remove it`)
	default:
		r.SecondHand = value.Bool()
	}
}

// trigger reads all of a trigger but its conditions and examples.
func (c *compiler) trigger(n *node) rule.Trigger {
	t := rule.Trigger{
		ID: c.id(n.Get("id")), Rev: revise("", n), Mode: mode(n, rule.Enforce),
		Local: c.current.Local, On: c.events(n.Get("on")), Source: sourceOf(n),
	}
	if matcher := n.Get("matcher"); matcher != nil {
		t.Matcher = c.Matcher(matcher)
		kinds := t.On.Kinds()
		hasSubject := func(k *event.Kind) bool { return k.Subject != "" }
		if t.Matcher.Source != "" && !slices.ContainsFunc(kinds, hasSubject) {
			c.Add(matcher.KeyAt, "the host ignores matchers on %s; "+
				`remove the matcher, or test a field under "when"`, kinds[0].Name)
		}
	}
	return t
}

func (c *compiler) conditions(n *node, t *rule.Trigger) {
	if when := n.Get("when"); when != nil {
		t.When = new(c.When(when, t))
	}
	c.exceptions(n, t)
	c.repeats(n, t)
}

// examples reads those of a trigger. One that names no host is for the one given.
func (c *compiler) examples(n *node, t *rule.Trigger, host string) {
	for _, example := range n.Get("examples").Items() {
		t.Source.Examples = append(t.Source.Examples, c.example(example, t, host))
	}
}

func (c *compiler) events(n *node) rule.Events {
	if n == nil {
		kind, _ := event.Lookup(event.PreToolUse)
		return rule.Only(kind)
	}
	var events rule.Events
	for _, item := range n.Items() {
		kind, _ := event.Lookup(item.Text())
		if kind.Is(event.Hijacks) {
			c.Add(item.At, "any hook on %s replaces the host's own work, so hookmux is never "+
				"registered for it; keep that hook in the host's settings", kind.Name)
		}
		events |= rule.Only(kind)
	}
	return events
}

// exceptions adds n's unless and exempt to those that t has.
func (c *compiler) exceptions(n *node, t *rule.Trigger) {
	if unless := n.Get("unless"); unless != nil {
		t.Unless = joined(rule.Any, t.Unless, c.Unless(unless, t))
	}
	for _, item := range n.Get("exempt").Items() {
		l := limits(t)
		l.Exempt = append(l.Exempt, rule.Exemption{
			When: c.Unless(item.Get("when"), t), Reason: item.Get("reason").Text(), Until: item.Get("until").Text(),
		})
	}
}

func limits(t *rule.Trigger) *rule.Limits {
	if t.Limits == nil {
		t.Limits = &rule.Limits{}
	}
	return t.Limits
}

// repeats reads once and count.
func (c *compiler) repeats(n *node, t *rule.Trigger) {
	if once := n.Get("once"); once != nil {
		l := limits(t)
		l.Once, l.Within = c.per(once.Main("per"), t), once.Get("within").Duration()
	}
	if count := n.Get("count"); count != nil {
		l := limits(t)
		l.CountPer, l.At, l.Every = c.per(count.Get("per"), t), count.Get("at").Int(), count.Get("every").Int()
		if (l.At == 0) == (l.Every == 0) {
			c.Add(count.KeyAt, `"count" needs exactly one of "at" and "every"; write, say, count: {every: 5}`)
		}
	}
}

func (c *compiler) per(n *node, t *rule.Trigger) rule.Per {
	per := cmp.Or(rule.Per(n.Text()), rule.PerSession)
	var like rule.Op
	switch per {
	case rule.PerFile:
		like = rule.Path
	case rule.PerReply:
		like = rule.Reply
	case rule.PerCommand:
		like = rule.Command
	default:
		return per
	}
	kinds := t.On.Kinds()
	if i := slices.IndexFunc(kinds, func(k *event.Kind) bool { return !engine.Carries(k, like) }); i >= 0 {
		c.Add(n.At, "%s has no %s to count by; use session or turn", kinds[i].Name, per)
	}
	return per
}
