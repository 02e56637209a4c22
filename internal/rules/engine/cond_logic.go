package engine

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// These three have no judge: they are the walk itself, in evaluation.holds.
var _, _, _ = register(&allCondition), register(&anyCondition), register(&notCondition)

const everyLevel = onEvent | onCommand | onPastCall

var allCondition = condition{
	op: rule.All, doc: "Every one of these holds.",
	levels: everyLevel,
	shape:  func(g grammar) *shape { return g.own.Some() },
	worksOn: func(c *Compiler, cond *rule.Cond, kind *event.Kind) bool {
		fails := func(sub rule.Cond) bool { return !c.works(&sub, kind) }
		return !slices.ContainsFunc(cond.Sub, fails)
	},
	compile: func(k clause) rule.Cond {
		all := k.each(k.value, k.site)
		slices.SortStableFunc(all, func(a, b rule.Cond) int { return cost(a) - cost(b) })
		return rule.Cond{Sub: all}
	},
}

var anyCondition = condition{
	op: rule.Any, doc: "At least one of these holds.",
	levels:  everyLevel,
	shape:   func(g grammar) *shape { return g.own.Some() },
	worksOn: (*Compiler).anyWorks,
	compile: func(k clause) rule.Cond {
		if len(k.value.Members()) > 1 {
			k.Add(k.value.KeyAt,
				`all keys of one mapping must hold, also under "any"; make each alternative an item of a list`)
		}
		cond := rule.Cond{Sub: k.each(k.value, site{trigger: k.trigger, optional: true})}
		works := func(kind *event.Kind) bool { return k.anyWorks(&cond, kind) }
		if kind := k.unfit(works); kind != nil && !k.optional {
			const format = `nothing under "any" can work on %s; ` +
				`add a condition for it, or take it out of "on"`
			k.Add(k.value.KeyAt, format, kind.Name)
		}
		return cond
	},
}

func (c *Compiler) anyWorks(cond *rule.Cond, kind *event.Kind) bool {
	return slices.ContainsFunc(cond.Sub, func(sub rule.Cond) bool { return c.works(&sub, kind) })
}

var notCondition = condition{
	op: rule.Not, doc: "This does not hold.",
	levels: everyLevel,
	shape:  func(g grammar) *shape { return g.own },
	compile: func(k clause) rule.Cond {
		return rule.Cond{Sub: k.each(k.value, site{trigger: k.trigger, optional: true})}
	},
}
