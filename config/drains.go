package config

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

const defaultDrainTimeout = 10 * time.Minute

func (c *compiler) drain(n *node) *rule.Drain {
	d := &rule.Drain{
		ID: c.id(n.Get("id")), Rev: revise("", n), Mode: mode(n, rule.Enforce), Source: sourceOf(n),
		Files:   c.Globs(n.Get("files")),
		Run:     c.command(n.Get("run"), placeholders{names: []string{"targets", "files", "dirs"}}),
		Nearest: n.Get("nearest").Text(),
		Timeout: defaultDrainTimeout, OnRed: rule.Deny,
		Failures:   c.Regexes(n.Get("failures")),
		NoTests:    c.Regexes(n.Get("no_tests")),
		NotStarted: c.Regexes(n.Get("not_started")),
	}
	for _, pair := range n.Get("map").Members() {
		d.Map = append(d.Map, c.pair(pair))
	}
	c.drainSettings(n, d)
	return d
}

// drainSettings reads the keys that `use` can set too.
func (c *compiler) drainSettings(n *node, d *rule.Drain) {
	if dir := n.Get("dir"); dir != nil {
		d.Dir = c.dir(dir)
	}
	if timeout := n.Get("timeout"); timeout != nil {
		d.Timeout = timeout.Duration()
	}
	switch onRed := n.Get("on_failure").Text(); onRed {
	case "":
	case "block":
		d.OnRed = rule.Deny
	default:
		d.OnRed = rule.Verb(onRed)
	}
}

func (c *compiler) pair(n *node) rule.Mapping {
	if err := pattern.CheckGlob(n.Key); err != nil {
		c.Add(n.KeyAt, "%v", err)
	}
	bound := template.Names(n.Key)
	for _, to := range n.Items() {
		for _, name := range template.Names(to.Text()) {
			if slices.Contains(bound, name) {
				continue
			}
			hint := "put it into the path on the left too"
			if len(bound) > 0 {
				hint = "it has {" + strings.Join(bound, "} and {") + "}"
			}
			c.Add(to.At, "{%s} is not in %q; %s", name, n.Key, hint)
			return rule.Mapping{}
		}
	}
	return rule.Mapping{From: n.Key, To: c.Globs(n, bound...)}
}
