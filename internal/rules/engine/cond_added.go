package engine

import (
	"errors"
	"iter"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&addedCondition)

var addedCondition = condition{
	op: rule.Added, doc: "A regular expression for text that an edit introduces.",
	levels: onEvent, shape: searchShape,
	needs: event.HasTool, tools: []event.Class{event.Write},
	cost: costSearch + 5, compile: compileSearch, judge: (*evaluation).added,
}

// added holds if an edit's new text has a match more often than its old text.
func (ev *evaluation) added(c *rule.Cond, _ *command.Command) Truth {
	changes := ev.Event.Changes()
	if len(changes) == 0 && ev.Event.Class == event.Write {
		return ev.fault(errors.New("the payload lacks the text of the edit"))
	}
	for _, change := range changes {
		if change.Path != ev.Event.Path || !couldMatch(c, &pattern.Text{Value: change.New}) {
			continue
		}
		if change.Whole && ev.world.Machine != nil {
			change.Old, _ = ev.world.Machine.Read(ev.Event.Path)
		}
		before := map[string]int{}
		for match := range matches(c, change.Old) {
			before[match]++
		}
		for match := range matches(c, change.New) {
			before[match]--
			if before[match] >= 0 {
				continue
			}
			ev.match = match
			if change.Whole && ev.world.Machine == nil {
				return Maybe
			}
			return Yes
		}
	}
	return No
}

func matches(c *rule.Cond, whole string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range pieces(c, &pattern.Text{Value: whole}) {
			for _, r := range c.Regex {
				if !r.Could(&pattern.Text{Value: piece}) {
					continue
				}
				for _, match := range r.Regexp().FindAllString(piece, -1) {
					if !yield(match) {
						return
					}
				}
			}
		}
	}
}
