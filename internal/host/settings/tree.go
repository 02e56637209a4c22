package settings

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

const (
	byteOrderMark = "\uFEFF"
	blanks        = " \t\r\n"
	maxDepth      = 200
)

// node is a JSON value with its place in the text, which is what lets an edit
// leave every other byte alone.
type node struct {
	key   string // its name, if it is a member of an object
	from  int    // where the member starts: at its key, else at start
	line  int    // of from, counted from 0
	start int
	end   int
	comma int // where the comma after it is, if there is one
	raw   string
	items []*node // the members or the elements
}

func (n *node) isObject() bool { return n != nil && n.raw[0] == '{' }
func (n *node) isArray() bool  { return n != nil && n.raw[0] == '[' }
func (n *node) isString() bool { return n != nil && n.raw[0] == '"' }

// member returns an object's member, or nil. Of two with one name the host reads the last.
func (n *node) member(key string) (found *node) {
	if n.isObject() {
		for _, item := range n.items {
			if item.key == key {
				found = item
			}
		}
	}
	return found
}

// elements returns an array's elements, and nothing for any other value.
func (n *node) elements() []*node {
	if n.isArray() {
		return n.items
	}
	return nil
}

func (n *node) value() gjson.Result {
	if n == nil {
		return gjson.Result{}
	}
	return gjson.Parse(n.raw)
}

// parser reads strict JSON. After its first fault it stands still, so that at
// is the place to report.
type parser struct {
	text     string
	at       int
	line     int // counted from 0
	fault    string
	comments bool // they count as white space
}

func (p *parser) document() *node {
	if strings.HasPrefix(p.text, "\xff\xfe") || strings.HasPrefix(p.text, "\xfe\xff") {
		p.fault = "the file is UTF-16; save it as UTF-8"
		return nil
	}
	p.at = len(p.text) - len(strings.TrimPrefix(p.text, byteOrderMark))
	root := p.value(0)
	if p.skip(); p.at < len(p.text) {
		p.expected("the end of the file")
	}
	return root
}

func (p *parser) skip() {
	for p.fault == "" {
		rest := strings.TrimLeft(p.text[p.at:], blanks)
		comment := 0
		if p.comments {
			comment = commentLength(rest)
		}
		next := len(p.text) - len(rest) + comment
		p.line += strings.Count(p.text[p.at:next], "\n")
		p.at = next
		if comment == 0 {
			return
		}
	}
}

// commentLength returns the length of the comment with which text starts, or 0.
func commentLength(text string) int {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	}
	if rest, opens := strings.CutPrefix(text, "/*"); opens && strings.Contains(rest, "*/") {
		return strings.Index(rest, "*/") + len("/**/")
	}
	return 0
}

func (p *parser) sees(c byte) bool {
	p.skip()
	return p.fault == "" && p.at < len(p.text) && p.text[p.at] == c
}

func (p *parser) takes(c byte) bool {
	seen := p.sees(c)
	if seen {
		p.at++
	}
	return seen
}

func (p *parser) expected(what string) {
	rest := p.text[p.at:]
	found, _ := utf8.DecodeRuneInString(rest)
	switch {
	case p.fault != "":
	case rest == "":
		p.fault = "the file ends early; expected " + what
	case p.comments && strings.HasPrefix(rest, "/*"):
		p.fault = "this comment does not end; add */"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || found == '#':
		p.fault = "JSON has no comments; remove this one"
	case strings.HasPrefix(rest, "<<<<<<<"):
		p.fault = "a merge conflict is unresolved; resolve it"
	default:
		p.fault = fmt.Sprintf("found %q; expected %s", found, what)
	}
}

func (p *parser) value(depth int) *node {
	p.skip()
	n := &node{from: p.at, line: p.line, start: p.at}
	switch {
	case depth > maxDepth:
		p.fault = fmt.Sprintf("values are nested more than %d deep; flatten them", maxDepth)
	case p.takes('{'):
		n.items = p.items('}', func() *node { return p.member(depth + 1) })
	case p.takes('['):
		n.items = p.items(']', func() *node { return p.value(depth + 1) })
	case p.sees('"'):
		p.quoted()
	default:
		p.word()
	}
	n.end = p.at
	n.raw = p.text[n.start:p.at]
	return n
}

func (p *parser) items(closer byte, next func() *node) (items []*node) {
	for p.fault == "" && !p.takes(closer) {
		if len(items) > 0 {
			comma := p.at
			items[len(items)-1].comma = comma
			if !p.takes(',') {
				p.expected(fmt.Sprintf("',' or '%c'", closer))
			} else if p.sees(closer) {
				p.at = comma
				p.fault = "JSON allows no comma after the last item; remove it"
			}
		}
		items = append(items, next())
	}
	return items
}

func (p *parser) member(depth int) *node {
	if !p.sees('"') {
		p.expected("a key in double quotes")
		return &node{}
	}
	from, line := p.at, p.line
	p.quoted()
	key := gjson.Parse(p.text[from:p.at]).Str
	if !p.takes(':') {
		p.expected("':'")
	}
	n := p.value(depth)
	n.key = key
	n.from = from
	n.line = line
	return n
}

func (p *parser) quoted() {
	end := p.at + 1
	for end < len(p.text) && p.text[end] != '"' && p.text[end] != '\n' {
		if p.text[end] == '\\' {
			end++
		}
		end++
	}
	switch {
	case end >= len(p.text) || p.text[end] != '"':
		p.fault = "this string does not end on its line; add the closing quote"
	case !gjson.Valid(p.text[p.at : end+1]):
		p.fault = `this string has an unknown escape or a control character; ` +
			`write \\ for a backslash and \t for a tab`
	default:
		p.at = end + 1
	}
}

// word reads a number, true, false or null.
func (p *parser) word() {
	word := p.text[p.at:]
	if end := strings.IndexAny(word, blanks+`,:[]{}"/`); end >= 0 {
		word = word[:end]
	}
	if p.fault != "" || !gjson.Valid(word) {
		p.expected("a value")
		return
	}
	p.at += len(word)
}

// repeated returns a member at or below n whose key has occurred before in its object.
func repeated(n *node) *node {
	seen := map[string]bool{}
	for _, item := range n.items {
		if n.isObject() && seen[item.key] {
			return item
		}
		seen[item.key] = true
		if twin := repeated(item); twin != nil {
			return twin
		}
	}
	return nil
}
