package cases

import (
	"slices"
	"strings"
)

// crossed finds what needs two things at once. It puts the script's texts into
// the cases that fire, and joins texts that stand close together in the script.
func (s *Search) crossed(groups [][]string) []Case {
	const bases, nearby = 8, 3
	var lists [][]Case
	texts := interleave(groups...)
	for _, c := range s.firing[:min(len(s.firing), bases)] {
		var list []Case
		for _, text := range texts[:min(len(texts), s.Limit)] {
			list = append(list, crossings(c, text)...)
		}
		s.random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		lists = append(lists, list)
	}
	var joined []Case
	for i, group := range groups {
		for _, later := range groups[i+1 : min(i+1+nearby, len(groups))] {
			joined = append(joined, s.join(group[0], later[0], i)...)
		}
	}
	return interleave(interleave(lists...), joined)
}

// join returns cases that hold two texts, neither of which fires alone.
func (s *Search) join(first, second string, turn int) (cases []Case) {
	for _, a := range s.place(first, turn) {
		for _, b := range s.place(second, turn) {
			quiet := !s.outcomes[a.filled()].Fired && !s.outcomes[b.filled()].Fired
			if quiet && a.Event == b.Event && a.Tool == b.Tool {
				cases = append(cases, merge(a, b))
			}
		}
	}
	return cases
}

func crossings(c Case, text string) (cases []Case) {
	for slot := range slots {
		if !c.has(slot) {
			continue
		}
		for _, form := range forms(slot, text) {
			words := strings.Fields(c.Text[slot])
			switch {
			case slot == Path && !strings.Contains(form, "/") && strings.Contains(c.Text[Path], "/"):
				cases = append(cases, c.with(Path, c.Text[Path][:strings.LastIndex(c.Text[Path], "/")+1]+form))
			case slot != Command:
				cases = append(cases, c.with(slot, form))
			case isWord(form) && isWord(strings.Join(words, "")):
				cases = append(cases, c.with(slot, c.Text[slot]+" "+form))
				for i := range min(len(words), 4) {
					swapped := slices.Clone(words)
					swapped[i] = form
					cases = append(cases, c.with(slot, strings.Join(swapped, " ")))
				}
			}
		}
	}
	return cases
}

func isWord(text string) bool { return !strings.ContainsAny(text, " \t\n;&|()<>'\"`$#\\") }
