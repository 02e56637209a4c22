package config

import (
	"fmt"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/scope"
)

// This file settles what a later file may do to an earlier one's entries.

// Locked lists the ids that a scope's rule files lock, if those compile.
func Locked(sc scope.Scope) (ids []string) {
	set, err := Read(sc)
	if err != nil {
		return nil
	}
	for _, e := range entriesOf(set) {
		if e.source().LockedBy != "" {
			ids = append(ids, e.id)
		}
	}
	return ids
}

// shared reports whether an entry comes from an earlier file than the one in hand.
func (c *compiler) shared(e entry) bool { return e.source().File != c.current.Name }

// frozen reports whether an earlier file has locked an entry.
func (c *compiler) frozen(e entry) bool {
	lock := e.source().LockedBy
	return lock != "" && lock != c.current.Name
}

func (c *compiler) lock(n *node, e entry) {
	if n.Get("locked").Bool() && e.source().LockedBy == "" {
		e.source().LockedBy = c.current.Name
	}
}

func (c *compiler) ignore(at yamldoc.Position, what string, e entry) {
	const format = "%s: %s is ignored, since %s locks %s; remove it, or have the rule changed there"
	c.set.Ignored = append(c.set.Ignored, fmt.Sprintf(format, at, what, e.source().LockedBy, e.id))
}

// replace puts an entry in the place of the one that has its id.
func (c *compiler) replace(old *entry, e entry) {
	same := e.same(*old)
	if c.frozen(*old) {
		if !same {
			c.ignore(e.at, "this copy", *old)
		}
		return
	}
	if c.shared(*old) && !same {
		c.override(*old, rule.Replaced)
	}
	if lock := old.source().LockedBy; lock != "" {
		e.source().LockedBy = lock
	}
	*old = e
}

// restoreLocked gives each item of use that an extended file locks the meaning that
// it has in that file alone. A file that is merely listed before it has no say.
func (c *compiler) restoreLocked(root *node, soFar []File) {
	unlocked := func(n *node) bool { return !n.Get("locked").Bool() }
	items := slices.DeleteFunc(slices.Clone(root.Get("use").Items()), unlocked)
	if !c.current.Extended || len(items) == 0 {
		return
	}
	own := withExtended(c.current, soFar)
	if len(own) == len(soFar) {
		return
	}
	alone, err := gather(own)
	if err != nil {
		return
	}
	for _, n := range items {
		id := n.Main("id").Text()
		i, known := alone.index[id]
		if !known { // it locks another file's rule, as that stands
			continue
		}
		meant := alone.entries[i]
		switch e := &c.entries[c.index[id]]; {
		case e.same(meant):
		case c.frozen(*e):
			c.ignore(n.At, "this lock", *e)
		default:
			*e = meant
			c.set.Overrides = slices.DeleteFunc(c.set.Overrides, func(o rule.Override) bool {
				return o.ID == id && !slices.Contains(alone.set.Overrides, o)
			})
			c.ignore(n.At, "an earlier file's change", *e)
		}
	}
}

// weakens reports whether an item of use would take anything from an entry.
func weakens(n *node, e entry) bool {
	return slices.ContainsFunc(n.Members(), func(member *node) bool {
		switch member.Key {
		case "id":
			return false
		case "locked", "second_hand":
			return !member.Bool()
		case "action":
			return member.Text() == string(rule.Ask) && !e.asks()
		case "mode":
			wanted := mode(n, e.mode())
			return wanted != e.mode() && (wanted > e.mode() || e.allows())
		}
		return true
	})
}

// adjusted records what an item of use did to an earlier file's entry.
func (c *compiler) adjusted(e entry, oldRev string, oldMode rule.Mode) {
	switch {
	case !c.shared(e):
	case e.mode() != oldMode:
		changes := [...]rule.Change{
			rule.Enforce: rule.Enforced,
			rule.Shadow:  rule.Shadowed,
			rule.Off:     rule.SwitchedOff,
		}
		c.override(e, changes[e.mode()])
	case e.rev() != oldRev:
		c.override(e, rule.Adjusted)
	}
}

func (c *compiler) override(e entry, change rule.Change) {
	c.set.Overrides = append(c.set.Overrides, rule.Override{
		ID: e.id, Change: change, By: c.current.Name, From: e.source().File, On: e.events(),
	})
}

// mayLower reports whether the file in hand may lower a limit on the end of a
// turn, by which it could silence a locked entry without naming it.
func (c *compiler) mayLower(n *node) bool {
	stops := rule.Where(func(k *event.Kind) bool { return k.Is(event.EndsTurn) })
	for _, e := range c.entries {
		if e.events()&stops != 0 && e.refuses() && c.frozen(e) {
			c.ignore(n.KeyAt, "this lower "+n.Key, e)
			return false
		}
	}
	return true
}

// budgets reads the file's settings for the end of a turn.
func (c *compiler) budgets(root *node) {
	set := c.set
	if n := root.Get("stop_budget"); n != nil && (n.Int() >= set.StopBudget || c.mayLower(n)) {
		set.StopBudget = n.Int()
	}
	if n := root.Get("session_budget"); n != nil {
		lower := n.Int() > 0 && (set.SessionBudget == 0 || n.Int() < set.SessionBudget)
		if !lower || c.mayLower(n) {
			set.SessionBudget = n.Int()
		}
	}
	if n := root.Get("drain_wait"); n != nil && (n.Duration() >= set.DrainWait || c.mayLower(n)) {
		set.DrainWait = n.Duration()
	}
}
