package sh

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

func (s *shell) echo(p *process.Process) {
	args := p.Args
	newline := "\n"
	escapes := s.dialect == dash
	for len(args) > 0 && echoOption(args[0]) {
		if s.dialect == posixBash {
			process.GiveUp("gives echo an option, which sh may print")
		}
		if s.dialect == dash && (args[0] != "-n" || newline == "") {
			break
		}
		for _, letter := range args[0][1:] {
			if letter == 'n' {
				newline = ""
			} else {
				escapes = letter == 'e'
			}
		}
		args = args[1:]
	}
	for i, text := range args {
		if s.dialect == posixBash && strings.Contains(text, `\`) {
			process.GiveUp("gives echo a backslash, which sh may expand")
		}
		if escapes {
			text = unescape(text, `\`)
		}
		p.Print(" "[:min(i, 1)], text)
	}
	p.Print(newline)
}

func echoOption(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && strings.Trim(arg[1:], "neE") == ""
}

// unescape expands the backslashes on which echo, printf and $'...' agree in every shell.
// The characters of plain stand for themselves after a backslash, and other punctuation keeps it.
func unescape(text, plain string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if after == "" {
			process.GiveUp("has an unclear backslash")
		}
		c := after[0]
		switch control := strings.IndexByte("abfnrtv", c); {
		case control >= 0:
			out.WriteByte("\a\b\f\n\r\t\v"[control])
		case strings.IndexByte(plain, c) >= 0:
			out.WriteByte(c)
		case strings.HasPrefix(after, "033["): // a colour
			out.WriteByte('\x1b')
			after = after[2:]
		case lex.Digit(c) || strings.IndexByte("ceEuUx?\n", c) >= 0:
			process.Unmodelled(`the escape \` + after[:1])
		default:
			out.WriteString(`\` + after[:1])
		}
		text = after[1:]
	}
}

// dollarQuoted returns the value of $'...'.
func dollarQuoted(text string) string {
	colours := strings.NewReplacer(`\\`, `\\`, `\e[`, `\033[`, `\x1b[`, `\033[`)
	return unescape(colours.Replace(text), `\'"`)
}

func printf(p *process.Process) {
	args := p.Args
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	} else if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		process.Unmodelled("printf", args[0])
	}
	if len(args) == 0 || slices.ContainsFunc([]string{`\"`, `\'`, `\%`}, func(escape string) bool {
		return strings.Contains(args[0], escape)
	}) {
		process.Unmodelled("this format of printf")
	}
	format, args := args[0], args[1:]
	for {
		rest := printOnce(p, format, args)
		if len(rest) == 0 || len(rest) == len(args) {
			return
		}
		args = rest
	}
}

// printOnce goes through a format once, and returns the arguments that are left.
func printOnce(p *process.Process, format string, args []string) []string {
	for {
		before, after, found := strings.Cut(format, "%")
		p.Spend(32)
		p.Print(unescape(before, `\`))
		if !found {
			return args
		}
		verb := after[:min(1, len(after))]
		arg := ""
		if verb != "%" && len(args) > 0 {
			arg, args = args[0], args[1:]
		}
		switch verb {
		case "%":
			p.Print("%")
		case "s":
			p.Print(arg)
		case "b":
			p.Print(unescape(arg, `\`))
		case "d":
			p.Print(decimal(integer(arg)))
		default:
			process.Unmodelled("printf %" + verb)
		}
		format = after[1:]
	}
}
