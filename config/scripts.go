package config

import (
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// script reads an entry under "scripts". Its matcher is taken over as it was.
func (c *compiler) script(n *node) *rule.Script {
	s := &rule.Script{Trigger: c.trigger(n), Hosts: n.Get("hosts").Texts()}
	for _, item := range n.Get("on").Items() {
		if kind, _ := event.Lookup(item.Text()); !kind.Is(event.Scripted | event.Hijacks) {
			c.Add(item.At, "hookmux cannot pass on every answer of a script on %s; "+
				"keep that hook in the host's settings", kind.Name)
		}
	}
	c.conditions(n, &s.Trigger)
	s.Invocation = c.invocation(n)
	s.Budget = n.Get("budget").Bool()
	if s.Budget && !s.On.Any(event.EndsTurn) {
		c.Add(n.Get("budget").KeyAt, `"budget" limits refusals of a stop; set "on" to Stop, or remove it`)
	}
	s.If = c.permissionRule(n.Get("if"), s.On)
	s.Source.Status = n.Get("status_message").Text()
	var examplesHost string
	if s.Hosts == nil {
		s.Hosts = []string{host.Default().Name()}
	} else {
		examplesHost = s.Hosts[0]
	}
	c.examples(n, &s.Trigger, examplesHost)
	return s
}

func (c *compiler) invocation(n *node) rule.Invocation {
	args, predict := n.Get("args"), n.Get("predict")
	p := rule.Invocation{
		Command:     n.Get("command").Text(),
		Direct:      args != nil,
		Args:        args.Texts(),
		Timeout:     n.Get("timeout").Duration(),
		FailClosed:  n.Get("on_failure") != nil,
		AlwaysStart: predict != nil && !predict.Bool(),
		Background:  n.Get("background").Bool(),
	}
	if p.Background && p.FailClosed {
		c.Add(n.Get("background").KeyAt,
			`a script in the background cannot refuse; remove "background" or "on_failure"`)
	}
	return p
}

// permissionRule reads a script's "if", which may be absent.
func (c *compiler) permissionRule(n *node, on rule.Events) string {
	if n == nil {
		return ""
	}
	if _, reproducible := host.Condition(n.Text()); !reproducible {
		c.Add(n.At, "hookmux cannot judge %q as the host does; write a tool's name, Bash(PATTERN), "+
			"a file tool with a relative glob, or use when", n.Text())
	}
	for _, kind := range on.Kinds() {
		if !kind.Is(event.HasTool) {
			c.Add(n.At, `"if" tests a tool call, and %s has none; remove it`, kind.Name)
		}
	}
	return n.Text()
}
