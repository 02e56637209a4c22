// Package secret hides passwords and tokens in text that is stored or shown.
// Mask is the way in, and tables.go lists what it knows.
package secret

import (
	"slices"
	"strings"
)

// Hidden stands where a secret was.
const Hidden = "***"

// Mask hides the secrets in s, and writes home as ~. It knows secrets by their
// shape and by the name before them, so it can miss one that has neither.
func Mask(s, home string) string { return tilde(hide(s), strings.TrimRight(home, "/")) }

func hide(s string) string {
	m := masker{s: s}
	var out []byte
	copied := 0
	for i := 0; i < len(s); {
		end := m.skip(i, isWordByte)
		if end == i {
			if s[i] == ';' || s[i] == '|' || s[i] == '&' {
				m = masker{s: s, previous: m.previous}
			}
			i++
			continue
		}
		secret := m.secretAt(i, end)
		m.previous, i = s[i:end], end
		if secret.found() {
			// What leads up to a secret can be another, as the user in a URL can.
			lead := min(end, secret.from)
			out = append(out, s[copied:lead]+hide(s[lead:secret.from])+Hidden...)
			copied, i = secret.to, max(secret.to, end)
		}
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

// masker reads text a word at a time.
type masker struct {
	s        string
	previous string         // the word before
	flags    []passwordFlag // those that this command's words have called for
	batch    bool           // this command's -b announces a password
	setting  bool           // this command has had the word set or config
}

type span struct{ from, to int }

func (s span) found() bool { return s.to > s.from }

// secretAt returns the secret that the word s[start:end] is, or announces.
func (m *masker) secretAt(start, end int) span {
	word, rest := m.s[start:end], m.s[end:]
	switch {
	case word == "set" || word == "config":
		m.setting = true
	case word == "echo" || word == "printf":
		return m.piped(end)
	case word == "-----BEGIN":
		return m.privateKey(end)
	case isToken(word):
		return span{start, end}
	case strings.HasPrefix(rest, "://"):
		return m.urlPassword(end + len("://"))
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		if value := m.value(end + 1); looksRandom(m.s[value.from:value.to]) {
			return value
		}
	}
	if secret := m.flagValue(start, end); secret.found() {
		return secret
	}
	if secret := m.hereString(end); secret.found() {
		return secret
	}
	return m.namedValue(word, end)
}

// namedValue finds the value in NAME=value, "name": "value", a header, --name value and set name value.
func (m *masker) namedValue(name string, end int) span {
	at := m.skip(m.skip(end, isQuoting), isBlank)
	if at == len(m.s) {
		return span{}
	}
	sign, next := m.s[at], m.skip(at+1, isBlank)
	switch {
	case strings.HasPrefix(m.s[at:], "== "):
		return span{}
	case strings.HasPrefix(m.s[at:], ":= ") && namesSecret(name, false):
		return m.value(at + len(":= "))
	case (sign == ':' || sign == '=') && hasSuffixFold(name, "authorization"):
		return m.credentials(next)
	case sign == ':' && hasSuffixFold(name, "cookie"):
		return m.restOfHeader(next)
	case sign == '=' && at == end && namesSecret(name, true):
		return m.value(at + 1)
	case (sign == '=' || sign == ':') && namesSecret(name, false):
		return m.value(next)
	case m.s[end] == ' ' && sign != '-' && m.takesValue(name):
		return m.value(m.skip(end, isBlank))
	case m.s[end] == ' ' && sign == '\'' && m.isSQLPassword(name):
		return m.value(at)
	}
	return span{}
}

// isSQLPassword reports whether a name is the PASSWORD, or the BY of IDENTIFIED BY, that a password follows.
func (m *masker) isSQLPassword(name string) bool {
	return strings.EqualFold(name, "password") || strings.EqualFold(m.previous, "identified")
}

// takesValue reports whether a name is a flag or a setting that a secret follows.
func (m *masker) takesValue(name string) bool {
	named := name[0] == '-' || m.previous == "set" || (m.setting && strings.ContainsAny(name, "._"))
	return (named && namesSecret(name, false)) || name == "--pass"
}

// piped spans the last argument of the echo that ends at s[at], if it goes to one of secretReaders.
func (m *masker) piped(at int) span {
	const mostArguments, lookAhead = 3, 200
	var last span
	for range mostArguments {
		at = m.skip(at, isBlank)
		last = m.value(at)
		if !last.found() {
			break
		}
		at = m.skip(m.skip(last.to, isQuoting), isBlank)
		reader, ok := strings.CutPrefix(m.s[at:min(at+lookAhead, len(m.s))], "|")
		if !ok {
			continue
		}
		if end := strings.IndexAny(reader, "|;&\n"); end >= 0 {
			reader = reader[:end]
		}
		if readsSecret(reader) {
			return last
		}
		break
	}
	return span{}
}

// hereString spans the text after a <<< at s[at:], if it goes to one of secretReaders.
func (m *masker) hereString(at int) span {
	const lookBack = 200
	at = m.skip(m.skip(at, isQuoting), isBlank)
	if !strings.HasPrefix(m.s[at:], "<<<") {
		return span{}
	}
	before := m.s[max(at-lookBack, 0):at]
	if !readsSecret(before[strings.LastIndexAny(before, "|;&\n")+1:]) {
		return span{}
	}
	return m.value(m.skip(at+len("<<<"), isBlank))
}

func readsSecret(command string) bool {
	return slices.ContainsFunc(secretReaders[:], func(mark string) bool {
		return strings.Contains(command, mark)
	})
}

// value spans the quoted string or bare word at s[at:], unless it only refers to a variable.
func (m *masker) value(at int) span {
	if strings.HasPrefix(m.s[at:], "$'") {
		at++
	}
	from := m.skip(at, func(c byte) bool { return c == '\\' })
	if from == len(m.s) || m.s[from] == '$' || strings.HasPrefix(m.s[from:], `"$`) {
		return span{}
	}
	quote := m.s[from]
	if quote != '"' && quote != '\'' {
		return span{at, m.skip(at, func(c byte) bool { return c > ' ' && strings.IndexByte(`"';&|`, c) < 0 })}
	}
	closing := m.s[at : from+1]
	for to := from + 1; to < len(m.s); to++ {
		if strings.HasPrefix(m.s[to:], closing) {
			return span{from + 1, to}
		}
		if m.s[to] == '\\' && quote == '"' {
			to++
		}
	}
	return span{from + 1, len(m.s)}
}

// credentials spans an Authorization header's value, less its scheme.
func (m *masker) credentials(at int) span {
	at = m.skip(at, isQuoting)
	end := m.skip(at, isWordByte)
	switch strings.ToLower(m.s[at:end]) {
	case "bearer", "basic", "token":
		return m.value(m.skip(end, isBlank))
	}
	return m.restOfHeader(at)
}

func (m *masker) restOfHeader(at int) span {
	at = m.skip(at, isQuoting)
	return span{at, m.skip(at, func(c byte) bool { return c != '\n' && !isQuoting(c) })}
}

// urlPassword spans the password in the user:password@host at s[at:].
func (m *masker) urlPassword(at int) span {
	authority := m.s[at:m.skip(at, func(c byte) bool { return c > ' ' && c != '/' && !isQuoting(c) })]
	colon, sign := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if sign < 0 || colon > sign || colon < 0 && !looksRandom(authority[:sign]) {
		return span{}
	}
	return span{at + colon + 1, at + sign}
}

// privateKey spans the body of a PEM block whose label starts at s[at:].
func (m *masker) privateKey(at int) span {
	label, body, ok := strings.Cut(m.s[at:], "-----")
	if !ok || !strings.Contains(label, "PRIVATE KEY") {
		return span{}
	}
	from := len(m.s) - len(body)
	body, _, _ = strings.Cut(body, "-----END")
	return span{from, from + len(body)}
}

// skip returns the first position from at whose byte does not pass the test.
func (m *masker) skip(at int, test func(byte) bool) int {
	for at < len(m.s) && test(m.s[at]) {
		at++
	}
	return at
}

// tilde writes ~ wherever home is a whole path or the start of one.
func tilde(s, home string) string {
	if home == "" {
		return s
	}
	var out []byte
	copied := 0
	for at := 0; ; {
		n := strings.Index(s[at:], home)
		if n < 0 {
			break
		}
		start := at + n
		at = start + len(home)
		after := strings.TrimPrefix(s[at:], ".") // a full stop may end the sentence
		if (start == 0 || !isWordByte(s[start-1])) && (after == "" || !isWordByte(after[0])) {
			out, copied = append(append(out, s[copied:start]...), '~'), at
		}
	}
	if out == nil {
		return s
	}
	return string(append(out, s[copied:]...))
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-' || c == '.'
}

func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isQuoting(c byte) bool { return c == '"' || c == '\'' || c == '\\' }
