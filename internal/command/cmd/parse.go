package cmd

import (
	"strings"

	"hookmux/internal/command"
)

// statement is a command, a block in brackets, an if or a for.
type statement struct {
	after     string // the operator before it
	source    string
	text      string // of a command: without carets and redirects, and with its quotes
	redirects []redirect

	body, otherwise []*statement
	conditional     bool
	loop            *loop
}

type redirect struct {
	op, target  string
	takesOutput bool
}

// loop is the head of for OPTIONS %LETTER in (SET).
type loop struct{ options, letter, set string }

// cutLine cuts code after its first line, to which a caret or an open bracket joins more.
func cutLine(code string) (line, rest string) {
	depth := 0
	end := 0
	for one := range strings.Lines(code) {
		end += len(one)
		text := strings.TrimSpace(one)
		if strings.HasPrefix(text, ")") {
			depth--
		}
		if strings.HasSuffix(text, "(") {
			depth++
		}
		if depth <= 0 && !strings.HasSuffix(text, "^") {
			break
		}
	}
	return code[:end], code[end:]
}

type parser struct {
	work   *command.Analysis // for its limits
	code   string            // what is left
	failed bool
}

func (p *parser) skip() { p.code = strings.TrimLeft(p.code, " \t@,;") }

func (p *parser) take(text string) bool {
	rest, found := strings.CutPrefix(p.code, text)
	p.code = rest
	return found
}

// keyword takes a word, in any letter case.
func (p *parser) keyword(word string) bool {
	p.skip()
	size := len(word)
	found := len(p.code) > size && strings.EqualFold(p.code[:size], word) &&
		strings.IndexByte(" \t(/", p.code[size]) >= 0
	if found {
		p.code = p.code[size:]
	}
	return found
}

// list parses statements to the end of the line, or in a block to its closing bracket.
func (p *parser) list(inBlock bool) (list []*statement) {
	p.work.Descend()
	defer p.work.Ascend()
	for after := ""; ; {
		s := p.statement(inBlock)
		s.after = after
		list = append(list, s)
		after = ""
		p.skip()
		for _, op := range [...]string{"&&", "||", "&", "|"} {
			if after == "" && p.take(op) {
				after = op
			}
		}
		if after == "" {
			return list
		}
	}
}

// block parses what follows an opening bracket.
func (p *parser) block() (list []*statement) {
	for {
		line := p.list(true)
		if list != nil {
			line[0].after = "&"
		}
		list = append(list, line...)
		if !p.take("\n") {
			p.failed = !p.take(")") || p.failed
			return list
		}
	}
}

func (p *parser) statement(inBlock bool) *statement {
	p.work.Spend(command.WordCost)
	s := &statement{}
	switch {
	case p.keyword("rem") || p.take(":"):
		comment, _, _ := strings.Cut(p.code, "\n")
		p.take(comment)
	case p.take("("):
		s.body = p.block()
		for p.skip(); p.redirect(s); {
			p.skip()
		}
	case p.keyword("if"):
		p.condition()
		s.conditional = true
		if p.skip(); !p.take("(") {
			s.body = p.list(inBlock)
		} else if s.body = p.block(); p.keyword("else") {
			s.otherwise = p.list(inBlock)
		}
	case p.keyword("for"):
		s.loop = p.loop()
		s.body = p.list(inBlock)
	default:
		p.command(s, inBlock)
	}
	return s
}

// word takes the text up to a blank or one of some bytes that is not in quotes.
func (p *parser) word(ends string) string {
	var text strings.Builder
	for quoted := false; p.code != "" && p.code[0] != '\n'; p.code = p.code[1:] {
		char := p.code[0]
		switch {
		case char == '"':
			quoted = !quoted
		case quoted:
		case strings.IndexByte(" \t"+ends, char) >= 0:
			return text.String()
		case char == '^' && len(p.code) > 1:
			p.code = p.code[1:]
			if char = p.code[0]; char == '\n' {
				continue
			}
		}
		text.WriteByte(char)
	}
	return text.String()
}

// condition passes over the test of an if. Either branch may run.
func (p *parser) condition() {
	p.keyword("/i")
	p.keyword("not")
	if !p.keyword("exist") && !p.keyword("defined") && !p.keyword("errorlevel") {
		p.word("=")
		if p.skip(); !p.take("==") {
			p.word("")
		}
	}
	p.skip()
	p.word("")
}

func (p *parser) loop() *loop {
	l := &loop{}
	for p.skip(); !p.keyword("in"); {
		l.options += " " + l.letter
		if l.letter = p.word(""); l.letter == "" {
			p.failed = true
			return l
		}
		p.work.Spend(len(l.options))
	}
	l.letter = strings.TrimLeft(l.letter, "%")
	p.skip()
	opened := p.take("(")
	var set []string
	for p.code != "" && !p.take(")") {
		set = append(set, p.word(")"))
		p.code = strings.TrimLeft(p.code, " \t\n")
	}
	l.set = strings.Join(set, " ")
	p.failed = !p.keyword("do") || !opened || p.failed
	return l
}

func (p *parser) command(s *statement, inBlock bool) {
	ends := "&|<>"
	if inBlock {
		ends += ")"
	}
	start := p.code
	var text strings.Builder
	for p.code != "" && p.code[0] != '\n' {
		if p.redirect(s) {
			continue
		}
		if strings.IndexByte(ends, p.code[0]) >= 0 {
			break
		}
		if p.take(" ") || p.take("\t") {
			text.WriteByte(' ')
		}
		if !p.startsRedirect() {
			text.WriteString(p.word(ends))
		}
	}
	s.text = strings.TrimSpace(text.String())
	s.source = strings.TrimSpace(start[:len(start)-len(p.code)])
}

func (p *parser) startsRedirect() bool {
	return strings.HasPrefix(p.code, "<") || strings.HasPrefix(p.code, ">") ||
		strings.HasPrefix(p.code, "1>") || strings.HasPrefix(p.code, "2>")
}

// redirect takes one, if it comes next.
func (p *parser) redirect(s *statement) bool {
	if !p.startsRedirect() {
		return false
	}
	p.work.Spend(command.WordCost)
	ofErrors := p.take("2")
	p.take("1")
	op := p.code[:1]
	if strings.HasPrefix(p.code, ">>") {
		op = ">>"
	}
	p.take(op)
	if !p.take("&1") && !p.take("&2") {
		p.skip()
		s.redirects = append(s.redirects, redirect{op, p.word("&|<>)"), op != "<" && !ofErrors})
	}
	return true
}

func unquote(text string) string { return strings.ReplaceAll(text, `"`, "") }

func words(text string) []command.Field { return command.SplitWords(command.Field{Text: text}) }
