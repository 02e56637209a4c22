package config

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/turn/program"
)

const defaultDrainTimeout = 10 * time.Minute

func (c *compiler) drain(n *node) *rule.Drain {
	names := []string{"targets", "files", "dirs"}
	if n.Get("runner") != nil {
		names = append(names, program.Args)
	}
	d := &rule.Drain{
		ID:         c.id(n.Get("id")),
		Rev:        revise("", n),
		Mode:       mode(n, rule.Enforce),
		Source:     sourceOf(n),
		Files:      c.Globs(n.Get("files")),
		Run:        c.command(n.Get("run"), placeholders{names: names}),
		Nearest:    n.Get("nearest").Text(),
		Runner:     n.Get("runner").Text(),
		Timeout:    defaultDrainTimeout,
		OnRed:      rule.Deny,
		Failures:   c.Regexes(n.Get("failures")),
		NoTests:    c.Regexes(n.Get("no_tests")),
		NotStarted: c.Regexes(n.Get("not_started")),
	}
	if program.Named(d.Runner).Affected != nil {
		c.refuse(n, "has no effect, since this runner finds the targets", "map")
	}
	for _, pair := range n.Get("map").Members() {
		d.Map = append(d.Map, c.pair(pair))
	}
	c.drainSettings(n, d)
	return d
}

// drainSettings reads the keys that `use` can set too.
func (c *compiler) drainSettings(n *node, d *rule.Drain) {
	c.drainConditions(n, d)
	if parallel := n.Get("parallel"); parallel != nil {
		d.Parallel = parallel.Bool()
	}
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

// drainConditions adds n's when and unless to those that d has.
func (c *compiler) drainConditions(n *node, d *rule.Drain) {
	stop, _ := event.Lookup(event.Stop)
	atStop := &rule.Trigger{On: rule.Only(stop)}
	if when := n.Get("when"); when != nil {
		d.When = joined(rule.All, d.When, c.When(when, atStop))
	}
	if unless := n.Get("unless"); unless != nil {
		d.Unless = joined(rule.Any, d.Unless, c.Unless(unless, atStop))
	}
}

// joined returns a condition that is combined with an earlier one, if there is one.
func joined(op rule.Op, earlier *rule.Cond, cond rule.Cond) *rule.Cond {
	if earlier == nil {
		return &cond
	}
	return &rule.Cond{Op: op, Sub: []rule.Cond{*earlier, cond}}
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
