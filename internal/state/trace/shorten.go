package trace

import (
	"strings"

	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// How much of each kind of text a line keeps.
const (
	maxName    = 200 // bytes of an id or a path
	maxSubject = 400
	maxReason  = 1000
	maxPaths   = 20
)

// overscan is how far past a cut secrets are looked for, so that one which
// straddles the cut is still recognised.
const overscan = 2048

// brief masks s and keeps its start.
func brief(s, home string, limit int) string {
	if s == "" {
		return ""
	}
	return text.Head(secret.Mask(text.Head(s, limit+overscan), home), limit)
}

// Shorten masks and cuts what the agent and the user wrote, as writing the line would.
func (l *Line) Shorten(home string) {
	l.Subject = subject(l, home)
	for i := range l.Rules {
		r := &l.Rules[i]
		r.Sentence = brief(r.Sentence, home, maxSubject)
		r.Reason = Reason(r.Reason, home)
	}
}

// Reason masks and cuts what a rule said, as writing the line does.
func Reason(reason, home string) string {
	reason = withShortCommand(reason, maxName+overscan)
	reason = brief(reason, home, maxReason+maxName+overscan)
	return text.Head(withShortCommand(reason, maxName), maxReason)
}

// withShortCommand cuts the command with which a script's or a check's reason starts, so that
// there is room for what it said.
func withShortCommand(reason string, limit int) string {
	for _, marks := range [...][2]string{{"[", "]: "}, {"`", "`"}} {
		rest, opens := strings.CutPrefix(reason, marks[0])
		if end := 1 + strings.Index(rest, marks[1]); opens && end > limit {
			return text.Head(reason[:end], limit) + reason[end:]
		}
	}
	return reason
}

// subject keeps the end of a reply, and the start of anything else.
func subject(l *Line, home string) string {
	s := l.Subject
	if l.AtStop() {
		return text.Tail(secret.Mask(text.Tail(s, maxSubject+4*overscan), home), maxSubject)
	}
	if l.Tool != "" {
		s = WithoutDocuments(s)
	}
	return brief(s, home, maxSubject)
}

// WithoutDocuments leaves out the bodies of a command's here-documents, which
// are files' contents. Where it cannot find the end of one, it leaves out the rest.
func WithoutDocuments(command string) string {
	if !strings.Contains(command, "<<") {
		return command
	}
	var kept strings.Builder
	var ends []string // of the documents that are open
	for line := range strings.Lines(command) {
		if len(ends) > 0 {
			if strings.Trim(line, "\t\r\n") == ends[0] {
				ends = ends[1:]
				if len(ends) == 0 {
					kept.WriteString("\n")
				}
			}
			continue
		}
		ends = delimiters(line)
		if len(ends) > 0 && strings.HasSuffix(line, "\n") {
			line = strings.TrimRight(line, "\r\n") + " …"
		}
		kept.WriteString(line)
	}
	return strings.TrimSuffix(kept.String(), "\n")
}

// delimiters returns the words that end the here-documents which a line opens.
func delimiters(line string) (words []string) {
	for _, rest := range strings.Split(strings.ReplaceAll(line, "<<<", ""), "<<")[1:] {
		word := strings.TrimLeft(rest, "- \t'\"\\")
		if end := strings.IndexAny(word, " \t\r\n'\"<>|;&)"); end >= 0 {
			word = word[:end]
		}
		words = append(words, word)
	}
	return words
}
