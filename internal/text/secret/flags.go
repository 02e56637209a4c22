package secret

import (
	"slices"
	"strings"
)

// flagValue finds a secret that only its program marks as one: the value of a
// passwordFlag, or the last argument.
func (m *masker) flagValue(start, end int) span {
	word := m.s[start:end]
	m.batch = m.batch || takesBatchPassword(word)
	isBatch := m.batch && word[0] == '-' && strings.Contains(word, "b")
	if isBatch || endsInPassword(m.previous, word) {
		return m.lastArgument(end)
	}
	for _, row := range passwordFlagsOf(word) {
		if !slices.Contains(m.flags, row) {
			m.flags = append(m.flags, row)
		}
	}
	for _, row := range m.flags {
		at, ok := row.endIn(word)
		if !ok {
			continue
		}
		if at += start; !row.joined {
			at = m.skip(at, func(c byte) bool { return isBlank(c) || c == '=' })
		}
		value := m.value(at)
		if row.after == 0 {
			return value
		}
		if sign := strings.IndexByte(m.s[value.from:value.to], row.after); sign >= 0 {
			if from := value.from + sign + 1; from < value.to {
				return span{from, value.to}
			}
			return m.value(value.to) // only the secret is in quotes
		}
	}
	return span{}
}

// endIn returns where in a word the flag ends, if the word has it.
func (row passwordFlag) endIn(word string) (end int, ok bool) {
	const longestCluster = len("-fsSLu")
	isShort := len(row.flag) == len("-p")
	switch {
	case row.apart:
		return len(word), word == row.flag
	case strings.HasPrefix(word, row.flag) && (isShort || row.joined):
		return len(row.flag), true
	case !isShort: // a long flag never touches its value
		return len(word), strings.HasPrefix(word, row.flag)
	}
	isCluster := len(word) <= longestCluster && strings.LastIndexByte(word, '-') == 0
	return len(word), isCluster && !row.joined && word[len(word)-1] == row.flag[1]
}

// lastArgument spans the last of the few words that follow s[at] in its command.
func (m *masker) lastArgument(at int) (last span) {
	const most = 8
	for range most {
		at = m.skip(at, isBlank)
		rest := strings.TrimLeft(m.s[at:], "012")
		if at == len(m.s) || strings.HasPrefix(rest, ">") || strings.HasPrefix(rest, "<") {
			break
		}
		value := m.value(at)
		if !value.found() {
			if strings.HasPrefix(strings.TrimPrefix(m.s[at:], `"`), "$") {
				last = span{}
				at = m.skip(at, func(c byte) bool { return c > ' ' && c != ';' })
				continue
			}
			break
		}
		last = value
		at = m.skip(value.to, isQuoting)
	}
	return last
}
