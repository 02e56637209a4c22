package yamldoc

import (
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// mistake is a common way to write a line that is not YAML.
type mistake struct {
	parser string // a part of the parser's complaint; "" is any
	line   string // matches the line; its group is the place
	says   string
}

const (
	lead      = `^ *(?:- +)*`
	valueNext = `(?:^ *- +|: +|[\[,] *)`
	inQuotes  = "put the whole text in single quotes"
)

var mistakes = [...]mistake{
	{"exceeded max depth", `(\S)`, "this nests past the limit of 64 levels; flatten it"},
	{"", `^[ -]*(\t)`, "a tab in the indentation; YAML indents with spaces only"},
	{"", "^ *(```)", "a Markdown fence; remove it, and the one at the end"},
	{"", `^(<{7}|={7}|>{7})`, "a merge conflict marker; resolve the conflict"},
	{"escape", `"[^"]*?(\\)`, "in double quotes a backslash starts an escape; use single quotes"},
	{"hexdecimal", `"[^"]*?(\\)`, "in double quotes a backslash starts an escape; use single quotes"},
	{
		"unknown anchor", `(\*)`,
		"YAML takes this * for an alias, and no anchor above has its name; put a glob in quotes",
	},
	{
		"alphabetic or numeric", valueNext + `([*&])`,
		"YAML takes text that starts with * or & for an alias or an anchor; " + inQuotes,
	},
	{
		"cannot start any token", valueNext + "([`@%])",
		"unquoted text cannot start with this character; " + inQuotes,
	},
	{
		"end of stream", `(['"])`,
		"this quote is never closed; close it, and write '' for a ' inside single quotes",
	},
	{
		"mapping values", lead + `[\w-]+: +[^\s'"{\[].*?(:)(?: |$)`,
		`unquoted text holds ": ", which starts a mapping; ` + inQuotes,
	},
	{"", `: +(\{[\w.]+\})`, "YAML takes text that starts with { for a mapping; " + inQuotes},
	{"", `: +(\[[^\]]*\])[^\s,}\]]`, "YAML takes text that starts with [ for a list; " + inQuotes},
	{
		"", lead + `[\w-]+: +('[^']*'|"[^"]*") *[^\s#]`,
		"text goes on after its closing quote; " + inQuotes + ", and write '' for a ' inside",
	},
	{
		"expected ',' or", `[{\[].*?[^:,\[] *(\{[\w.]+\})`,
		"inside { } or [ ], text with a placeholder needs quotes; " + inQuotes,
	},
	{
		"expected ',' or", `([{\[])`, "this { or [ is not closed as YAML expects; " +
			"close it, and quote any text in it that holds , ? [ ] { } or \": \"",
	},
	{"", lead + `[\w-]+(:)[^\s:]*$`, "a key needs a space after its colon; add one"},
}

// faultyLine returns the index of the first line with which the parser's
// complaint appears. The parser itself names the start of the enclosing block.
// The search goes back from where it stopped reading, which is seldom far off.
func faultyLine(lines []string, complaint error) int {
	appears := func(i int) bool {
		_, err := decode(strings.NewReader(strings.Join(lines[:i+1], "")))
		return err != nil && err.Error() == complaint.Error()
	}
	last := len(lines) - 1
	step := 1
	for ; last >= step && appears(last-step); step *= 2 {
		last -= step
	}
	first := max(last-step+1, 0)
	return first + sort.Search(last-first, func(i int) bool { return appears(first + i) })
}

// syntaxFault words the parser's complaint about the text that it has read.
func syntaxFault(name, read string, err error) error {
	lines := slices.Collect(strings.Lines(read))
	index := faultyLine(lines, err)
	line := strings.TrimSuffix(lines[index], "\n")
	complaint := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")
	// A no-break space can make a key into text, and the parser then trips over the next line.
	for i := index; i >= max(index-1, 0); i-- {
		if before := regexp.MustCompile(`^[ -]*(?:[\w-]+:)?\x{a0}`).FindString(lines[i]); before != "" {
			return fault(Position{name, i + 1, utf8.RuneCountInString(before)},
				"a no-break space, which YAML takes for text; replace it with a plain space")
		}
	}
	for _, m := range mistakes {
		if !strings.Contains(complaint, m.parser) {
			continue
		}
		if span := regexp.MustCompile(m.line).FindStringSubmatchIndex(line); span != nil {
			return fault(Position{name, index + 1, utf8.RuneCountInString(line[:span[2]]) + 1}, "%s", m.says)
		}
	}
	indent := len(line) - len(strings.TrimLeft(line, " "))
	return fault(Position{name, index + 1, indent + 1},
		"not valid YAML (%s); check the indentation, colons and quotes here and on the line above",
		complaint)
}
