package pattern

import "slices"

// Alternatives writes out the braces of a glob: {a,b}/*.{c,d} is four globs.
// Each pair multiplies them, so past a limit the first braces stay as they are.
func Alternatives(glob string) []string {
	const mostBytes = 256 << 10
	globs := []string{glob}
	for {
		var next []string
		size := 0
		for _, glob := range globs {
			before, choices, after := lastBraces(glob)
			for _, choice := range choices {
				size += len(before) + len(choice) + len(after) + 1
				if size > mostBytes {
					return globs
				}
				next = append(next, before+choice+after)
			}
		}
		if slices.Equal(next, globs) {
			return globs
		}
		globs = next
	}
}

// lastBraces cuts a glob at the braces that close last. With none, it is its own only choice.
func lastBraces(glob string) (before string, choices []string, after string) {
	var open [][]int // for each brace that is open, where it and its commas stand
	var last []int
	for i := 0; i < len(glob); i++ {
		inner := len(open) - 1
		switch c := glob[i]; {
		case c == '\\':
			i++
		case c == '{':
			open = append(open, []int{i})
		case c == ',' && inner >= 0:
			open[inner] = append(open[inner], i)
		case c == '}' && inner >= 0:
			last = append(open[inner], i)
			open = open[:inner]
		}
	}
	if last == nil {
		return "", []string{glob}, ""
	}
	for i, end := range last[1:] {
		choices = append(choices, glob[last[i]+1:end])
	}
	return glob[:last[0]], choices, glob[last[len(last)-1]+1:]
}
