package yamldoc

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"
)

// slip is a common way to write a line that is not YAML.
type slip struct {
	parser string // a part of the parser's complaint; "" is any
	line   string // matches the line; its group is the place
	says   string
}

const (
	lead      = `^ *(?:- +)*`
	valueNext = `(?:^ *- +|: +|[\[,] *)`
	inQuotes  = "put the whole text in single quotes"
)

var slips = [...]slip{
	{"exceeded max depth", `(\S)`, "this nests past the limit of 64 levels; flatten it"},
	{"", `^[ -]*(\t)`, "a tab in the indentation; YAML indents with spaces only"},
	{"", `^ *(\x{a0})`, "a no-break space in the indentation; replace it with a plain space"},
	{"", `^(<{7}|={7}|>{7})`, "a merge conflict marker; resolve the conflict"},
	{"escape", `"[^"]*?(\\)`, "in double quotes a backslash starts an escape; use single quotes"},
	{"hexdecimal", `"[^"]*?(\\)`, "in double quotes a backslash starts an escape; use single quotes"},
	{"unknown anchor", `(\*)`, "YAML takes this * for an alias, and no anchor above has its name; put a glob in quotes"},
	{"alphabetic or numeric", valueNext + `([*&])`, "YAML takes text that starts with * or & for an alias or an anchor; " + inQuotes},
	{"cannot start any token", valueNext + "([`@%])", "unquoted text cannot start with this character; " + inQuotes},
	{"end of stream", `(['"])`, "this quote is never closed; close it, and write '' for a ' inside single quotes"},
	{"mapping values", lead + `[\w-]+: +[^\s'"{\[].*?(:)(?: |$)`, `unquoted text holds ": ", which starts a mapping; ` + inQuotes},
	{"", `: +(\{[\w.]+\})`, "YAML takes text that starts with { for a mapping; " + inQuotes},
	{"", `: +(\[[^\]]*\])[^\s,}\]]`, "YAML takes text that starts with [ for a list; " + inQuotes},
	{"", lead + `[\w-]+: +('[^']*'|"[^"]*") *[^\s#]`, "text goes on after its closing quote; " + inQuotes + ", and write '' for a ' inside"},
	{"expected ',' or", `[{\[].*?[^:,\[] *(\{[\w.]+\})`, "inside { } or [ ], text with a placeholder needs quotes; " + inQuotes},
	{"expected ',' or", `([{\[])`, "this { or [ is not closed as YAML expects; close it, and quote any text in it that holds , ? [ ] { } or \": \""},
	{"", lead + `[\w-]+(:)[^\s:]*$`, "a key needs a space after its colon; add one"},
}

// syntaxFault words the parser's complaint for the person who wrote the line.
func syntaxFault(name, source string, err error) error {
	lines := strings.SplitAfter(source, "\n")
	// The parser names the line where the enclosing block began. The line at
	// fault is the first with which the same complaint appears.
	index := sort.Search(len(lines)-1, func(i int) bool {
		_, sofar := decode(strings.Join(lines[:i+1], ""))
		return sofar != nil && sofar.Error() == err.Error()
	})
	line := strings.TrimSuffix(lines[index], "\n")
	complaint := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")
	for _, s := range slips {
		if !strings.Contains(complaint, s.parser) {
			continue
		}
		if span := regexp.MustCompile(s.line).FindStringSubmatchIndex(line); span != nil {
			return fault(Position{name, index + 1, utf8.RuneCountInString(line[:span[2]]) + 1}, "%s", s.says)
		}
	}
	indent := len(line) - len(strings.TrimLeft(line, " "))
	return fault(Position{name, index + 1, indent + 1},
		"not valid YAML (%s); check the indentation, colons and quotes here and on the line above", complaint)
}
