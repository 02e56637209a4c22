package python

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// Hooks that also run on Windows begin by putting the standard streams into UTF-8.

// outputBuffer is sys.stdout.buffer or sys.stderr.buffer, which can only be wrapped.
type outputBuffer struct{ of *file }

func (outputBuffer) typeName() string { return "BufferedWriter" }

func streamNumber(name string) int {
	return slices.Index([]string{"stdin", "stdout", "stderr"}, name)
}

func (m *machine) standardFile(name string) *file {
	if m.streams == nil {
		m.streams = []*file{
			{in: m.In, standard: true}, {out: m.Out, standard: true}, {out: m.Err, standard: true},
		}
	}
	return m.streams[streamNumber(name)]
}

// streamAttribute returns one of a standard stream of text, or nil.
func (m *machine) streamAttribute(f *file, name string) value {
	switch f.requireOpen(); {
	case name == "buffer" && f.out != nil:
		return outputBuffer{f}
	case name == "buffer":
		if f.buffer == nil {
			f.buffer = &file{in: f.in, standard: true, binary: true}
		}
		return f.buffer
	case name == "encoding" && strings.HasPrefix(m.python.Stdout, "utf-8 "):
		return or(f.encoding, str("utf-8"))
	}
	return nil
}

// reconfigure accepts the options under which a stream passes valid text as it did.
func (m *machine) reconfigure(f *file, c *call) {
	encoding, errors := c.option("encoding"), c.option("errors")
	requireUTF8(encoding, errors)
	as[boolean](or(c.option("line_buffering"), boolean(false)))
	c.arity(0, 0)
	if encoding != nil {
		m.mutate()
		f.encoding = encoding
	}
}

// wrapStream is io.TextIOWrapper on the buffer of a standard stream that has not been used.
// A wrapper closes the buffer when it is dropped, so nothing else may use the stream afterwards.
func (m *machine) wrapStream(c *call) value {
	m.mutate()
	if len(c.args) != 1 || c.peek("encoding") == nil {
		c.unmodelled()
	}
	old := m.standardFile("stdin")
	if buffer, ok := c.args[0].(outputBuffer); ok {
		old = buffer.of
	} else if as[*file](c.args[0]) != old.buffer || m.inputRead {
		c.unmodelled()
	} else {
		old.buffer.closed = true
	}
	if old.requireOpen(); old.wraps != nil || old.written {
		c.unmodelled()
	}
	old.closed = true
	wrapper := &file{in: old.in, out: old.out, standard: true, wraps: old}
	c.args = nil
	m.reconfigure(wrapper, c)
	return wrapper
}

// replaceStream assigns a standard stream its own wrapper, and reports whether that was meant.
func (m *machine) replaceStream(name string, v value) bool {
	wrapper, ok := v.(*file)
	if !ok || !lex.Listed(name, "stdin stdout stderr") || wrapper.wraps != m.standardFile(name) {
		return false
	}
	m.streams[streamNumber(name)] = wrapper
	return true
}
