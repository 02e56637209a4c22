package engine

import (
	"iter"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// piecewise reports whether a text condition looks at lines or sentences.
func piecewise(c *rule.Cond) bool {
	return c.Detail != nil && (c.Lines || c.Prose || len(c.Except) > 0)
}

// pieces yields the parts of a text in which a condition's matches count.
func pieces(c *rule.Cond, whole string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !piecewise(c) {
			yield(whole)
			return
		}
		all := strings.Lines(whole)
		if c.Prose {
			all = pattern.Sentences(whole)
		}
		for piece := range all {
			piece = strings.TrimRight(piece, "\r\n")
			text := pattern.Text{Value: piece}
			matches := func(r pattern.Regex) bool { return r.Could(&text) && r.Regexp().MatchString(piece) }
			if slices.ContainsFunc(c.Regex, matches) && !slices.ContainsFunc(c.Except, matches) && !yield(piece) {
				return
			}
		}
	}
}

func (q *inquiry) text(c *rule.Cond, text *pattern.Text) Truth {
	if !piecewise(c) {
		return q.find(c, text)
	}
	// Prose is tidied before it is matched, so the raw text says nothing about it.
	if c.Prose || could(c, text) {
		for piece := range pieces(c, text.Value) {
			return q.find(c, &pattern.Text{Value: piece})
		}
	}
	return No
}

// commandText judges the raw text of a command. In any line but one plain
// command, a match in one part says nothing of the rest, and so allows nothing.
func (q *inquiry) commandText(c *rule.Cond) Truth {
	return truth(q.text(c, &q.command) == Yes && (!q.strict || q.isLoneCommand()))
}

func (q *inquiry) field(c *rule.Cond) Truth {
	value, ok := q.Event.Field(c.Name)
	switch {
	case !ok:
		return No
	case value != "" && value == q.Event.Command:
		return q.commandText(c)
	}
	return q.text(c, &pattern.Text{Value: value})
}

func could(c *rule.Cond, text *pattern.Text) bool {
	return slices.ContainsFunc(c.Regex, func(r pattern.Regex) bool { return r.Could(text) })
}

func (q *inquiry) find(c *rule.Cond, text *pattern.Text) Truth {
	for i := range c.Regex {
		if match, ok := c.Regex[i].Find(text); ok {
			q.match = match
			return Yes
		}
	}
	return No
}

// added holds if an edit's new text has a match more often than its old text.
func (q *inquiry) added(c *rule.Cond) Truth {
	for _, change := range q.Event.Changes() {
		if !could(c, &pattern.Text{Value: change.New}) {
			continue
		}
		if change.Whole && q.world.Machine != nil {
			change.Old, _ = q.world.Machine.Read(q.Event.Path)
		}
		before := map[string]int{}
		for match := range matches(c, change.Old) {
			before[match]++
		}
		for match := range matches(c, change.New) {
			if before[match]--; before[match] >= 0 {
				continue
			}
			if q.match = match; change.Whole && q.world.Machine == nil {
				return Maybe
			}
			return Yes
		}
	}
	return No
}

func matches(c *rule.Cond, whole string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range pieces(c, whole) {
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
