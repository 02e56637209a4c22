package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// file is a standard stream, or a file that is open for reading.
type file struct {
	in       *process.Input
	out      *process.Output
	standard bool
	binary   bool
	closed   bool
	buffered *string // what is left of in, once it has been touched
	pure     int     // the machine's, when it was opened

	// Of a standard stream:
	buffer   *file // its bytes, once they are asked for
	wraps    *file // the stream whose place it takes
	encoding value // as the program has spelled it, if it has
	written  bool
}

func (*file) typeName() string { return "file" }

func (f *file) requireOpen() {
	if f.closed {
		unmodelled("a closed file")
	}
}

func (m *machine) open(c *call) *file {
	c.signature(1, "file", "mode", "buffering", "encoding", "errors")
	mode := text(or(c.args[1], str("r")))
	if strings.ContainsAny(mode, "wax+") {
		process.GiveUp("opens a file for writing")
	}
	binary := mode == "rb"
	mark := droppedMark(c.args[3], c.args[4])
	if !lex.Listed(mode, "r rt rb") || c.args[2] != nil || (binary && or(c.args[3:]...) != nil) {
		c.unmodelled()
	}
	name := fspath(c.args[0])
	m.existing(name)
	contents, _ := m.ReadFile(m.located(name))
	if !binary {
		if process.RequireText(contents); c.args[3] == nil {
			m.decoded(contents)
		}
		contents = strings.TrimPrefix(contents, mark)
		contents = strings.ReplaceAll(strings.ReplaceAll(contents, "\r\n", "\n"), "\r", "\n")
	}
	return &file{buffered: &contents, binary: binary, pure: m.pure}
}

// unread returns what is left to read, for the caller to take some.
func (m *machine) unread(f *file) *string {
	if f.requireOpen(); f.pure < m.pure {
		m.mutate()
	}
	if f.out != nil {
		unmodelled("reading from an output")
	}
	if f.buffered == nil {
		if m.inputRead {
			unmodelled("two readers of standard input")
		}
		m.inputRead = true
		all := f.in.ReadAll()
		if m.Spend(len(all)); !f.binary {
			requireEncoded(all, m.python.Stdin)
		}
		if f.wraps != nil && strings.Contains(all, "\r") {
			unmodelled("a carriage return in wrapped input")
		}
		f.buffered = &all
	}
	return f.buffered
}

// requireEncoded gives up unless a stream's encoding leaves text as it is.
func requireEncoded(text, encoding string) {
	process.RequireText(text)
	name, _, _ := strings.Cut(encoding, " ")
	if name != "utf-8" && (name != "ascii" || !lex.ASCII(text)) {
		unmodelled("the encoding " + encoding)
	}
}

// take consumes the first bytes of what is left.
func (m *machine) take(f *file, size int) value {
	left := m.unread(f)
	taken := (*left)[:size]
	if *left = (*left)[size:]; f.standard {
		f.in.Abandon(*left)
	}
	if f.binary {
		return bytes(taken)
	}
	return str(taken)
}

// read consumes at most a number of bytes or characters, or with -1 all that are left.
func (m *machine) read(f *file, most int) value {
	left := *m.unread(f)
	switch {
	case most < -1:
		unmodelled("a negative size")
	case most == -1 || most >= len(left):
		return m.take(f, len(left))
	case f.binary:
		return m.take(f, most)
	}
	return m.take(f, len(text(m.characters(left, &slice{none, integer(most), none}))))
}

// readLine returns the next line, or nil.
func (m *machine) readLine(f *file) value {
	for line := range strings.Lines(*m.unread(f)) {
		m.Spend(len(line) / 8)
		return m.take(f, len(line))
	}
	return nil
}

func (m *machine) fileMethod(f *file, c *call) value {
	if c.name == "close" && f.out == nil && (!f.standard || !f.binary) {
		if c.arity(0, 0); f.pure < m.pure {
			m.mutate()
		}
		f.closed = true
		return none
	}
	if f.requireOpen(); c.name == "write" && f.out != nil {
		f.written = true
		m.write(f.out, c.only())
		return unknown("int")
	}
	if c.name == "reconfigure" && f.standard && !f.binary && (f.out != nil || f.buffered == nil) {
		m.reconfigure(f, c)
		return none
	}
	if c.name == "read" {
		c.arity(0, 1)
		return m.read(f, toInt(or(c.args[0], integer(-1))))
	}
	switch c.arity(0, 0); c.name {
	case "readline":
		return or(m.readLine(f), m.take(f, 0))
	case "readlines":
		return &list{m.items(f)}
	case "flush":
		return none
	case "isatty":
		if f.in != nil && f.in.Pipe {
			return boolean(false)
		}
	}
	return c.unmodelled()
}

func (m *machine) print(c *call) value {
	option := func(name string, usual value) value {
		if given := or(c.option(name), none); given != none {
			return given
		}
		return usual
	}
	to := as[*file](option("file", m.standardFile("stdout")))
	separator, end := as[str](option("sep", str(" "))), as[str](option("end", str("\n")))
	c.flag("flush")
	if c.arity(0, len(c.args)); to.out == nil {
		c.unmodelled()
	}
	to.requireOpen()
	to.written = true
	for i, arg := range c.args {
		if i > 0 {
			m.write(to.out, separator)
		}
		m.write(to.out, m.str(arg))
	}
	m.write(to.out, end)
	return none
}

// write prints strings, which may be unknown.
func (m *machine) write(to *process.Output, texts ...value) {
	m.mutate()
	if to == m.Err && to.Sink == process.Captured {
		process.GiveUp("prints") // to standard error, which may overtake what is buffered
	}
	for _, v := range texts {
		switch {
		case v != unknown("str"):
			requireEncoded(text(v), m.python.Stdout)
			m.Write(to, text(v))
		case to.Sink == process.Discarded && strings.HasPrefix(m.python.Stdout, "utf-8 "):
		default:
			process.GiveUp("prints")
		}
	}
}
