package cases

import (
	"slices"
	"strings"

	"hookmux/internal/rules/rule"
)

// mostFindings bounds what is shrunk and shown. The next run shows more, once these are mended.
const mostFindings = 12

// distinctFindings keeps one finding for each cause, as far as causes can be told apart,
// and shrinks it.
func (s *Search) distinctFindings() (kept []Finding) {
	// Lost refusals come first. What a side spells out comes before its variations, the
	// likeliest first.
	all := variations()
	rank := func(f Finding) (n int) {
		if f.variation != nil {
			n = 1 + slices.IndexFunc(all, func(v variation) bool { return v.name == f.variation.name })
		}
		if !s.outcomes[f.Case].Laxer {
			n += 1 + len(all)
		}
		return n
	}
	slices.SortStableFunc(s.findings, bySize)
	slices.SortStableFunc(s.findings, func(a, b Finding) int { return rank(a) - rank(b) })
	shown := 0
	for _, f := range s.findings {
		if f.variation != nil {
			f.How = f.variation.name
			f.ByDesign = s.byDesign(f)
		}
		known := func(other Finding) bool { return s.explains(other, f) }
		if (!f.ByDesign && shown == mostFindings) || slices.ContainsFunc(kept, known) {
			continue
		}
		if !f.ByDesign {
			f = s.shrink(f)
		}
		if !slices.ContainsFunc(kept, known) {
			kept = append(kept, f)
			if !f.ByDesign {
				shown++
			}
		}
	}
	return kept
}

// explains reports whether one finding makes another needless.
func (s *Search) explains(known, f Finding) bool {
	switch {
	case s.outcomes[known.Case].Difference != s.outcomes[f.Case].Difference,
		known.ByDesign != f.ByDesign:
		return false
	case f.ByDesign:
		return true
	case f.variation != nil && known.variation != nil:
		return known.How == f.How || f.addsAt()&known.addsAt() != 0
	}
	return f.holds(known.Case)
}

// ends is where a variation adds text. All that add at one end show the same wrong anchor.
type ends uint8

const (
	front ends = 1 << iota
	back
)

func (f Finding) addsAt() (at ends) {
	before, after, kept := strings.Cut(f.Text[f.variation.slot], f.base.Text[f.variation.slot])
	if kept && before != "" {
		at |= front
	}
	if kept && after != "" {
		at |= back
	}
	return at
}

// holds reports whether a case has all the words of another, in their order.
func (c Case) holds(other Case) bool {
	c = c.filled()
	other = other.filled()
	harmless := Case{Event: other.Event, Tool: other.Tool}.filled()
	for slot, text := range other.Text {
		rest := c.Text[slot]
		for _, word := range strings.Fields(text) {
			_, after, found := strings.Cut(rest, word)
			if !found && text != harmless.Text[slot] {
				return false
			}
			rest = after
		}
	}
	return other.Text != harmless.Text || c.Tool == other.Tool
}

func (s *Search) byDesign(f Finding) bool {
	analyses := func(c *rule.Cond) bool {
		return c.Op == rule.Shell || c.Op == rule.Reads || c.Op == rule.Writes
	}
	parses := slices.ContainsFunc(s.Rules, func(r *rule.Trigger) bool {
		return r.Find(analyses) != nil
	})
	outcome := s.outcomes[f.Case]
	seesThrough := f.variation.nature != plain && outcome.Stricter
	ignoresMention := f.variation.nature == mention && outcome.Laxer
	return parses && (seesThrough || ignoresMention)
}

// shrink drops words and folders from a finding, while the difference stays the same.
func (s *Search) shrink(f Finding) Finding {
	difference := s.outcomes[f.Case].Difference
	for {
		bases := smaller(f.base)
		var batch []Case
		for _, base := range bases {
			if _, tried := s.outcomes[f.variation.of(base)]; !tried {
				batch = append(batch, f.variation.of(base))
			}
		}
		for i, outcome := range s.Try(batch) {
			s.outcomes[batch[i]] = outcome
		}
		at := slices.IndexFunc(bases, func(base Case) bool {
			return s.outcomes[f.variation.of(base)].Difference == difference
		})
		if at < 0 {
			return f
		}
		f.base = bases[at]
		f.Case = f.variation.of(bases[at])
	}
}

// smaller returns the cases that lack one piece of c.
func smaller(c Case) (all []Case) {
	const mostPieces = 16
	if c.Setting != "" {
		bare := c
		bare.Setting = ""
		all = append(all, bare)
	}
	for slot, text := range c.Text {
		separator := " "
		if Slot(slot) == Path {
			separator = "/"
		}
		pieces := strings.Split(text, separator)
		for i := range min(len(pieces), mostPieces) {
			// A line keeps its program, or what is left would be another command.
			rest := strings.Join(slices.Delete(slices.Clone(pieces), i, i+1), separator)
			if strings.TrimSpace(rest) != "" && (i > 0 || Slot(slot) != Command) && pieces[i] != "" {
				all = append(all, c.with(Slot(slot), rest))
			}
		}
	}
	return all
}

// Within reports whether the case is only a command or a path, and a text holds that.
func (c Case) Within(text string) bool {
	harmless := Case{Event: c.Event, Tool: c.Tool}.filled()
	subject := c.Text[Command] + c.Text[Path]
	sameContent := c.Text[Content] == harmless.Text[Content]
	return subject != "" && sameContent && strings.Contains(text, subject)
}
