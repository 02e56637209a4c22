package engine

import (
	"iter"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// This file has what the conditions on text share.

func searchShape(g grammar) *shape {
	return &shape{Name: "search", Each: yamldoc.Text.One(), Keys: []yamldoc.Key{
		{
			Name: "matches", Shape: textsShape(g), Required: true,
			Doc: "Regular expressions (RE2). One match is enough.",
		},
		{
			Name: "except", Shape: textsShape(g),
			Doc: "A line or sentence that matches one of these does not count.",
		},
		{
			Name: "in", Shape: yamldoc.Choice("unit of text", "lines", "prose"),
			Doc: "With prose, judge sentence by sentence and leave out code and quotations.",
		},
	}}
}

func compileSearch(k clause) rule.Cond {
	cond := rule.Cond{Regex: k.Regexes(k.value.Main("matches"))}
	except := k.value.Get("except")
	in := k.value.Get("in").Text()
	if except != nil || in != "" {
		cond.Detail = &rule.Detail{Except: k.Regexes(except), Lines: in == "lines", Prose: in == "prose"}
	}
	return cond
}

func showSearch(c *rule.Cond) string {
	if c.Detail != nil && c.Except != nil {
		return "{matches: " + showRegexes(c.Regex) + ", except: " + showRegexes(c.Except) + "}"
	}
	return showRegexes(c.Regex)
}

func showRegexes(regexes []pattern.Regex) string {
	texts := make([]string, len(regexes))
	for i, r := range regexes {
		texts[i] = "'" + r.Source + "'"
	}
	return Listed(texts)
}

// piecewise reports whether a text condition looks at lines or sentences.
func piecewise(c *rule.Cond) bool {
	return c.Detail != nil && (c.Lines || c.Prose || len(c.Except) > 0)
}

// pieces yields the parts of a text in which a condition's matches count.
func pieces(c *rule.Cond, whole *pattern.Text) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !piecewise(c) {
			yield(whole.Value)
			return
		}
		if c.Prose {
			sentences := whole.Sentences()
			for i := range sentences {
				if counts(c, &sentences[i]) && !yield(sentences[i].Value) {
					return
				}
			}
			return
		}
		for line := range strings.Lines(whole.Value) {
			line = strings.TrimRight(line, "\r\n")
			if counts(c, &pattern.Text{Value: line}) && !yield(line) {
				return
			}
		}
	}
}

// counts reports whether a line or a sentence matches, and is no exception.
func counts(c *rule.Cond, piece *pattern.Text) bool {
	matches := func(r pattern.Regex) bool {
		return r.Could(piece) && r.Regexp().MatchString(piece.Value)
	}
	return slices.ContainsFunc(c.Regex, matches) && !slices.ContainsFunc(c.Except, matches)
}

func (ev *evaluation) text(c *rule.Cond, text *pattern.Text) Truth {
	if !piecewise(c) {
		return ev.find(c, text)
	}
	// Prose is tidied before it is matched, so the raw text says nothing about it.
	if c.Prose || couldMatch(c, text) {
		for piece := range pieces(c, text) {
			return ev.find(c, &pattern.Text{Value: piece})
		}
	}
	return No
}

// Sentence returns the sentence of the reply or the prompt on which a rule fired,
// or "" if it searched neither.
func (m *Match) Sentence() string {
	ev := m.hit
	if ev == nil || ev.passage == "" || ev.Event.Tool != "" {
		return ""
	}
	if ev.prose {
		return pattern.Written(ev.Event.Reply+ev.Event.Prompt, ev.passage)
	}
	return pattern.Around(ev.passage, ev.match)
}

func couldMatch(c *rule.Cond, text *pattern.Text) bool {
	return slices.ContainsFunc(c.Regex, func(r pattern.Regex) bool { return r.Could(text) })
}

func (ev *evaluation) find(c *rule.Cond, text *pattern.Text) Truth {
	for i := range c.Regex {
		if match, ok := c.Regex[i].Find(text); ok {
			ev.match = match
			ev.passage = text.Value
			ev.prose = c.Detail != nil && c.Prose
			return Yes
		}
	}
	return No
}
