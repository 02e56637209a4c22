package cases

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/rules/rule"
)

// fromRule returns cases, still without an event, on which a rule's conditions hold or just
// fail to.
func fromRule(r *rule.Trigger) []Case {
	holding := satisfying(r.When)
	others := []*rule.Cond{r.Unless}
	r.Find(func(c *rule.Cond) bool {
		if c.Op == rule.Not {
			others = append(others, &c.Sub[0])
		}
		return false
	})
	all := holding
	for _, other := range others {
		for _, excepted := range satisfying(other) {
			all = append(all, excepted, merge(holding[0], excepted))
		}
	}
	return all
}

// satisfying returns at least one case for a condition. It is empty for a condition that it
// cannot meet.
func satisfying(c *rule.Cond) (all []Case) {
	if c == nil {
		return []Case{{}}
	}
	add := func(s Slot, texts []string, prefix string) {
		for _, text := range texts {
			all = append(all, Case{}.with(s, prefix+text))
		}
	}
	var texts []string
	for _, regex := range c.Regex {
		texts = append(texts, matching(regex.Source)...)
	}
	for _, word := range c.Words {
		matches := globbed(strings.TrimPrefix(word, "!"))
		texts = append(texts, slices.DeleteFunc(matches, func(text string) bool {
			return strings.Count(text, " ") > strings.Count(word, " ") || strings.HasSuffix(text, "/")
		})...)
	}
	switch c.Op {
	case rule.All:
		var parts [][]Case
		for i := range c.Sub {
			parts = append(parts, satisfying(&c.Sub[i]))
		}
		all = eachChoice(parts, merge)
	case rule.Any, rule.Shell:
		for i := range c.Sub {
			all = append(all, satisfying(&c.Sub[i])...)
		}
	case rule.Command, rule.Program, rule.Subcommand, rule.Flags, rule.Args:
		add(Command, texts, "")
	case rule.Reads:
		add(Path, texts, "")
		add(Command, texts, "cat ")
	case rule.Writes:
		add(Path, texts, "")
		add(Command, texts, "echo x > ")
	case rule.Path:
		add(Path, texts, "")
	case rule.Added:
		add(Content, texts, "")
	case rule.Prompt:
		add(Prompt, texts, "")
	case rule.Reply:
		add(Reply, texts, "")
	case rule.Output:
		add(Output, texts, "")
	case rule.Branch:
		add(Branch, slices.DeleteFunc(texts, func(name string) bool { return !isBranch(name) }), "")
	case rule.Field:
		add(Field, texts, "")
		for i := range all {
			all[i].Field = c.Name
		}
	}
	if all == nil {
		return []Case{{}}
	}
	return all
}

// merge joins two cases. Of two paths, branches or fields, the later stays.
func merge(a, b Case) Case {
	for s, text := range b.Text {
		slot := Slot(s)
		if text != "" && a.Text[s] != "" && slot != Path && slot != Branch && slot != Field {
			text = a.Text[s] + " " + text
		}
		a.Text[s] = cmp.Or(text, a.Text[s])
	}
	a.Field = cmp.Or(b.Field, a.Field)
	return a
}

// on puts what a frame's event can carry of a case into that frame.
func (c Case) on(frame Case) Case {
	frame.Field = c.Field
	frame.Text[Branch] = c.Text[Branch]
	for s := range slots {
		if frame.has(s) {
			frame.Text[s] = c.Text[s]
		}
	}
	if frame.Text[Command] != "" {
		frame.Text[Command] = runnable(frame.Text[Command])
	}
	return frame
}
