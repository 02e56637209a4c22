package config

import (
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// permissionRule reads a script's "if", which may be absent.
func (c *compiler) permissionRule(n *node, r *rule.Rule) string {
	if n == nil {
		return ""
	}
	if _, reproducible := host.Default().Settings().Condition(n.Text()); !reproducible {
		c.Add(n.At, "hookmux cannot judge %q as the host does; write a tool's name, Bash(PATTERN), "+
			"a file tool with a relative glob, or use when", n.Text())
	}
	for _, kind := range r.On.Kinds() {
		if !kind.Is(event.HasTool) {
			c.Add(n.At, `"if" tests a tool call, and %s has none; remove it`, kind.Name)
		}
	}
	return n.Text()
}
