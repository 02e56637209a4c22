package replay

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// condition is one that is measured on its own.
type condition struct {
	clause string // where it stands: "when", "unless", "when any not"
	*rule.Cond
	suffices bool // when holds if it does
	alone    bool // no other in when has its key
}

// refutedBy reports whether a result shows that the condition did not hold.
// That is the commonest case by far, and saves judging it a second time.
func (c *condition) refutedBy(result *engine.Result) bool {
	missed := result.Outcome == event.NoMatch || result.Outcome == event.NoText ||
		result.Outcome == event.NoEvidence
	return missed && (c.suffices || (c.alone && result.At == c.Op.String()))
}

// conditionsOf lists a rule's conditions, below any all, any and not. Of a built-in
// that has too many to read, it lists only the outermost.
func conditionsOf(r *subject) []condition {
	const readable = 8
	all := leaves("when", r.When, true)
	list := all
	if r.Source != nil && r.Source.Builtin && len(all) > readable {
		list = outermost(r.When)
	}
	for i := range list {
		c := &list[i]
		c.alone = !slices.ContainsFunc(all, func(other condition) bool {
			return other.Cond != c.Cond && other.Op.String() == c.Op.String()
		})
		if r.verb == rule.Allow { // it asks more of a shell line than the condition on its own does
			c.alone = false
			c.suffices = false
		}
	}
	list = append(list, leaves("unless", r.Unless, false)...)
	for i := 0; r.Limits != nil && i < len(r.Limits.Exempt); i++ {
		list = append(list, leaves("exempt", &r.Limits.Exempt[i].When, false)...)
	}
	return list
}

// outermost lists the plain conditions that stand directly in a when.
func outermost(when *rule.Cond) (list []condition) {
	for i := range when.Sub {
		if c := &when.Sub[i]; when.Op == rule.All && !c.Op.Combines() {
			list = append(list, condition{clause: "when", Cond: c})
		}
	}
	return list
}

func leaves(clause string, c *rule.Cond, suffices bool) (list []condition) {
	switch {
	case c == nil:
		return nil
	case c.Op == rule.Any || c.Op == rule.Not:
		clause += " " + c.Op.String()
	case c.Op != rule.All:
		return []condition{{clause: clause, Cond: c, suffices: suffices}}
	}
	for i := range c.Sub {
		list = append(list, leaves(clause, &c.Sub[i], suffices && c.Op == rule.Any)...)
	}
	return list
}

// runsCommand returns the action that decides by running something, or "".
func runsCommand(verb rule.Verb) string {
	switch verb {
	case rule.Check:
		return "check"
	case rule.Launch:
		return "script"
	}
	return ""
}

// liveParts names what a rule needs of the machine as it was.
func liveParts(r *subject) (names []string) {
	r.Find(func(c *rule.Cond) bool {
		if engine.IsLive(c) {
			names = append(names, c.Op.String())
		}
		return false
	})
	return names
}

// unrecordedFields names the fields that a rule reads and no transcript holds.
func unrecordedFields(r *subject, format past.Format) (names []string) {
	r.Find(func(c *rule.Cond) bool {
		if c.Op == rule.Field {
			if top, _, _ := strings.Cut(c.Name, "."); !format.ShowsField(top) {
				names = append(names, "field "+top)
			}
		}
		return false
	})
	return names
}
