package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/paths"
)

const defaultTimeout = time.Minute

// verbs lists the actions in the order in which a rule holds them.
var verbs = [...]struct {
	verb    rule.Verb
	decides bool        // a gate has exactly one of these
	needs   event.Trait // the event has one of these
}{
	{rule.Deny, true, event.CanDeny},
	{rule.Ask, true, event.CanAsk},
	{rule.Allow, true, event.CanAllow},
	{rule.Rewrite, true, event.CanRewrite},
	{rule.Check, true, event.CanDeny},
	{rule.Context, false, event.CanContext | event.EndsTurn},
	{rule.Message, false, event.CanMessage},
	{rule.Log, false, 0},
	{rule.Run, false, 0},
}

func (c *compiler) actions(n *node, r *rule.Rule) {
	var decision rule.Verb
	for _, v := range verbs {
		member := n.Get(string(v.verb))
		if member == nil {
			continue
		}
		if v.decides && decision != "" {
			c.Add(member.KeyAt, "a gate takes one decision, and this one has %q and %q; split it into two gates",
				decision, v.verb)
		} else if v.decides {
			decision = v.verb
		}
		honours := func(k *event.Kind) bool { return v.needs == 0 || k.Is(v.needs) }
		for _, kind := range r.On.Kinds() {
			if !honours(kind) {
				c.Add(member.KeyAt, "%q cannot work on %s; choose another action, or set \"on\" to %s", v.verb,
					kind.Name, rule.Where(honours))
			}
		}
		r.Actions = append(r.Actions, c.action(v.verb, member, r))
	}
	switch mode := n.Get("mode").Text(); {
	case len(r.Actions) == 0 && mode != "":
		c.Add(n.At, "%s %q does nothing; to switch a rule of another file, write use: [{id: %[2]s, mode: %s}]",
			r.Class, r.ID, mode)
	case r.Class == rule.Gate && decision == "":
		c.Add(n.At, "gate %q decides nothing; add deny, ask, allow, rewrite or check, or move it under \"nudges\"",
			r.ID)
	case len(r.Actions) == 0:
		c.Add(n.At, "nudge %q does nothing; add context, message, log or run", r.ID)
	}
}

// changeAction makes a gate that refuses ask, or the reverse. Its examples follow.
func (c *compiler) changeAction(n *node, e entry) {
	if n == nil {
		return
	}
	r := e.rule
	if r == nil || (r.Action(rule.Deny) == nil && !e.asks()) {
		c.Add(n.KeyAt, `"action" is for a gate with deny or ask, which %s is not; remove it`, e.id)
		return
	}
	wanted := rule.Verb(n.Text())
	for _, kind := range r.On.Kinds() {
		if wanted == rule.Ask && !kind.Is(event.CanAsk) {
			c.Add(n.At, "%s judges %s, where the user cannot be asked; remove this", e.id, kind.Name)
			return
		}
	}
	for i := range r.Source.Examples {
		if example := &r.Source.Examples[i]; example.Expect == r.Verb() {
			example.Expect = wanted
		}
	}
	r.Actions[0].Verb = wanted
}

func (c *compiler) action(verb rule.Verb, n *node, r *rule.Rule) rule.Action {
	a, known := rule.Action{Verb: verb}, placeholdersOf(r)
	switch verb {
	case rule.Check, rule.Run:
		a.Exec = c.exec(n, r)
	case rule.Rewrite:
		for _, member := range n.Members() {
			a.Fields = append(a.Fields, c.setting(member, known))
		}
	case rule.Log:
		a.Text = c.template(n.Main("file"), known)
		for _, member := range n.Get("fields").Members() {
			a.Fields = append(a.Fields, c.setting(member, known))
		}
	default:
		c.speech(&a, n, r)
	}
	return a
}

// speech reads an action whose value is text, a file of text, or a command that prints it.
func (c *compiler) speech(a *rule.Action, n *node, r *rule.Rule) {
	file, run := n.Get("file"), n.Get("run")
	yes, isBool := yamldoc.ParseBool(n.Text())
	switch {
	case a.Verb == rule.Allow && yes:
	case isBool && (n.Literal || a.Verb == rule.Allow):
		c.Add(n.At, "%q cannot be %s; give it the words to say, or switch the rule off with mode: off", a.Verb,
			n.Text())
	case n.Is(yamldoc.Scalar):
		a.Text = strings.TrimRight(c.template(n, placeholdersOf(r)), "\n")
	case (file == nil) == (run == nil):
		c.Add(n.At, "%q needs exactly one of \"file\" and \"run\"; or give it plain text", a.Verb)
	case file != nil:
		c.refuse(n, `goes with "run"`, "timeout")
		a.Text, a.FromFile = c.template(file, placeholdersOf(r)), true
	default:
		a.Exec = c.exec(n, r)
	}
}

func (c *compiler) setting(n *node, known placeholders) rule.Setting {
	if n.Is(yamldoc.Mapping) {
		return rule.Setting{Name: n.Key, Replace: c.Regex(n.Get("replace")), Value: c.template(n.Get("with"), known)}
	}
	return rule.Setting{Name: n.Key, Value: c.template(n, known), JSON: n.JSON() == n.Text()}
}

func (c *compiler) exec(n *node, r *rule.Rule) *rule.Exec {
	timeout := defaultTimeout
	for _, kind := range r.On.Kinds() {
		timeout = min(timeout, kind.Ceiling()/4) // SessionEnd has only a minute in all
	}
	e := &rule.Exec{
		Dir: c.dir(n.Get("dir")), Timeout: cmp.Or(n.Get("timeout").Duration(), timeout),
		Optional: n.Get("optional").Bool(),
	}
	for _, command := range n.Main("run").Items() {
		e.Commands = append(e.Commands, c.command(command, placeholdersOf(r)))
	}
	return e
}

func (c *compiler) dir(n *node) string {
	if n == nil {
		return ""
	}
	if !filepath.IsLocal(n.Text()) || slices.Contains(strings.Split(n.Text(), "/"), "~") {
		c.Add(n.At, "%q is not below the worktree's root; write a relative path, or cd in the command", n.Text())
	}
	if dir := paths.Clean(n.Text()); dir != "." {
		return dir
	}
	return ""
}
