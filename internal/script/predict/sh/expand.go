package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

// origin says where a piece of an expanded word came from.
type origin uint8

const (
	quoted   origin = iota
	written         // unquoted in the script: it may be a pattern
	expanded        // an unquoted expansion: it is also split
	boundary        // between two items of "$@" or of an array
)

type piece struct {
	text   string
	origin origin
}

// quoting is what stands around a part of a word.
type quoting uint8

const (
	bare quoting = iota
	inQuotes
	inDocument
)

// expansion is a word with its substitutions made, before it is split or matched.
type expansion struct {
	*shell
	pieces           []piece
	toleratesUnknown bool // the word is only assigned
	unknown          bool
	emptyList        bool // it holds a list that has no items
}

func (e *expansion) add(text string, o origin) {
	e.Spend(16 + len(text))
	if strings.ContainsAny(text, "\x00\x01\x7f") {
		process.GiveUp("handles a control character that shells use themselves")
	}
	e.pieces = append(e.pieces, piece{text, o})
}

// result adds what a substitution gave.
func (e *expansion) result(text string, c quoting) {
	if c == bare {
		e.add(text, expanded)
	} else {
		e.add(text, quoted)
	}
}

func (e *expansion) word(w *syntax.Word) {
	if w == nil {
		return
	}
	parts := w.Parts
	if first, ok := parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "~") {
		home, set := e.scalar("HOME")
		alone := first.Value == "~" && len(parts) == 1
		if !set || home == "" || (!alone && !strings.HasPrefix(first.Value, "~/")) {
			process.Unmodelled("this form of ~")
		}
		e.add(home, quoted)
		e.unquoted(first.Value[1:])
		parts = parts[1:]
	}
	e.parts(parts, bare)
}

func (e *expansion) parts(parts []syntax.WordPart, c quoting) {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if c == bare && strings.HasSuffix(p.Value, "$") && i+1 < len(parts) && e.dialect == dash {
				process.GiveUp("has a $ that shells read differently")
			}
			e.literal(p.Value, c)
		case *syntax.SglQuoted:
			if p.Dollar {
				e.add(dollarQuoted(p.Value), quoted)
			} else {
				e.add(p.Value, quoted)
			}
		case *syntax.DblQuoted:
			if p.Dollar {
				process.Unmodelled(`$"..."`)
			}
			if len(p.Parts) == 0 {
				e.add("", quoted)
			}
			e.parts(p.Parts, inQuotes)
		case *syntax.ParamExp:
			e.parameter(p, c)
		case *syntax.CmdSubst:
			e.result(e.substitute(p), c)
		case *syntax.ArithmExp:
			e.result(decimal(e.arithmetic(p.X)), c)
		default:
			process.Unmodelled("this kind of expansion")
		}
	}
}

func (e *expansion) literal(text string, c quoting) {
	if c == bare {
		e.unquoted(text)
		return
	}
	escapable := "$`\\\""
	if c == inDocument {
		escapable = "$`\\"
	}
	for {
		before, after, found := strings.Cut(text, `\`)
		e.add(before, quoted)
		switch {
		case !found:
			return
		case strings.HasPrefix(after, "\n"):
			text = after[1:]
		case after != "" && strings.IndexByte(escapable, after[0]) >= 0:
			e.add(after[:1], quoted)
			text = after[1:]
		default:
			e.add(`\`, quoted)
			text = after
		}
	}
}

func (e *expansion) unquoted(text string) {
	assigned := strings.HasPrefix(text, "~") && len(e.pieces) == 0
	if assigned || strings.Contains(text, "=~") || strings.Contains(text, ":~") {
		process.Unmodelled("this form of ~")
	}
	for text != "" {
		before, after, found := strings.Cut(text, `\`)
		if before != "" {
			e.add(before, written)
		}
		if !found {
			return
		}
		if after == "" || after[0] == '\n' {
			process.GiveUp("has an unclear backslash")
		}
		e.add(after[:1], quoted)
		text = after[1:]
	}
}

// substitute runs a command substitution.
func (e *expansion) substitute(c *syntax.CmdSubst) string {
	if len(c.Stmts) == 0 {
		process.Unmodelled("an empty command substitution")
	}
	e.checkSubstitution(c.Stmts)
	sub := e.fork()
	output := &process.Output{}
	sub.Out = output
	switch e.dialect {
	case bash:
		sub.errexit = false
		if e.inheritErrexit {
			sub.tested = false
			sub.errexitUnclear = e.errexit || e.errexitUnclear
		}
	case dash:
		sub.tested = false
	case posixBash:
		sub.tested = false
		sub.errexitUnclear = e.errexit || e.errexitUnclear
	}
	if e.errTrap && e.errtrace {
		sub.tested = false // in many places the trap runs here, even within a condition
	}
	at := e.At
	first := c.Stmts[0]
	alone := len(c.Stmts) == 1 && first.Cmd == nil && len(first.Redirs) == 1
	if alone && first.Redirs[0].Op == syntax.RdrIn && e.dialect != dash { // $(<file)
		sub.redirect(first.Redirs)
		sub.child([]string{"<"}).Print(sub.In.ReadAll())
		sub.status = 0
	} else {
		sub.stmts(c.Stmts)
	}
	e.At = at
	e.substitution = sub.status
	e.substituted = true
	if output.Unknown && !e.toleratesUnknown {
		process.GiveUp("uses text that is not known, such as the time")
	}
	e.unknown = e.unknown || output.Unknown
	return strings.TrimRight(output.String(), "\n")
}

// String joins the pieces where no splitting is done.
func (e *expansion) String() string { return e.join(func(p piece) string { return p.text }) }

func (e *expansion) join(render func(piece) string) string {
	if len(e.pieces) == 1 {
		return render(e.pieces[0])
	}
	var joined strings.Builder
	for _, p := range e.pieces {
		if p.origin == boundary && e.separators() != defaultIFS {
			process.Unmodelled("a list as one word, with IFS changed")
		}
		joined.WriteString(render(p))
	}
	return joined.String()
}

// text expands a word that is neither split nor matched against file names.
func (s *shell) text(w *syntax.Word) string {
	e := expansion{shell: s}
	e.word(w)
	return e.String()
}

// glob expands a word into a shell pattern.
func (s *shell) glob(w *syntax.Word) string {
	e := expansion{shell: s}
	e.word(w)
	pattern := e.join(func(p piece) string {
		if p.origin == quoted {
			return match.QuoteGlob(p.text)
		}
		if strings.ContainsAny(p.text, `\(`) {
			process.GiveUp("has a pattern that shells read differently")
		}
		return p.text
	})
	process.RequireText(pattern)
	if s.dialect != dash {
		return match.NegateAsBash(pattern)
	}
	return pattern
}

// regex expands the word after =~.
func (s *shell) regex(w *syntax.Word) string {
	e := expansion{shell: s}
	e.word(w)
	soFar := ""
	return e.join(func(p piece) string {
		text := p.text
		if p.origin == quoted {
			text = match.QuoteExtended(p.text)
			if match.InBrackets(soFar) {
				if (text != p.text && !modernBash) || strings.ContainsAny(p.text, `[]^-:=\`) {
					process.GiveUp("quotes within brackets, which versions of bash read differently")
				}
				text = p.text
			}
			if strings.Contains(text, "}") && strings.Contains(soFar, "{") {
				process.GiveUp("has a pattern with an unclear }")
			}
		}
		soFar += text
		s.Spend(len(soFar))
		return text
	})
}
