// Package python parses Python 3.
//
// [Parse] returns the tree of a program, whose nodes are in ast.go, and [Walk] visits them.
// The tree is meant for readers that must be sure of what CPython would do, and CPython compiles a
// whole file before it runs a line. So whatever some version from 3.9 to 3.14 would reject or warn
// of is either an error or one of the module's [Caveat]s. A few valid oddities are, too.
//
// The stages are lexer.go, then statement.go and expression.go, and then check.go and scope.go
// for what CPython's compiler finds after its parser.
package python

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Module is a parsed file.
type Module struct {
	Pos
	Body    []Stmt
	Caveats []Caveat
	// LazyAnnotations says that it imports annotations from __future__.
	LazyAnnotations bool
}

// Caveat is something that could be parsed, but that some versions may reject or warn of.
type Caveat struct {
	Line     int
	From, To int    // the first and last of those minor versions
	Reason   string // a noun phrase, such as "an invalid escape sequence"
}

const latest = math.MaxInt

// Caveat returns the first caveat that holds for Python 3.minor.
func (m *Module) Caveat(minor int) (Caveat, bool) {
	for _, c := range m.Caveats {
		if c.From <= minor && minor <= c.To {
			return c, true
		}
	}
	return Caveat{}, false
}

// flag adds a caveat.
func (m *Module) flag(at Pos, from, to int, reason string) {
	m.Caveats = append(m.Caveats, Caveat{int(at.Line), from, to, reason})
}

// Error is why a text could not be parsed.
type Error struct {
	Line   int
	Reason string // a noun phrase
}

func (e *Error) Error() string { return "line " + strconv.Itoa(e.Line) + ": " + e.Reason }

// fail ends the parse.
func fail(at Pos, reason string) { panic(&Error{int(at.Line), reason}) }

// Parse reads the text of a file, in time that is about proportional to its length.
// Its error is an [*Error].
func Parse(source string) (module *Module, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			module, err = nil, cause
		default:
			panic(cause)
		}
	}()
	module = &Module{Pos: Pos{Line: 1}}
	p := parser{lexer: lexer{module: module, source: decode(source), line: 1, fresh: true}}
	for p.advance(); p.kind != endToken; {
		module.Body = p.statement(module.Body)
	}
	check(module)
	return module, nil
}

// decode returns a file's text as the tokenizer sees it.
func decode(source string) string {
	start := Pos{Line: 1}
	source, marked := strings.CutPrefix(source, "\ufeff")
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if !utf8.ValidString(source) || strings.Contains(source, "\r") || strings.Contains(source, "\x00") {
		fail(start, "bytes that are not plain UTF-8 text")
	}
	first, rest, _ := strings.Cut(source, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	for _, line := range [...]string{first, second} {
		for found := strings.HasPrefix(strings.TrimLeft(line, " \t\f"), "#"); found; {
			_, line, found = strings.Cut(line, "coding")
			if !strings.HasPrefix(line, ":") && !strings.HasPrefix(line, "=") {
				continue
			}
			name := strings.TrimLeft(line[1:], " \t")
			name = name[:len(name)-len(strings.TrimLeftFunc(name, inEncodingName))]
			if !strings.EqualFold(name, "utf-8") && (name != "utf8" || marked) {
				fail(start, "an encoding other than UTF-8")
			}
		}
	}
	return source
}

func inEncodingName(r rune) bool {
	return r == '-' || r == '.' || (r < utf8.RuneSelf && nameByte(byte(r)))
}
