package tools

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

// sedCommand is s, p, d or t, with an address or a range of two patterns, or else a label.
type sedCommand struct {
	line    int          // the address, if it is a number
	where   *match.Regex // or a pattern
	until   *match.Regex // the end of a range
	inRange bool
	negated bool
	verb    byte
	label   string // of : and t

	find          *match.Regex
	with          []sedPiece
	global, print bool
}

// sedPiece is a part of a replacement: text, or else what a group matched.
type sedPiece struct {
	text  string
	group int
}

// Sed models sed.
func Sed(p *process.Process) int {
	inPlace := func(arg string) bool {
		return strings.HasPrefix(arg, "-i") || strings.HasPrefix(arg, "--in-place")
	}
	if slices.ContainsFunc(p.Args, inPlace) {
		process.Writes.GiveUp("")
	}
	found, operands := options(p, "nEre:")
	parser := sedParser{Process: p}
	var scripts []string
	quiet := false
	for _, o := range found {
		switch {
		case o.letter == 'e':
			scripts = append(scripts, o.value)
		case o.letter == 'n':
			quiet = true
		case scripts != nil:
			process.Unmodelled("sed -E after -e")
		default:
			parser.syntax = match.Extended
		}
	}
	if scripts == nil {
		if len(operands) == 0 {
			process.GiveUp("sed has no script")
		}
		scripts, operands = operands[:1], operands[1:]
	}
	commands := parser.script(strings.Join(scripts, "\n"))

	number := 0
	owed := "" // a last line without a newline gets one only if more is printed
	for line := range strings.Lines(p.ReadText(operands)) {
		line, ended := strings.CutSuffix(line, "\n")
		emit := func(text string) {
			p.Print(owed, text)
			if ended {
				p.Print("\n")
			} else {
				owed = "\n"
			}
		}
		number++
		if line, kept := edit(p, commands, line, number, emit); kept && !quiet {
			emit(line)
		}
	}
	if owed != "" && !process.GNU {
		process.Unmodelled("sed on an unfinished line")
	}
	return 0
}

// edit applies the commands to one line, and reports whether none has deleted it.
func edit(
	p *process.Process, commands []sedCommand, line string, number int, emit func(string),
) (edited string, kept bool) {
	substituted := false
	for i := 0; i < len(commands); i++ {
		c := &commands[i]
		p.Spend(32)
		if c.addresses(line, number) == c.negated {
			continue
		}
		switch c.verb {
		case 'd':
			return "", false
		case 'p':
			emit(line)
		case 't':
			if substituted {
				p.Spend(32 * len(commands))
				i = labelled(commands, c.label)
			}
			substituted = false
		case 's':
			matches := c.find.Find(line, c.global)
			substituted = substituted || matches != nil
			line = c.substitute(p, line, matches)
			if c.print && matches != nil {
				emit(line)
			}
		}
	}
	return line, true
}

// labelled returns the place of a label, or -1.
func labelled(commands []sedCommand, label string) int {
	return slices.IndexFunc(commands, func(c sedCommand) bool {
		return c.verb == ':' && c.label == label
	})
}

func (c *sedCommand) addresses(line string, number int) bool {
	if c.inRange {
		c.inRange = !c.until.Match(line)
		return true
	}
	addressed := (c.line == 0 || c.line == number) && (c.where == nil || c.where.Match(line))
	c.inRange = addressed && c.until != nil
	return addressed
}

func (c *sedCommand) substitute(p *process.Process, line string, matches [][]int) string {
	var out strings.Builder
	done := 0
	for _, at := range matches {
		if at[0] == at[1] && len(matches) > 1 && !process.GNU {
			process.Unmodelled("sed with an empty match")
		}
		out.WriteString(line[done:at[0]])
		groups := []match.Submatch{{Text: line[at[0]:at[1]]}}
		if slices.ContainsFunc(c.with, func(piece sedPiece) bool { return piece.group > 0 }) {
			groups = c.find.Submatches(line, at)
		}
		for _, piece := range c.with {
			if groups[piece.group].Unclear {
				process.GiveUp("uses a group that implementations fill differently")
			}
			text := cmp.Or(piece.text, groups[piece.group].Text)
			p.Spend(8 + len(text))
			out.WriteString(text)
		}
		done = at[1]
	}
	return out.String() + line[done:]
}

type sedParser struct {
	*process.Process
	syntax match.Syntax
	rest   string
}

func (s *sedParser) script(text string) (commands []sedCommand) {
	process.RequireText(text)
	for s.rest = text; ; {
		s.rest = strings.TrimLeft(s.rest, " \t\n;")
		if s.rest == "" {
			checkLabels(commands)
			return commands
		}
		commands = append(commands, s.command())
		s.rest = strings.TrimLeft(s.rest, " ")
		if s.rest != "" && s.rest[0] != ';' && s.rest[0] != '\n' {
			process.Unmodelled("this sed script")
		}
	}
}

