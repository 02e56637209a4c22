package cases

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"hookmux/internal/rules/rule"
)

// Outcome is what the two sides made of a case.
type Outcome struct {
	Fired      bool   // one of them said something
	Difference string // "" if they agree
	Stricter   bool   // the difference is that the rules refuse more
	Laxer      bool   // or less
}

// Search looks for cases on which a script and its rules differ.
type Search struct {
	Frames   []Case // the events and tools that concern either side
	Examples []Case
	Rules    []*rule.Trigger
	Sources  []Source
	Limit    int // of cases, without those that shrinking takes
	Seed     uint64
	// Try returns an outcome for each case, or fewer if time is up.
	Try func([]Case) []Outcome

	random   *rand.Rand
	outcomes map[Case]Outcome
	firing   []Case // on which the sides agree, and speak
	findings []Finding
}

// Finding is a case on which the sides differ.
type Finding struct {
	Case
	How string // the variation that brought it out, if one did
	// ByDesign marks a difference that comes from parsing the shell line: the
	// rule sees a command in disguise, or lets a mere mention of it pass.
	ByDesign bool

	base      Case
	variation *variation
}

// trial is a case with the way in which it was made.
type trial struct {
	base      Case
	variation *variation
}

// Run returns the smallest case of each difference that it finds.
func (s *Search) Run() []Finding {
	s.random = rand.New(rand.NewPCG(s.Seed, 0))
	s.outcomes = map[Case]Outcome{}
	groups := fragments(s.Sources)
	seeds := unvaried(distinct(s.seeds(groups)))
	// A small script needs few cases. Each round leaves some for those after it.
	limit := min(s.Limit, 100+3*len(seeds))
	s.round(limit/2, seeds)
	s.round(limit*3/4, s.varied())
	s.round(limit*9/10, unvaried(s.crossed(groups)))
	s.round(limit, slices.Concat(seeds, s.varied()))
	return s.distinctFindings()
}

func unvaried(cases []Case) (trials []trial) {
	for _, c := range cases {
		trials = append(trials, trial{base: c.filled()})
	}
	return trials
}

// round tries what is new of some trials, in order, until so many cases have been tried in all.
func (s *Search) round(until int, trials []trial) {
	var batch []Case
	made := map[Case]trial{}
	for _, t := range trials {
		c := t.variation.of(t.base)
		_, tried := s.outcomes[c]
		if _, queued := made[c]; !tried && !queued && len(s.outcomes)+len(batch) < until {
			batch = append(batch, c)
			made[c] = t
		}
	}
	for i, outcome := range s.Try(batch) {
		c := batch[i]
		t := made[batch[i]]
		s.outcomes[c] = outcome
		switch {
		case outcome.Difference != "":
			s.findings = append(s.findings, Finding{Case: c, base: t.base, variation: t.variation})
		case outcome.Fired && t.variation == nil:
			s.firing = append(s.firing, c)
		}
	}
}

// seeds are what either side spells out. The plainest text of every pattern comes before
// the second of any.
func (s *Search) seeds(groups [][]string) []Case {
	lists := [][]Case{s.Frames, s.Examples}
	var own []Case
	for i := range s.Rules {
		for _, c := range fromRule(s.Rules[i]) {
			for _, frame := range s.Frames {
				own = append(own, c.on(frame))
			}
		}
	}
	for _, group := range groups {
		var list []Case
		for i, text := range group {
			// The tools of one kind take turns; each meets the cases that fire later.
			list = append(list, s.place(text, i+len(lists))...)
		}
		lists = append(lists, list)
	}
	return interleave(slices.Concat(s.Frames, s.Examples, own), interleave(lists...))
}

// place puts a text into each slot that some frame has, in the frame whose turn it is.
func (s *Search) place(text string, turn int) (cases []Case) {
	for slot := range slots {
		lacksSlot := func(frame Case) bool { return !frame.has(slot) }
		frames := slices.DeleteFunc(slices.Clone(s.Frames), lacksSlot)
		for _, form := range forms(slot, text) {
			if len(frames) > 0 {
				cases = append(cases, frames[turn%len(frames)].with(slot, form))
			}
		}
	}
	return cases
}

// varied takes the cases that fire through the other tools and the variations.
// A few cases get every variation, while all get the likeliest.
func (s *Search) varied() []trial {
	var moved, deep, wide []trial
	firing := slices.Clone(s.firing)
	repeats := repeats(firing)
	slices.SortStableFunc(firing, func(a, b Case) int { return repeats[a] - repeats[b] })
	for _, c := range firing {
		for _, frame := range s.Frames {
			frame.Setting = c.Setting
			if other := c.on(frame); other.Tool != c.Tool && other.Text != frame.Text {
				moved = append(moved, trial{base: other.filled()})
			}
		}
	}
	all := variations()
	add := func(trials *[]trial, c Case, v *variation) {
		if v.of(c) != c {
			*trials = append(*trials, trial{c, v})
		}
	}
	for _, c := range firing {
		for i := range all {
			add(&deep, c, &all[i])
		}
	}
	for i := range all {
		for _, c := range firing {
			add(&wide, c, &all[i])
		}
	}
	return interleave(wide, deep, moved)
}

// repeats counts, for each case, the earlier ones that begin with the same two words.
func repeats(cases []Case) map[Case]int {
	counts := map[Case]int{}
	seen := map[string]int{}
	for _, c := range cases {
		words := strings.Fields(strings.Join(c.Text[:], " "))
		gist := strings.Join(words[:min(len(words), 2)], " ")
		counts[c] = seen[gist]
		seen[gist]++
	}
	return counts
}

// interleave takes one item from each list in turn.
func interleave[T any](lists ...[]T) (all []T) {
	for i, more := 0, true; more; i++ {
		more = false
		for _, list := range lists {
			if i < len(list) {
				all = append(all, list[i])
				more = true
			}
		}
	}
	return all
}

func size(c Case) int { return len(strings.Join(c.Text[:], "")) + len(c.Setting) }

func bySize(a, b Finding) int { return cmp.Compare(size(a.Case), size(b.Case)) }
