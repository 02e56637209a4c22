package config

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

// site is where a condition stands, which decides whether it can ever hold.
type site struct {
	// rule is nil inside shell and history, which do not look at the event.
	rule *rule.Rule
	// optional is set under any, not and unless, where it is enough that the
	// condition works on one of the rule's events.
	optional bool
}

// checkSite refuses a condition that would make its rule silently inert.
func (c *compiler) checkSite(n *node, cond *rule.Cond, at site) {
	if at.rule == nil || cond.Op == rule.All {
		return
	}
	kinds := at.rule.On.Kinds()
	unfit := slices.DeleteFunc(slices.Clone(kinds), func(k *event.Kind) bool { return works(cond, k) })
	switch {
	case cond.Op == rule.Field && cond.Name == "stop_hook_active":
		c.Add(n.Get(cond.Name).KeyAt, "rules do not read stop_hook_active; remove it, since \"stop_budget\" already guards against loops")
	case len(unfit) == 0 || at.optional && (len(unfit) < len(kinds) || cond.Op == rule.Any):
		c.checkMatcher(n, cond.Op, at.rule)
	case cond.Op == rule.Field:
		c.Add(n.Get(cond.Name).KeyAt, "%s has no field %q; %s", unfit[0].Name, firstStep(cond.Name), fieldHint(firstStep(cond.Name), unfit[0]))
	case cond.Op == rule.Any:
		c.Add(n.KeyAt, "nothing under \"any\" can work on %s; add a condition for it, or take it out of \"on\"", unfit[0].Name)
	default:
		c.Add(n.KeyAt, "%q cannot work on %s; set \"on\" to %s", n.Key, unfit[0].Name, eventsWhere(func(k *event.Kind) bool { return works(cond, k) }))
	}
}

func fieldHint(name string, kind *event.Kind) string {
	if kind.Is(event.HasTool) && text.Nearest(name, host.Fields(kind)) == "" {
		return "a tool's own fields are written like tool_input." + name
	}
	return text.Hint(name, host.Fields(kind))
}

func (c *compiler) checkMatcher(n *node, op rule.Op, r *rule.Rule) {
	var tools []string
	switch op {
	case rule.Command, rule.Shell:
		tools = host.ToolsOf(event.Shell)
	case rule.Added:
		tools = host.ToolsOf(event.Write)
	case rule.Writes:
		tools = host.ToolsOf(event.Write, event.Shell)
	case rule.Reads:
		tools = host.ToolsOf(event.Read, event.Search, event.Shell)
	}
	if tools != nil && !slices.ContainsFunc(tools, r.Matcher.Match) {
		c.Add(n.KeyAt, "%q cannot work with the matcher %q; add %s to the matcher", n.Key, r.Matcher.Source, tools[0])
	}
}

// works reports whether a condition can hold on an event.
func works(cond *rule.Cond, kind *event.Kind) bool {
	switch cond.Op {
	case rule.All:
		return !slices.ContainsFunc(cond.Sub, func(sub rule.Cond) bool { return !works(&sub, kind) })
	case rule.Any:
		return slices.ContainsFunc(cond.Sub, func(sub rule.Cond) bool { return works(&sub, kind) })
	case rule.Field:
		return slices.Contains(host.Fields(kind), firstStep(cond.Name))
	}
	return carries(kind, cond.Op)
}

// carries reports whether an event has what a kind of condition looks at.
func carries(kind *event.Kind, op rule.Op) bool {
	switch op {
	case rule.Command, rule.Shell, rule.Added, rule.Reads, rule.Writes:
		return kind.Is(event.HasTool)
	case rule.Path:
		return kind.Is(event.HasTool | event.HasFile)
	case rule.Output:
		return kind.Is(event.HasOutput)
	case rule.Prompt:
		return kind.Is(event.HasPrompt)
	case rule.Reply:
		return kind.Is(event.HasReply)
	}
	return true
}

func firstStep(path string) string {
	first, _, _ := strings.Cut(path, ".")
	return first
}

// eventsWhere names the events that pass a test, as "A, B or C".
func eventsWhere(test func(*event.Kind) bool) string {
	var names []string
	for i := range event.Kinds {
		if test(&event.Kinds[i]) {
			names = append(names, event.Kinds[i].Name)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
