package engine

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// Compiler reads conditions, and the patterns that they are made of, from trees
// that fit the Grammar. It goes on after a fault, so that one run reports them all.
type Compiler struct {
	yamldoc.Faults
	Hosts Hosts
}

// When compiles a mapping whose keys must all hold on each of a rule's events.
func (c *Compiler) When(n *yamldoc.Node, t *rule.Trigger) rule.Cond {
	return c.allOf(n, site{trigger: t})
}

// Unless compiles a mapping, or a list of which one is enough. It need only
// work on one of the rule's events.
func (c *Compiler) Unless(n *yamldoc.Node, t *rule.Trigger) rule.Cond {
	return join(rule.Any, c.each(n, site{trigger: t, optional: true}))
}

// site is where a condition stands, which decides whether it can ever hold.
type site struct {
	// rule is nil inside shell and history, which do not look at the event.
	trigger *rule.Trigger
	// optional is set under any, not and unless, where it is enough that the
	// condition works on one of the rule's events.
	optional bool
}

// unfit returns an event of the rule that fails a test, unless the site lets that pass.
func (s site) unfit(works func(*event.Kind) bool) *event.Kind {
	if s.trigger == nil {
		return nil
	}
	kinds := s.trigger.On.Kinds()
	failing := slices.DeleteFunc(slices.Clone(kinds), works)
	if len(failing) == 0 || (s.optional && len(failing) < len(kinds)) {
		return nil
	}
	return failing[0]
}

// clause is one key of a mapping of conditions, with its value.
type clause struct {
	*Compiler
	site
	value   *node
	mapping *node // the one that has the key
}

func (c *Compiler) allOf(n *node, at site) rule.Cond {
	conds := c.members("", n, at)
	slices.SortStableFunc(conds, func(a, b rule.Cond) int {
		if a.Op == b.Op && a.Detail != nil && b.Detail != nil {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Or(cost(a)-cost(b), nesting(a)-nesting(b), cmp.Compare(a.Op, b.Op))
	})
	return join(rule.All, conds)
}

func (c *Compiler) each(n *node, at site) []rule.Cond {
	var conds []rule.Cond
	for _, item := range n.Items() {
		conds = append(conds, c.allOf(item, at))
	}
	return conds
}

// members compiles the keys of a mapping. The grammar has settled which may stand where.
func (c *Compiler) members(prefix string, mapping *node, at site) (conds []rule.Cond) {
	for _, member := range mapping.Members() {
		kind := conditionFor(rule.Op(prefix + member.Key))
		values := []*node{member}
		switch {
		case kind == nil: // an option, which its condition reads
			c.checkOption(prefix, member, mapping)
			continue
		case kind.compile == nil:
			conds = append(conds, c.members(member.Key+".", member, at)...)
			continue
		case kind.perName:
			values = member.Members()
		}
		for _, value := range values {
			k := clause{Compiler: c, site: at, value: value, mapping: mapping}
			cond := kind.compile(k)
			cond.Op = cmp.Or(cond.Op, kind.op)
			k.checkFit(kind)
			conds = append(conds, cond)
		}
	}
	return conds
}

// checkOption refuses an option that stands beside no condition which it qualifies.
func (c *Compiler) checkOption(prefix string, option, mapping *node) {
	isIt := func(key yamldoc.Key) bool { return key.Name == option.Key }
	var owners []string
	for _, kind := range conditions() {
		if slices.ContainsFunc(kind.optionKeys(), isIt) && string(kind.op) == prefix+kind.op.Leaf() {
			owners = append(owners, kind.op.Leaf())
		}
	}
	present := func(key string) bool { return mapping.Get(key) != nil }
	if owners != nil && !slices.ContainsFunc(owners, present) {
		c.Add(option.KeyAt, "%q does nothing alone; put %s beside it",
			option.Key, strings.Join(owners, " or "))
	}
}

// checkFit refuses a condition that would make its rule silently inert.
func (k clause) checkFit(c *condition) {
	carries := func(kind *event.Kind) bool { return Carries(kind, c.op) }
	if kind := k.unfit(carries); kind != nil {
		const format = `%q cannot work on %s; set "on" to %s`
		k.Add(k.value.KeyAt, format, k.value.Key, kind.Name, rule.Where(carries))
		return
	}
	tools := k.Hosts.ToolsOf(c.tools...)
	if k.trigger == nil || tools == nil {
		return
	}
	if !slices.ContainsFunc(tools, k.trigger.Matcher.WithAliases(k.aliases)) {
		const format = "%q cannot work with the matcher %q; add %s to the matcher"
		k.Add(k.value.KeyAt, format, k.value.Key, k.trigger.Matcher.Source, tools[0])
	}
}

func (c *Compiler) aliases(tool string) []string { return c.Hosts.Tool(tool).Aliases }

// works reports whether a condition can hold on an event.
func (c *Compiler) works(cond *rule.Cond, kind *event.Kind) bool {
	if worksOn := conditionFor(cond.Op).worksOn; worksOn != nil {
		return worksOn(c, cond, kind)
	}
	return Carries(kind, cond.Op)
}

// cost is that of the dearest condition in a tree.
func cost(cond rule.Cond) int {
	dearest := conditionFor(cond.Op).cost
	for i := 0; cond.Op.Combines() && i < len(cond.Sub); i++ {
		dearest = max(dearest, cost(cond.Sub[i]))
	}
	return dearest
}

// nesting puts a plain condition before a tree of the same cost.
func nesting(cond rule.Cond) int {
	if cond.Op.Combines() {
		return 1
	}
	return 0
}

func join(op rule.Op, conds []rule.Cond) rule.Cond {
	if len(conds) == 1 {
		return conds[0]
	}
	return rule.Cond{Op: op, Sub: conds}
}

// compileBoolean keeps true as an N of 1.
func compileBoolean(k clause) (cond rule.Cond) {
	if k.value.Bool() {
		cond.N = 1
	}
	return cond
}
