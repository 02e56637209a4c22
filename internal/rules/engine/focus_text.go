package engine

import (
	"regexp/syntax"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// This file has how the raw text of a line is divided among its commands, when a rule
// with an exception has a command condition on either side.

// textInFocus judges an exception's expression on the text of one command. It sees more
// of the line only if it spells out an operator such as && or |.
func (ev *evaluation) textInFocus(c *rule.Cond) Truth {
	if ev.Event.Command == "" {
		return No
	}
	cmd := ev.look().cmd
	script, _ := ev.Shell()
	if cmd == nil { // the line, or a piece of it, could not be taken apart
		if len(script.Commands) == 0 {
			return ev.text(c, &ev.command)
		}
		return wholly(ev, script.Unparsed, func(code string) bool { return ev.has(c, code) })
	}
	if ev.hasBesidesNeighbours(c, cmd.Source) {
		return Yes
	}
	// The input comes after the command, so ^ is not its start.
	if slices.ContainsFunc(cmd.Input(), func(input string) bool { return ev.has(c, "\n"+input) }) {
		return Yes
	}
	outermost := cmd
	for parent := cmd.Parent; parent != nil; parent = parent.Parent {
		outermost = parent
		if parent.Source != cmd.Source && ev.has(c, startOf(parent, cmd, script)) {
			return Yes
		}
	}
	var spans [][]int
	for _, r := range c.Regex {
		if tree, err := syntax.Parse(r.Source, syntax.Perl); err == nil && spellsOperator(tree) {
			spans = append(spans, r.Regexp().FindAllStringIndex(ev.Event.Command, maxSubjects)...)
		}
	}
	places := placesOf(cmd.Source, ev.Event.Command)
	if places == nil {
		places = placesOf(outermost.Source, ev.Event.Command)
	}
	isMatched := func(place []int) bool { return overlapsOne(place, spans) }
	return min(ev.text(c, &ev.command), wholly(ev, places, isMatched))
}

func (ev *evaluation) has(c *rule.Cond, text string) bool {
	return ev.text(c, &pattern.Text{Value: text}) == Yes
}

// hasBesidesNeighbours does not count a match that lies in the name of another file.
func (ev *evaluation) hasBesidesNeighbours(c *rule.Cond, source string) bool {
	if !ev.has(c, source) {
		return false
	}
	words := strings.Fields(source)
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return ev.has(c, word) && ev.namesNeighbour(strings.Trim(word, `"'`))
	})
	return len(kept) == len(words) || ev.has(c, strings.Join(kept, " "))
}

// startOf returns the text of a command that starts cmd, without the code that it is
// given if other commands are in that too.
func startOf(parent, cmd *command.Command, script *command.Line) string {
	isSibling := func(other *command.Command) bool {
		return other.Parent == parent && other.Source != parent.Source && other.Source != cmd.Source
	}
	if end := strings.IndexAny(parent.Source, `"'\`); end >= 0 &&
		slices.ContainsFunc(script.Commands, isSibling) {
		return parent.Source[:end]
	}
	return parent.Source
}

func spellsOperator(tree *syntax.Regexp) bool {
	isOperator := tree.Op == syntax.OpLiteral && strings.ContainsAny(string(tree.Rune), "&|;\n")
	return isOperator || slices.ContainsFunc(tree.Sub, spellsOperator)
}

// placesOf returns the start and the end of each occurrence of a statement in a line.
func placesOf(source, line string) (places [][]int) {
	for end := 0; source != ""; {
		start := strings.Index(line[end:], source)
		if start < 0 {
			break
		}
		end += start + len(source)
		places = append(places, []int{end - len(source), end})
	}
	return places
}

func overlapsOne(place []int, others [][]int) bool {
	overlaps := func(other []int) bool { return other[0] < place[1] && place[0] < other[1] }
	return slices.ContainsFunc(others, overlaps)
}

// unexcusedText judges a when's expression. Each command that has a match by itself must
// be excused, and of the commands over which a longer match runs, one.
func (ev *evaluation) unexcusedText(c *rule.Cond) Truth {
	if ev.text(c, &ev.command) == No {
		return No
	}
	script, err := ev.Shell()
	if err != nil || len(script.Unparsed) > 0 {
		return Yes
	}
	result := No
	var matched [][]int
	places := make([][][]int, len(script.Commands))
	for i, cmd := range script.Commands {
		places[i] = placesOf(cmd.Source, ev.Event.Command)
		isMatch := func(text string) bool { return ev.has(c, text) }
		if !isMatch(cmd.Source) && !slices.ContainsFunc(cmd.Input(), isMatch) {
			continue
		}
		if result = max(result, ev.blame(part{cmd: cmd})); result == Yes {
			return Yes
		}
		matched = append(matched, places[i]...)
	}
	for _, r := range c.Regex {
		for _, span := range r.Regexp().FindAllStringIndex(ev.Event.Command, maxSubjects+1) {
			if !overlapsOne(span, matched) {
				result = max(result, ev.blameSpan(span, script.Commands, places, matched != nil))
			}
		}
	}
	if result == No && matched == nil && ev.excused == nil {
		return Yes
	}
	return result
}

// blameSpan holds unless a command on which a match lies is excused. A match on none is in
// a here-document or a comment, and counts only if no command has had it as its own.
func (ev *evaluation) blameSpan(
	span []int, commands []*command.Command, places [][][]int, claimed bool,
) Truth {
	blamed := ev.blamed
	result, onOne := Yes, false
	for i := 0; i < len(commands) && result != No; i++ {
		if overlapsOne(span, places[i]) {
			onOne = true
			result = min(result, ev.blame(part{cmd: commands[i]}))
		}
	}
	if result == No || (!onOne && claimed) {
		ev.blamed = blamed
		return No
	}
	return result
}
