package sh

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// reading is a command line of the read builtin.
type reading struct {
	raw       bool
	delimiter string
	array     string
	names     []string
}

func (s *shell) parseRead(args []string) reading {
	r := reading{delimiter: "\n"}
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		option := strings.TrimLeft(args[0][1:], "r")
		valued := len(args) > 1 && s.dialect != dash
		r.raw = r.raw || option != args[0][1:]
		switch {
		case option == "" && r.raw && args[0] != "-":
		case option == "a" && valued:
			r.array, args = args[1], args[1:]
		case option == "d" && valued && args[1] == "":
			r.delimiter = "\x00"
			args = args[1:]
		case option == "t" && valued && integer(args[1]) > 0 && s.In == s.Payload:
			// The payload is there at once.
			args = args[1:]
		default:
			process.Unmodelled("read", args[0])
		}
		args = args[1:]
	}
	r.names = args
	if (len(args) == 0) == (r.array == "") {
		process.Unmodelled("this form of read")
	}
	return r
}

func (s *shell) readCommand(args []string) int {
	r := s.parseRead(args)
	line, rest, ended := strings.Cut(s.In.Peek(), r.delimiter)
	s.In.Text = rest
	s.Spend(len(line))
	process.RequireText(line)
	if strings.ContainsAny(line, "\x01\x7f") {
		process.Unmodelled("read on a control character")
	}
	ifs := s.separators()
	if !r.raw && strings.Contains(line, `\`) {
		line = r.unescape(line, ifs)
	}
	if r.array != "" {
		split := splitter{shell: s, literal: true}
		split.split(line)
		split.end()
		v := s.writable(r.array)
		s.store(r.array, variable{items: split.fields, array: true, exported: v.exported})
		return process.Status(ended)
	}
	blanks := strings.Trim(ifs, defaultIFS) == ""
	if !blanks && strings.ContainsAny(ifs, defaultIFS) {
		process.Unmodelled("read with blanks and other separators in IFS")
	}
	if blanks {
		line = strings.Trim(line, ifs)
	}
	for i, name := range r.names {
		field := line
		at := strings.IndexAny(line, ifs)
		switch {
		case at < 0:
			line = ""
		case i < len(r.names)-1:
			field, line = line[:at], line[at+1:]
		case at == len(line)-1:
			process.Unmodelled("read on a line that ends in a separator")
		}
		if blanks {
			line = strings.TrimLeft(line, ifs)
		}
		s.assign(name, field)
	}
	return process.Status(ended)
}

// unescape drops the backslashes of a line for one variable. It gives up where one
// continues the line or hides a separator, and at the end, where dash may lose a word.
func (r reading) unescape(line, ifs string) string {
	plain := len(r.names) == 1 && lex.ASCII(line) && !strings.Contains(ifs, `\`)
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(line, `\`)
		if out.WriteString(before); !found {
			return out.String()
		}
		if !plain || rest == "" || strings.Contains(ifs+"\n", rest[:1]) ||
			strings.Trim(rest[1:], ifs) == "" {
			process.Unmodelled("read on this backslash")
		}
		out.WriteString(rest[:1])
		line = rest[1:]
	}
}

// mapfile models mapfile -t NAME.
func (s *shell) mapfile(args []string) {
	s.requireBash("mapfile")
	if len(args) != 2 || args[0] != "-t" {
		process.Unmodelled("this form of mapfile")
	}
	lines := variable{array: true, exported: s.writable(args[1]).exported}
	for line := range strings.Lines(s.child(args).ReadText(nil)) {
		s.Spend(32)
		lines.items = append(lines.items, strings.TrimSuffix(line, "\n"))
	}
	s.store(args[1], lines)
}
