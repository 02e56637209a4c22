package tools

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/scan"
)

// awk is a program that prints one field.
type awk struct {
	separator string // empty for runs of blanks
	field     int    // 0 is the last
	firstOnly bool   // of the lines
	exits     bool   // without reading the others
}

// Awk models {print $1} and {print $NF}, of each line or of the first, with or without -F.
func Awk(p *process.Process) int {
	a := parseAwk(p)
	text := p.ReadText(nil)
	if (!lex.ASCII(text) && !process.GNU) || strings.ContainsAny(text, "\r\v\f") {
		process.GiveUp("gives awk text that implementations split differently")
	}
	for text != "" {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		p.Spend(32 + 4*len(line))
		p.Print(a.pick(line), "\n")
		if a.exits {
			p.In.Abandon(text)
		}
		if a.firstOnly || a.exits {
			break
		}
	}
	return 0
}

func parseAwk(p *process.Process) (a awk) {
	found, operands := options(p, "F:")
	if len(operands) != 1 || len(found) > 1 {
		process.Unmodelled("this form of awk")
	}
	if found != nil {
		a.separator = found[0].value
		if len(a.separator) != 1 || !strings.Contains(`/:;,="'.|`, a.separator) {
			process.Unmodelled("this separator in awk")
		}
	}
	s := scan.Scanner{Rest: operands[0], Language: "awk", Blanks: " "}
	if a.firstOnly = s.Take("NR"); a.firstOnly {
		s.Expect("==")
		s.Expect("1")
	}
	for _, token := range [...]string{"{", "print", "$"} {
		s.Expect(token)
	}
	if !s.Take("NF") {
		if a.field, _ = s.Number(); a.field < 1 || a.field > 1000 {
			s.Reject()
		}
	}
	a.exits = s.Take(";") && s.Take("exit")
	s.Expect("}")
	if s.Skip(); s.Rest != "" {
		s.Reject()
	}
	return a
}

func (a awk) pick(line string) string {
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if a.separator != "" {
		fields = strings.Split(line, a.separator)
	}
	switch {
	case a.field == 0 && len(fields) == 0:
		return line
	case a.field == 0:
		return fields[len(fields)-1]
	case a.field <= len(fields):
		return fields[a.field-1]
	}
	return ""
}
