package pattern

import (
	"iter"
	"strings"
)

// Sentences yields what the writer of Markdown text says in their own voice,
// a sentence at a time. Code and quotations are left out.
func Sentences(markdown string) iter.Seq[string] {
	return func(yield func(string) bool) {
		fence := ""
		for line := range strings.Lines(markdown) {
			line = strings.TrimSpace(line)
			switch {
			case fence != "":
				if strings.HasPrefix(line, fence) {
					fence = ""
				}
			case opensFence(line):
				fence = line[:3]
			case !strings.HasPrefix(line, ">") && !split(unquoted(line), yield):
				return
			}
		}
	}
}

// Written returns one of the Sentences of a text as it stands there, with its code and quotations.
func Written(markdown, sentence string) string {
	for line := range strings.Lines(markdown) {
		for written := range sentencesOf(line) {
			if strings.TrimSpace(unquoted(written)) == sentence {
				return written
			}
		}
	}
	return sentence // a quotation in it holds a full stop
}

// Around returns the sentence of a text in which a match begins.
func Around(text, match string) string {
	at := max(strings.Index(text, strings.TrimSpace(match)), 0)
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	for sentence := range sentencesOf(line) {
		start += strings.Index(text[start:], sentence) + len(sentence)
		if start > at {
			return sentence
		}
	}
	return ""
}

func sentencesOf(line string) iter.Seq[string] {
	return func(yield func(string) bool) { split(line, yield) }
}

// unquoted drops a line's inline code, quotations and emphasis marks.
func unquoted(line string) string {
	for _, marks := range [...][2]string{{"`", "`"}, {`"`, `"`}, {"“", "”"}} {
		var out strings.Builder
		for {
			before, rest, opened := strings.Cut(line, marks[0])
			_, after, closed := strings.Cut(rest, marks[1])
			if !opened || !closed {
				break
			}
			out.WriteString(before + "…")
			line = after
		}
		line = out.String() + line
	}
	return strings.ReplaceAll(strings.ReplaceAll(line, "*", ""), "’", "'")
}

func split(line string, yield func(string) bool) bool {
	start := 0
	for i := range len(line) {
		if i+1 == len(line) || (line[i+1] == ' ' && strings.IndexByte(".!?", line[i]) >= 0) {
			if sentence := strings.TrimSpace(line[start : i+1]); sentence != "" && !yield(sentence) {
				return false
			}
			start = i + 1
		}
	}
	return true
}

// opensFence reports whether a line starts a block of code, and does not end it too.
func opensFence(line string) bool {
	fence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
	return fence && !strings.Contains(line[3:], line[:3])
}
