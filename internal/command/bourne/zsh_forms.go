package bourne

import (
	"strings"

	"hookmux/internal/command"
)

// The parser knows zsh's words and redirects, but not its short forms of
// compound commands. A speller copies zsh code, and spells those out:
//
//	for d (a b) x $d     for d in a b; do x $d; done
//	repeat 2 x           for REPEAT in 2; do x; done
//	if [[ a ]] { x }     if [[ a ]]; then { x }; fi
//	{x}                  { x }
//
// It checks nothing. What it cannot follow it leaves for the parser to refuse.
type speller struct {
	*command.Analysis // for its limits
	rest              string
	out               []byte
	documents         []string // the delimiters of the here-documents that start on the next line
}

// closers end a list of commands.
const closers = "then elif else fi do done esac end"

func (r *reader) spellOut(code string) string {
	s := speller{Analysis: r.Analysis, rest: code}
	s.list()
	return string(s.out) + s.rest
}

// list copies commands up to a closer, or up to a command that follows another with no separator.
func (s *speller) list() {
	s.Descend()
	defer s.Ascend()
	for s.separators(); !s.atCloser(); s.separators() {
		s.sublist()
		if !s.atSeparator() {
			return
		}
	}
}

func (s *speller) atCloser() bool {
	return s.rest == "" || s.at(")") || s.at("}") || s.atCaseEnd() || command.Listed(closers, s.peek())
}

// sublist copies commands that pipes, && and || join.
func (s *speller) sublist() {
	s.command()
	for s.accept("&&") || s.accept("||") || s.accept("|&") || s.accept("|") {
		s.separators()
		s.command()
	}
}

func (s *speller) command() {
	s.Descend()
	defer s.Ascend()
	s.blanks()
	switch keyword := s.peek(); {
	case s.at("(("):
		s.copy(s.balanced('(', ')'))
	case s.at("()"):
		s.replace("()", "")
		s.anonymous()
	case s.accept("("):
		s.list()
		s.accept(")")
	case s.at("{"):
		s.block()
	case keyword == "[[":
		s.test()
	case keyword == "if":
		s.conditional()
	case keyword == "while" || keyword == "until":
		s.accept(keyword)
		s.list()
		s.body("")
	case keyword == "for" || keyword == "select" || keyword == "foreach":
		s.loop(keyword)
	case keyword == "repeat":
		s.replace(keyword, "for REPEAT in")
		s.word()
		s.body("")
	case keyword == "case":
		s.cases()
	case keyword == "function":
		s.function()
	case keyword == "coproc" || keyword == "nocorrect":
		s.replace(keyword, "")
		s.command()
	case keyword == "!" || keyword == "time":
		s.accept(keyword)
		s.command()
	default:
		s.words()
		if s.accept("()") {
			s.separators()
			s.command()
		}
	}
	for s.redirect() {
	}
}

func (s *speller) block() {
	s.replace("{", "{ ")
	s.list()
	s.replace("}", " }")
	if s.blanks(); s.peek() == "always" {
		s.replace("always", "&&")
		s.command()
	}
}

func (s *speller) test() {
	for s.rest != "" && s.peek() != "]]" {
		s.copy(max(1, s.quoted(), len(s.peek())))
	}
	s.accept("]]")
}

func (s *speller) conditional() {
	s.accept("if")
	for {
		s.list()
		short := s.peek() != "then"
		if short {
			s.start("then ")
			s.sublist()
		} else {
			s.accept("then")
			s.list()
		}
		switch keyword := s.peek(); {
		case keyword == "elif":
			s.start("")
			s.accept(keyword)
			continue
		case keyword == "else" && short:
			s.start("")
			s.accept(keyword)
			s.sublist()
		case keyword == "else":
			s.accept(keyword)
			s.list()
		}
		if short {
			s.start("fi")
		} else {
			s.accept("fi")
		}
		return
	}
}

// loop copies for, foreach or select. Of several variables, each gets every value.
func (s *speller) loop(keyword string) {
	s.replace(keyword, "for")
	if s.blanks(); s.at("((") {
		s.copy(s.balanced('(', ')'))
		s.body("")
		return
	}
	first := s.peek()
	s.copy(len(first))
	var others strings.Builder
	for s.blanks(); s.peek() != "" && !command.Listed("in do {", s.peek()); s.blanks() {
		s.Spend(len(first))
		others.WriteString(s.peek() + "=$" + first + "; ")
		s.replace(s.peek(), "")
	}
	if s.replace("(", " in ") {
		s.words()
		s.replace(")", "")
	} else if s.peek() == "in" {
		s.words()
	}
	if keyword != "foreach" {
		s.body(others.String())
		return
	}
	s.separators()
	s.start("do " + others.String())
	s.list()
	s.start("")
	s.replace("end", "done")
}

// body copies the body of a loop, and puts code at its start.
func (s *speller) body(code string) {
	s.separators()
	s.start("do " + code)
	if s.peek() == "do" {
		s.replace("do", "")
		s.list()
		s.accept("done")
		return
	}
	s.sublist()
	s.start("done")
}

func (s *speller) cases() {
	s.accept("case")
	s.word()
	s.separators()
	_ = s.accept("in") || s.replace("{", "in ")
	for s.separators(); !s.atCloser(); s.separators() {
		s.accept("(")
		for more := true; more; {
			more = s.word() && s.accept("|")
		}
		if !s.accept(")") {
			return
		}
		s.list()
		_ = s.accept(";;") || s.accept(";&") || s.accept(";|")
	}
	_ = s.accept("esac") || s.replace("}", " esac")
}

func (s *speller) function() {
	if after := strings.TrimLeft(s.rest[len("function"):], " \t"); strings.HasPrefix(after, "{") {
		s.rest = after
		s.anonymous()
		return
	}
	for s.blanks(); !s.at("{") && s.peek() != ""; s.blanks() {
		s.copy(len(s.peek()))
	}
	s.accept("()")
	s.separators()
	s.command()
}

// anonymous copies a function without a name, which runs at once with the words after it.
func (s *speller) anonymous() {
	s.write("{ anonymous() ")
	s.command()
	s.start("anonymous ")
	s.words()
	s.write(" }")
}
