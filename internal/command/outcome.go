package command

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// Outcome is how a command or a test ends, as far as its words decide that.
type Outcome int8

// The outcomes, ordered so that "and" is min, "or" is max and "not" is the negative.
const (
	Fails Outcome = iota - 1
	Undecided
	Succeeds
)

// OutcomeOf returns the outcome that is known to be so.
func OutcomeOf(succeeds bool) Outcome {
	if succeeds {
		return Succeeds
	}
	return Fails
}

// Outcome decides test, true and false. What depends on the disk stays undecided.
func (c *Command) Outcome() Outcome {
	switch c.Program {
	case "true", ":":
		return Succeeds
	case "false":
		return Fails
	case "test":
		return test(c.words[1:])
	case "[":
		return test(c.words[1:max(len(c.words)-1, 1)])
	}
	return Undecided
}

func test(words []Field) Outcome {
	find := func(operator string) int {
		return slices.IndexFunc(words, func(w Field) bool { return w.Text == operator })
	}
	switch or, and := find("-o"), find("-a"); {
	case len(words) > 3 && or > 0:
		return max(test(words[:or]), test(words[or+1:]))
	case len(words) > 3 && and > 0:
		return min(test(words[:and]), test(words[and+1:]))
	case len(words) > 1 && words[0].Text == "!":
		return -test(words[1:])
	case len(words) == 0:
		return Fails
	case len(words) == 1:
		return Compare(words[0].Text, "!=", "")
	case len(words) == 2 && words[0].Text == "-n":
		return Compare(words[1].Text, "!=", "")
	case len(words) == 2 && words[0].Text == "-z":
		return Compare(words[1].Text, "=", "")
	case len(words) == 3:
		return Compare(words[0].Text, words[1].Text, words[2].Text)
	}
	return Undecided
}

// Compare decides a comparison of texts or numbers, with an operator of test.
func Compare(x, operator, y string) Outcome {
	if IsMarked(x) || IsMarked(y) {
		return Undecided
	}
	switch operator {
	case "=", "==":
		return OutcomeOf(x == y)
	case "!=":
		return OutcomeOf(x != y)
	}
	m, errX := strconv.Atoi(x)
	n, errY := strconv.Atoi(y)
	switch {
	case errX != nil || errY != nil || !Listed("-eq -ne -lt -le -gt -ge", operator):
		return Undecided
	case m < n:
		return OutcomeOf(Listed("-ne -lt -le", operator))
	case m > n:
		return OutcomeOf(Listed("-ne -gt -ge", operator))
	}
	return OutcomeOf(Listed("-eq -le -ge", operator))
}

// Fits decides whether text fits a shell's pattern, in which a * takes slashes too.
func Fits(text, pattern string) Outcome {
	if IsMarked(text) || IsUnknown(pattern) {
		return Undecided
	}
	if !IsMarked(pattern) {
		return OutcomeOf(text == pattern)
	}
	flatten := func(s string) string { return strings.ReplaceAll(s, "/", "\x00") }
	fits, err := path.Match(flatten(strings.ReplaceAll(Display(pattern), "[!", "[^")), flatten(text))
	if err != nil {
		return Undecided
	}
	return OutcomeOf(fits)
}
