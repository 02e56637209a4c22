package bourne

import (
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// Read analyses shell text in the present scope. A shell runs the statements
// that come before a syntax error, so those count.
func (r *reader) Read(text string) {
	// To the parser a backslash before CR LF joins two lines. To a shell it does not.
	mended := endComments(strings.ReplaceAll(text, "\\\r\n", "\\\r \n"))
	language := syntax.LangBash
	if r.inZsh() {
		language = syntax.LangZsh
		mended = r.spellOut(mended)
	}
	syntax.Variant(language)(r.parser)
	var stmts []*syntax.Stmt // a here-document arrives after its statement, so parse all first
	for stmt, err := range r.parser.StmtsSeq(&source{text: mended}) {
		if err != nil {
			r.Plain = false
			r.Diverge()
			r.Unparsed = append(r.Unparsed, command.Display(text))
			break
		}
		stmts = append(stmts, stmt)
	}
	r.within(mended, func() { r.stmts(stmts) })
}

// within walks statements that were parsed from code.
func (r *reader) within(code string, walk func()) {
	outer := r.code
	r.code = code
	walk()
	r.code = outer
}

// endComments blanks a backslash at the end of a comment. The parser would join
// the next line to the command before the comment, where a shell starts a new one.
func endComments(text string) string {
	suspect := false
	for line := range strings.Lines(text) {
		suspect = suspect || (strings.HasSuffix(line, "\\\n") && strings.Contains(line, "#"))
	}
	if !suspect {
		return text
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(&source{text: text}, "")
	if err != nil {
		return text
	}
	mended := []byte(text)
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Comment:
			start := min(int(node.Hash.Offset()), len(text))
			line, _, _ := strings.Cut(text[start:], "\n")
			if strings.HasSuffix(line, `\`) {
				mended[start+len(line)-1] = ' '
			}
		}
		if depth++; depth > maxFrames {
			panic(command.TooDeep)
		}
		return true
	})
	return string(mended)
}

// source feeds the parser, which recurses without a limit of its own. It asks
// for a kilobyte at a time, and each request is a chance to measure its stack.
type source struct {
	text string
	read int
}

const (
	harmlessLength = 4 << 10               // too short to make a deep stack
	maxFrames      = 64 * command.MaxDepth // no construct takes 32 frames a level
)

func (s *source) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if s.read >= harmlessLength && runtime.Callers(maxFrames, frame[:]) > 0 {
		panic(command.TooDeep)
	}
	n, err := strings.NewReader(s.text[s.read:]).Read(p)
	s.read += n
	return n, err
}
