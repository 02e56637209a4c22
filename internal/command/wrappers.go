package command

import (
	"path"
	"slices"
	"strings"
)

// quietFlags change neither what a wrapper runs nor its status.
const quietFlags = "-- -y --yes --no-install --frozen --locked --no-sync --offline -q"

// Unwrap takes off the words that surely do no more than start another program and
// pass on its status. The program that is left goes by its base name.
func Unwrap(words []string) []string {
	words = slices.Concat([]string{path.Base(words[0])}, words[1:])
	for form := range strings.SplitSeq(programNamed(words[0]).relays, ",") {
		n := strings.Count(form, " ") + 1
		if form == "" || len(words) <= n {
			continue
		}
		if fits, _ := path.Match(form, strings.Join(words[:n], " ")); fits {
			for len(words) > n+1 && Listed(quietFlags, words[n]) {
				n++
			}
			return Unwrap(words[n:])
		}
	}
	return words
}

// ClaudeLooksThrough reports whether Claude Code may try a permission rule on the
// command that a program wraps.
func ClaudeLooksThrough(program string) bool {
	name := program[strings.LastIndexByte(program, '/')+1:]
	return Listed(programNamed(name).claude, name)
}
