package cases

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Refusal is a place in a script at which it refuses.
type Refusal struct {
	Place string `json:"place"` // file:line
	Words string `json:"words"` // what it says there, or else the line
}

const (
	refusing = `\bexit\s*\(?\s*2\b|\b(SystemExit\(|exitCode\s*=\s*|return\s+)2\b` +
		`|\b[dD]ecision\W{1,6}(deny|block|ask)\b`
	defining = `^\s*(?:(?:async\s+)?(?:def|function)\s+(\w+)|(\w+)\s*\(\)\s*\{?|const\s+(\w+)\s*=.*=>)`
	// filled is what a message has filled in when it is printed.
	filled = `\$\{[^}]*\}|\$\([^)]*\)|\$\w+|\{[^{}]*\}|%\w|\\.`
	// reach is how many lines a message may be from its refusal, or a refusal from the head of
	// its helper.
	reach = 12
)

// Unreached returns the refusals of a script whose words are in none of those
// that it was heard to say. It reads the text only, so it can overlook one.
func Unreached(sources []Source, heard []string) (unreached []Refusal) {
	said := strings.Join(heard, "\n")
	// The host drops what a script prints to stdout before it exits with 2.
	wordless := strings.Contains(said, "No stderr output")
	audible := regexp.MustCompile(`>&2|stderr|console\.error|[dD]ecision`)
	for _, source := range sources {
		lines := strings.Split(source.Text, "\n")
		previous := -1
		for _, at := range refusalLines(lines, helpers(sources)) {
			words := messages(lines, previous, at)
			inaudible := !slices.ContainsFunc(lines[max(previous+1, at-reach):at+1], audible.MatchString)
			previous = at
			wasSaid := func(piece string) bool { return strings.Contains(said, piece) }
			reached := slices.ContainsFunc(words, wasSaid)
			if reached || (words == nil && len(heard) > 0) || (wordless && inaudible) {
				continue
			}
			words = append(words, strings.TrimSpace(lines[at]))
			unreached = append(unreached, Refusal{source.Name + ":" + strconv.Itoa(at+1), words[0]})
		}
	}
	return unreached
}

// helpers names the short functions that do nothing but refuse with the words that they are given.
func helpers(sources []Source) (names []string) {
	refuses := regexp.MustCompile(refusing)
	defines := regexp.MustCompile(defining)
	branches := regexp.MustCompile(`^\s*(if|case|for|while)\b|^\}`)
	for _, source := range sources {
		lines := strings.Split(source.Text, "\n")
		for i, line := range lines {
			head := defines.FindStringSubmatch(line)
			if head == nil {
				continue
			}
			body := lines[i:min(i+reach, len(lines))]
			at := slices.IndexFunc(body, refuses.MatchString)
			if at >= 0 && !slices.ContainsFunc(body[:at+1], branches.MatchString) &&
				!slices.ContainsFunc(body[1:max(at, 1)], defines.MatchString) {
				names = append(names, strings.Join(head[1:], ""))
			}
		}
	}
	return names
}

// refusalLines finds the lines that refuse or call a helper, and the rows of a table of
// patterns with their reasons.
func refusalLines(lines, helpers []string) (found []int) {
	refuses := regexp.MustCompile(strings.Join(append([]string{refusing}, helpers...), `|\b`) + `\b`)
	defines := regexp.MustCompile(defining)
	row := regexp.MustCompile(`^\s*[(\[{]\s*(\w+: )?(re\.compile\()?(r["']|/).*,\s*(\w+: )?["']`)
	for i, line := range lines {
		start := strings.TrimSpace(line)
		comment := strings.IndexAny(start, "#*") == 0 || strings.HasPrefix(start, "//")
		again := len(found) > 0 && exitsAfterAnswer(lines, found[len(found)-1], i)
		if !comment && !again && !defines.MatchString(line) &&
			(refuses.MatchString(line) || row.MatchString(line)) {
			found = append(found, i)
		}
	}
	return found
}

// exitsAfterAnswer reports whether a line is only the exit that follows an answer in JSON.
func exitsAfterAnswer(lines []string, answer, at int) bool {
	exits := func(i int) bool { return strings.Contains(lines[i], "exit") }
	exitsSoon := at-answer <= reach && exits(at) && !exits(answer)
	return exitsSoon && messages(lines, answer+reach/3, at) == nil
}

// messages returns the fixed pieces of what a script says at a line, nearest
// first: on it, just after it if the statement goes on, or else back to the last branch.
func messages(lines []string, previous, at int) (pieces []string) {
	const shortest = 8
	holes := regexp.MustCompile(filled)
	const branching = `^[\s}]*((el)?if|else|for|def|function)\b|^[^(]+\)\s*$|(\{|; then)\s*$`
	branches := regexp.MustCompile(branching)
	add := func(line string) {
		line = strings.ReplaceAll(line, `\"`, `"`)
		literals := programLiterals(line)
		for _, literal := range literals {
			if strings.Contains(literal, `":`) {
				literals = append(literals, programLiterals(literal)...)
			}
		}
		for _, literal := range slices.Backward(literals) {
			for _, piece := range holes.Split(literal, -1) {
				piece = strings.TrimSpace(piece)
				if len(piece) >= shortest && strings.Contains(piece, " ") && !strings.Contains(piece, `":`) {
					pieces = append(pieces, piece)
				}
			}
		}
	}
	for i := at; i < min(at+3, len(lines)); i++ {
		add(lines[i])
		if !strings.ContainsAny(lastByte(lines[i]), `,(\`) {
			break
		}
	}
	if pieces != nil {
		return pieces
	}
	for i := at - 1; i > max(previous, at-reach); i-- {
		if branches.MatchString(lines[i]) {
			break
		}
		add(lines[i])
	}
	return pieces
}

func lastByte(line string) string {
	line = strings.TrimSpace(line)
	return line[max(len(line)-1, 0):]
}
