package js

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/js"
)

// Goal is what Node takes a text for.
type Goal uint8

// The goals.
const (
	Script     Goal = iota // the text of node -e
	CommonJS               // the body of a function, whose parameters are [Wrapper]
	Module                 // an ES module
	TypeScript             // a Module with types
)

// Wrapper names the variables that Node gives a CommonJS file.
const Wrapper = "exports require module __filename __dirname"

// Error is why a text was not accepted.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return "line " + strconv.Itoa(e.Line) + ": " + e.Message }

const maxDepth = 400

// parser descends recursively, with one token in view. An *Error travels as a panic.
type parser struct {
	source string
	input  *parse.Input
	lexer  *lexer.Lexer
	token
	context

	goal    Goal
	program Program
	scope   *openScope
	class   *openClass
	depth   int
	pauses  int     // how many await and yield expressions have been read
	covers  []*Node // each {name = value} that has not yet turned out to be a pattern
	reread  int     // how many bytes failed attempts have gone through
	spare   []Node  // nodes are allocated many at a time
}

type token struct {
	kind    lexer.TokenType
	text    string
	line    int
	newline bool // a line ends before it
}

// context is what the enclosing function allows.
type context struct {
	strict, async, generator bool
	returns, newTarget       bool
	superCall, superMember   bool
	inField                  bool // the initial value of a field, or a static block
	topLevel                 bool
	loops, switches          int
	labels                   []label
}

// Parse reads a whole text. Its error is an [*Error].
func Parse(source string, goal Goal) (program *Program, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	p := newParser(source, goal)
	p.program.Body = p.top()
	return &p.program, nil
}

func newParser(source string, goal Goal) *parser {
	if strings.HasPrefix(source, "#!") {
		source = "//" + source[len("#!"):]
	}
	// The lexer appends one byte.
	input := parse.NewInputBytes(append(make([]byte, 0, len(source)+1), source...))
	p := &parser{source: source, input: input, lexer: lexer.NewLexer(input), goal: goal}
	p.line = 1
	p.context = context{
		strict: goal == Module, async: p.inModule(), topLevel: true,
		returns: goal == CommonJS, newTarget: goal == CommonJS,
	}
	return p
}

func (p *parser) inModule() bool { return p.goal == Module || p.typed() }

func (p *parser) top() *Node {
	if !utf8.ValidString(p.source) {
		p.fail("the text is not UTF-8")
	}
	p.next()
	var parameters *Scope
	if p.goal == CommonJS {
		parameters = p.open()
		for name := range strings.SplitSeq(Wrapper, " ") {
			p.declare(name, Let)
		}
	}
	body := p.node(Block)
	body.Scope = p.openBody(parameters)
	body.List = p.directives()
	for p.kind != lexer.ErrorToken {
		body.List = append(body.List, p.moduleItem())
	}
	for _, export := range p.program.Exports {
		if body.Scope.Index(export.Local) < 0 && !p.typed() {
			p.fail(export.Local, "is exported but not declared")
		}
	}
	if len(p.covers) > 0 {
		p.line = p.covers[0].Line
		p.fail("expected : in place of =")
	}
	p.program.Strict = p.strict
	return body
}

func (p *parser) fail(words ...string) { panic(&Error{p.line, strings.Join(words, " ")}) }

func (p *parser) unexpected() {
	if p.kind == lexer.ErrorToken {
		p.fail("unexpected end of text")
	}
	p.fail("unexpected", strconv.Quote(p.text[:min(len(p.text), 20)]))
}

// next moves to the next token. At the end of the text that is an ErrorToken.
func (p *parser) next() {
	p.newline = false
	for {
		p.line += strings.Count(p.text, "\n")
		if p.typed() && p.input.Peek(0) == '@' { // the lexer knows no decorators
			p.input.Move(1)
			p.read(lexer.PunctuatorToken, p.input.Shift())
			return
		}
		p.read(p.lexer.Next())
		switch p.kind {
		case lexer.WhitespaceToken:
		case lexer.LineTerminatorToken, lexer.CommentLineTerminatorToken:
			p.newline = true
		case lexer.CommentToken:
			if p.text[0] != '/' {
				p.fail("HTML comments are not supported")
			}
		default:
			return
		}
	}
}

func (p *parser) read(kind lexer.TokenType, data []byte) {
	if kind == lexer.ErrorToken && (len(data) > 0 || !errors.Is(p.lexer.Err(), io.EOF)) {
		p.reread += p.input.Offset() // the lexer has counted lines from the start
		p.fail("invalid or unfinished token")
	}
	end := p.input.Offset()
	p.kind = kind
	p.text = p.source[end-len(data) : end]
	if kind == lexer.IdentifierToken || kind == lexer.PrivateIdentifierToken {
		// Which letters there are depends on the version of Unicode.
		if strings.ContainsFunc(p.text, func(r rune) bool { return r == '\\' || r > '\u052f' }) {
			p.fail("the name", p.text, "is not supported")
		}
	}
}

// peek returns the token after this one. It must not start a regex or resume a template.
func (p *parser) peek() token {
	rest := p.source[p.input.Offset():]
	const far = 1 << 10
	ahead := parser{source: rest[:min(len(rest), far)], goal: p.goal}
	ahead.input = parse.NewInputString(ahead.source)
	ahead.lexer = lexer.NewLexer(ahead.input)
	ahead.line = p.line
	ahead.next()
	if len(rest) > far && ahead.input.Offset() == far {
		p.fail("a gap of this length is not supported")
	}
	return ahead.token
}

// take moves past a keyword or a punctuator, if it is next.
func (p *parser) take(text string) bool {
	if p.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.unexpected()
	}
}

// atEnd reports whether a statement may end here.
func (p *parser) atEnd() bool {
	return p.newline || p.text == ";" || p.text == "}" || p.kind == lexer.ErrorToken
}

func (p *parser) semicolon() {
	if !p.atEnd() {
		p.unexpected()
	}
	p.take(";")
}

// list reads items with commas between them, and the bracket that closes them.
func (p *parser) list(closing string, item func() *Node) (items []*Node) {
	for !p.take(closing) {
		n := item()
		items = append(items, n)
		if p.text != closing {
			p.expect(",")
			if n != nil && n.Kind == Spread {
				n.Flags |= beforeComma
			}
		}
	}
	return items
}

// node returns a new node on the line of the token in view.
func (p *parser) node(kind Kind) *Node {
	if len(p.spare) == 0 {
		p.spare = make([]Node, 46) // a page
	}
	n := &p.spare[0]
	p.spare = p.spare[1:]
	n.Kind = kind
	n.Line = p.line
	return n
}

// leaf makes a node of the token in view, and moves past it.
func (p *parser) leaf(kind Kind) *Node {
	n := p.node(kind)
	n.Text = p.text
	p.next()
	return n
}

// around returns a new node whose X has been read already.
func (p *parser) around(kind Kind, x *Node) *Node {
	n := p.node(kind)
	n.X = x
	return n
}

// descend bounds the depth of the tree. It is used as `defer p.ascend(p.descend())`.
func (p *parser) descend() (before int) {
	p.depth++
	if p.depth > maxDepth {
		p.fail("the code is nested too deeply")
	}
	return p.depth - 1
}

func (p *parser) ascend(depth int) { p.depth = depth }

func oneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }
