package runner

import (
	"strings"
	"unicode/utf8"
)

// Plain returns a command's output as a terminal would leave it, without colours,
// redrawn progress lines and invalid bytes.
func Plain(output string) string {
	if !utf8.ValidString(output) {
		output = strings.ToValidUTF8(output, "\uFFFD")
	}
	has := func(c byte) bool { return strings.IndexByte(output, c) >= 0 } // faster than ContainsAny
	if !has('\x1b') && !has('\r') && !has(0) {
		return output
	}
	lines := strings.Split(output, "\n")
	for i, line := range lines {
		lines[i] = plainLine(line)
	}
	return strings.Join(lines, "\n")
}

func plainLine(line string) string {
	if strings.Contains(line, "\x1b") {
		parts := strings.Split(line, "\x1b")
		for i := 1; i < len(parts); i++ {
			parts[i] = afterEscape(parts[i])
		}
		line = strings.Join(parts, "")
	}
	line = strings.TrimRight(strings.ReplaceAll(line, "\x00", ""), "\r")
	return line[strings.LastIndexByte(line, '\r')+1:]
}

// afterEscape takes what stands between two escape characters, and drops the rest of
// the first one's sequence.
func afterEscape(s string) string {
	switch {
	case strings.HasPrefix(s, "["): // a colour or a move: parameters, then one letter
		rest := strings.TrimLeftFunc(s[1:], func(r rune) bool { return ' ' <= r && r <= '?' })
		if rest != "" && '@' <= rest[0] && rest[0] <= '~' {
			return rest[1:]
		}
	case strings.HasPrefix(s, "]"): // a title or a link, up to a bell or the next escape
		_, rest, _ := strings.Cut(s, "\a")
		return rest
	case strings.HasPrefix(s, `\`): // the end of one
		return s[1:]
	}
	return s
}

// unlabelled returns a plain line without the label that a task runner puts before it, such
// as "[test] " or "web:test: ".
func unlabelled(line string) string {
	label, rest, _ := strings.Cut(line, " ")
	bracketed := strings.HasPrefix(label, "[") && strings.HasSuffix(label, "]")
	isTask := strings.HasSuffix(label, ":") && strings.Count(label, ":") > 1 &&
		!isDigit(rune(label[len(label)-2]))
	if bracketed || isTask {
		line = rest
	}
	return strings.TrimSpace(line)
}
