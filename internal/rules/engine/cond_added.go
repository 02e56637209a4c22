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
	op: rule.Added, doc: "A regular expression for text that an edit or a shell line puts into a file.",
	levels: onEvent, shape: searchShape,
	needs: event.HasTool, tools: []event.Class{event.Write, event.Shell},
	cost: costSearch + 5, compile: compileSearch, judge: (*evaluation).added,
}

// added holds if an edit's new text has a match more often than its old text.
func (ev *evaluation) added(c *rule.Cond, _ *command.Command) Truth {
	if ev.Event.Class == event.Shell {
		return ev.addedByShell(c)
	}
	changes := ev.Event.Changes()
	if len(changes) == 0 && ev.Event.Class == event.Write {
		return ev.fault(errors.New("the payload lacks the text of the edit"))
	}
	result := No
	for i := 0; i < len(changes) && result == No; i++ {
		if changes[i].Path == ev.Event.Path {
			result = ev.introduces(c, changes[i])
		}
	}
	return result
}

// addedByShell judges the text that a line writes. Each file has a round of its own, so
// that the rule's path conditions are about the file which gets the text.
func (ev *evaluation) addedByShell(c *rule.Cond) Truth {
	script, err := ev.Shell()
	if ev.strict {
		return No // that a line writes a text says nothing of what else it does
	}
	if err != nil || len(script.Unparsed) > 0 {
		if ev.excusing() || !ev.has(c, ev.Event.Command) {
			return No
		}
		return ev.fault(errors.New("the command cannot be analysed, and it holds " + ev.match))
	}
	result := No
	for _, cmd := range script.Commands {
		for _, edit := range cmd.Edits() {
			if ev.passesOver(edit.File) || (ev.focus != nil && !ev.look().covers(cmd, edit.File)) {
				continue
			}
			whole := edit.Whole && !ev.Event.Is(event.HasOutput) // by then the old text is gone
			change := event.Change{Path: edit.File.Path, Old: edit.Old, New: edit.New, Whole: whole}
			adds := ev.introduces(c, change)
			switch {
			case adds == No:
			case ev.negated || ev.focus != nil:
				result = max(result, adds)
			case ev.chosen == nil && ev.gathered == nil:
				ev.asked = true
				return Maybe
			case ev.chosen == nil || ev.chosen.Write:
				result = max(result, min(adds, ev.found(cmd, edit.File)))
			}
			if result == Yes {
				return Yes
			}
		}
	}
	return result
}

// introduces judges one change.
func (ev *evaluation) introduces(c *rule.Cond, change event.Change) Truth {
	if !couldMatch(c, &pattern.Text{Value: change.New}) {
		return No
	}
	if change.Whole && ev.world.Machine != nil {
		change.Old, _ = ev.world.Machine.Read(change.Path)
	}
	before := map[string]int{}
	for match := range matches(c, change.Old) {
		before[match]++
	}
	for match := range matches(c, change.New) {
		if before[match]--; before[match] >= 0 {
			continue
		}
		ev.match = match
		if change.Whole && ev.world.Machine == nil {
			return Maybe
		}
		return Yes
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
