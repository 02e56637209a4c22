package config

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

func (c *compiler) rule(n *node, class rule.Class) *rule.Rule {
	r := &rule.Rule{
		ID: c.id(n.Get("id")), Rev: revise("", n), Class: class, Mode: mode(n, rule.Enforce),
		On: c.events(n.Get("on"), class), Replaces: n.Get("replaces").Text(), Source: sourceOf(n),
	}
	c.route(n.Get("matcher"), r)
	if when := n.Get("when"); when != nil {
		r.When = new(c.When(when, r))
	}
	c.exceptions(n, r)
	c.repeats(n, r)
	if class == rule.Script {
		r.Actions, r.Hosts = []rule.Action{c.launch(n)}, n.Get("hosts").Texts()
		r.If, r.Source.Status = c.permissionRule(n.Get("if"), r), n.Get("status_message").Text()
	} else {
		c.actions(n, r)
	}
	for _, example := range n.Get("examples").Items() {
		r.Source.Examples = append(r.Source.Examples, c.example(example, r))
	}
	return r
}

func (c *compiler) events(n *node, class rule.Class) rule.Events {
	if n == nil {
		kind, _ := event.Lookup(event.PreToolUse)
		return rule.Only(kind)
	}
	var events rule.Events
	for _, item := range n.Items() {
		kind, _ := event.Lookup(item.Text())
		switch {
		case kind.Is(event.Hijacks):
			c.Add(item.At, "any hook on %s replaces the host's own work, so hookmux is never registered for it; "+
				"keep that hook in the host's settings", kind.Name)
		case class == rule.Script && !kind.Is(event.Scripted):
			c.Add(item.At, "hookmux cannot pass on every answer of a script on %s; "+
				"keep that hook in the host's settings", kind.Name)
		}
		events |= rule.Only(kind)
	}
	return events
}

func (c *compiler) route(n *node, r *rule.Rule) {
	if n == nil {
		return
	}
	r.Matcher = c.Matcher(n)
	if r.Matcher.Source == "" {
		return
	}
	kinds := r.On.Kinds()
	if !slices.ContainsFunc(kinds, func(k *event.Kind) bool { return k.Subject != "" }) {
		c.Add(n.KeyAt, "the host ignores matchers on %s; remove the matcher, or test a field under \"when\"",
			kinds[0].Name)
	}
	// A script's matcher is taken over as it was.
	if r.Class != rule.Script && slices.ContainsFunc(kinds, func(k *event.Kind) bool { return k.Is(event.HasTool) }) {
		c.CheckTools(n, r.Matcher)
	}
}

// Tools lists the host's own tools that matchers commonly name.
func Tools() []string { return engine.CommonTools() }

// exceptions adds n's unless and exempt to those that r has.
func (c *compiler) exceptions(n *node, r *rule.Rule) {
	if unless := n.Get("unless"); unless != nil {
		r.Unless = joined(rule.Any, r.Unless, c.Unless(unless, r))
	}
	for _, item := range n.Get("exempt").Items() {
		l := limits(r)
		l.Exempt = append(l.Exempt, rule.Exemption{
			When: c.Unless(item.Get("when"), r), Reason: item.Get("reason").Text(), Until: item.Get("until").Text(),
		})
	}
}

func limits(r *rule.Rule) *rule.Limits {
	if r.Limits == nil {
		r.Limits = &rule.Limits{}
	}
	return r.Limits
}

// repeats reads once and count.
func (c *compiler) repeats(n *node, r *rule.Rule) {
	if once := n.Get("once"); once != nil {
		l := limits(r)
		l.Once, l.Within = c.per(once.Main("per"), r), once.Get("within").Duration()
	}
	if count := n.Get("count"); count != nil {
		l := limits(r)
		l.CountPer, l.At, l.Every = c.per(count.Get("per"), r), count.Get("at").Int(), count.Get("every").Int()
		if (l.At == 0) == (l.Every == 0) {
			c.Add(count.KeyAt, `"count" needs exactly one of "at" and "every"; write, say, count: {every: 5}`)
		}
	}
}

func (c *compiler) per(n *node, r *rule.Rule) rule.Per {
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
	kinds := r.On.Kinds()
	if i := slices.IndexFunc(kinds, func(k *event.Kind) bool { return !engine.Carries(k, like) }); i >= 0 {
		c.Add(n.At, "%s has no %s to count by; use session or turn", kinds[i].Name, per)
	}
	return per
}

func (c *compiler) launch(n *node) rule.Action {
	args, predict := n.Get("args"), n.Get("predict")
	exec := &rule.Exec{
		Commands: n.Get("command").Texts(), Direct: args != nil, Args: args.Texts(),
		Timeout: n.Get("timeout").Duration(), FailClosed: n.Get("on_failure") != nil,
		AlwaysStart: predict != nil && !predict.Bool(), Background: n.Get("background").Bool(),
	}
	if exec.Background && exec.FailClosed {
		c.Add(n.Get("background").KeyAt,
			`a script in the background cannot refuse; remove "background" or "on_failure"`)
	}
	return rule.Action{Verb: rule.Launch, Exec: exec}
}
