package js

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Unescape reads what stands between the quotes of a string, in JavaScript or in JSON.
// It fails on an invalid escape, and on half a surrogate pair.
func Unescape(written string) (text string, ok bool) {
	var n Node
	n.unescape(written, false)
	return n.Text, !n.Is(Inexact)
}

// unescape sets the text of a String, and reports whether its escapes are valid.
func (n *Node) unescape(written string, octals bool) bool {
	if !strings.Contains(written, `\`) {
		n.Text = written
		return true
	}
	text := make([]byte, 0, len(written))
	for {
		plain, rest, found := strings.Cut(written, `\`)
		text = append(text, plain...)
		if !found {
			n.Text = string(text)
			return true
		}
		r, size := escape(rest, octals)
		if size == 0 {
			n.Flags |= Inexact
			return false
		}
		written = rest[size:]
		if utf16.IsSurrogate(r) {
			low, size := escape(strings.TrimPrefix(written, `\`), false)
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError || written[0] != '\\' {
				n.Flags |= Inexact
			} else {
				written = written[1+size:]
			}
		}
		if r != continuation {
			text = utf8.AppendRune(text, r)
		}
	}
}

// continuation is what a backslash at the end of a line stands for.
const continuation = -1

// escape reads what follows a backslash. Its size is 0 if it is invalid.
func escape(text string, octals bool) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(text)
	if i := strings.IndexRune("bfnrtv", r); i >= 0 {
		return rune("\b\f\n\r\t\v"[i]), 1
	}
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return continuation, 2
	case strings.ContainsRune("\n\r\u2028\u2029", r):
		return continuation, size
	case r == 'x':
		return hexadecimal(text, 1, 3, 3)
	case strings.HasPrefix(text, "u{"):
		end := strings.IndexByte(text, '}')
		return hexadecimal(text, 2, end, end+1)
	case r == 'u':
		return hexadecimal(text, 1, 5, 5)
	case '0' <= r && r <= '9':
		return octal(text, octals)
	}
	return r, size
}

func hexadecimal(text string, from, to, size int) (rune, int) {
	if to < from || to > len(text) {
		return 0, 0
	}
	code, err := strconv.ParseUint(text[from:to], 16, 32)
	if err != nil || code > utf8.MaxRune {
		return 0, 0
	}
	return rune(code), size
}

func octal(text string, allowed bool) (r rune, size int) {
	if text[0] == '0' && (len(text) == 1 || text[1] < '0' || text[1] > '9') {
		return 0, 1
	}
	for allowed && size < min(3, len(text)) && '0' <= text[size] && text[size] <= '7' && r < 32 {
		r = 8*r + rune(text[size]-'0')
		size++
	}
	return r, size
}