// checkLabels gives up unless each label is defined once, and every t has one.
func checkLabels(commands []sedCommand) {
	for i, c := range commands {
		place := labelled(commands, c.label)
		if (c.verb == 't' && place < 0) || (c.verb == ':' && place != i) {
			process.Unmodelled("the label", c.label, "in sed")
		}
	}
}

// label reads a name that every version ends at the same place.
func (s *sedParser) label() string {
	s.take(" ")
	name := lex.Word(s.rest)
	s.rest = s.rest[len(name):]
	ended := s.rest == "" || s.rest[0] == '\n' || (s.rest[0] == ';' && process.GNU)
	if name == "" || !ended {
		process.Unmodelled("this label in sed")
	}
	return name
}

func (s *sedParser) next() byte {
	if s.rest == "" {
		process.GiveUp("has a sed script that ends too soon")
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

func (s *sedParser) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

func (s *sedParser) command() (c sedCommand) {
	if s.take(":") {
		return sedCommand{verb: ':', label: s.label()}
	}
	if after := strings.TrimLeft(s.rest, "0123456789"); after != s.rest {
		c.line = count(s.Process, strings.TrimSuffix(s.rest, after))
		s.rest = after
	} else if s.take("/") {
		c.where = match.Parse(s.Budget, s.pattern('/'), match.Options{Syntax: s.syntax})
		if s.take(",/") {
			c.until = match.Parse(s.Budget, s.pattern('/'), match.Options{Syntax: s.syntax})
		}
	}
	c.negated = s.take("!")
	c.verb = s.next()
	if c.verb == 'p' || c.verb == 'd' {
		return c
	}
	if c.verb == 't' {
		c.label = s.label()
		return c
	}
	if c.verb != 's' {
		process.Unmodelled("the sed command", string(rune(c.verb)))
	}
	delimiter := s.next()
	if !strings.ContainsRune("/|#@,:!~%_", rune(delimiter)) {
		process.Unmodelled("this delimiter in sed")
	}
	pattern := s.pattern(delimiter)
	c.with = s.replacement(delimiter)
	c.global = s.take("g")
	ignoreCase := process.GNU && (s.take("I") || s.take("i"))
	c.print = s.take("p")
	c.global = c.global || s.take("g")
	c.find = match.Parse(s.Budget, pattern, match.Options{Syntax: s.syntax, IgnoreCase: ignoreCase})
	for _, piece := range c.with {
		if piece.group > c.find.Groups {
			process.GiveUp("has a sed script that names a missing group")
		}
	}
	return c
}

// pattern reads up to the delimiter, which does not count within brackets.
func (s *sedParser) pattern(delimiter byte) string {
	var out []byte
	for c := s.next(); c != delimiter; c = s.next() {
		switch c {
		case '\n':
			process.GiveUp("has a sed script that ends too soon")
		case '[':
			out = append(out, s.bracket()...)
		case '\\':
			switch c = s.next(); {
			case c == '|' && delimiter == '|':
				process.Unmodelled(`\| between | in sed`)
			case c == delimiter:
				out = append(out, c)
			case c == 't' && process.GNU:
				out = append(out, '\t')
			case c == 'r' && process.GNU:
				out = append(out, '\r')
			default:
				out = append(out, '\\', c)
			}
		default:
			out = append(out, c)
		}
	}
	if out == nil {
		process.Unmodelled("an empty pattern in sed")
	}
	return string(out)
}

func (s *sedParser) bracket() string {
	start := s.rest
	s.take("^")
	s.take("]")
	for c := s.next(); c != ']'; c = s.next() {
		switch {
		case c == '[' && s.take(":"):
			_, s.rest, _ = strings.Cut(s.rest, ":]")
		case c == '\\' && process.GNU && (s.take("t") || s.take("r")):
		case c == '\\' && (s.take(`\"`) || (strings.HasPrefix(s.rest, `\]`) && s.take(`\`))):
		case c == '\n', c == '\\' && !strings.HasPrefix(s.rest, `"`) && !strings.HasPrefix(s.rest, "]"):
			process.Unmodelled("an escape within brackets in sed")
		}
	}
	return "[" + strings.NewReplacer(`\t`, "\t", `\r`, "\r").Replace(start[:len(start)-len(s.rest)])
}

func (s *sedParser) replacement(delimiter byte) (pieces []sedPiece) {
	for c := s.next(); c != delimiter; c = s.next() {
		piece := sedPiece{text: string([]byte{c})}
		switch c {
		case '\n':
			process.GiveUp("has a sed script that ends too soon")
		case '&':
			piece = sedPiece{}
		case '\\':
			switch c = s.next(); {
			case '1' <= c && c <= '9':
				piece = sedPiece{group: int(c - '0')}
			case c == delimiter || strings.ContainsRune(`\&"/.`, rune(c)):
				piece.text = string(rune(c))
			case c == 'n' && process.GNU:
				piece.text = "\n"
			default:
				process.Unmodelled(`the escape \`+string(rune(c)), "in sed")
			}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
