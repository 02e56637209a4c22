package js

import (
	"slices"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// stdin is process.stdin. All of the input arrives as one chunk, and then its end.
type stdin struct {
	object    *object
	listeners emitter
	encoded   bool // chunks are strings
	style     style
	delivered bool // the chunk
	ended     bool
	unread    value // under the style readable
	wasRead   bool
	lines     *lineReader
}

// style is the one way in which a script reads the stream.
type style uint8

const (
	untouched style = iota
	flowing
	readable
	iterated
)

func (s *stdin) waiting() bool { return (s.style == flowing || s.style == readable) && !s.ended }

func (s *stdin) use(wanted style) {
	if s.style != untouched && (s.style != wanted || wanted == iterated) {
		process.Unmodelled("two ways to read its input")
	}
	s.style = wanted
}

// readAll is readFileSync(0).
func (m *machine) readAll() string {
	if m.stdin.style != untouched && !m.stdin.ended {
		process.Unmodelled("two ways to read its input")
	}
	input := m.In.ReadAll()
	m.Spend(len(input))
	return input
}

// chunk consumes the input. It returns nil if that is empty.
func (m *machine) chunk() value {
	input := m.In.ReadAll()
	m.Spend(len(input))
	switch {
	case len(input) > pipeSize():
		process.GiveUp("reads more input than surely arrives in one piece")
	case input == "":
		return nil
	case m.stdin.encoded:
		return decoded(input)
	}
	return newBuffer(input)
}

func pipeSize() int {
	if process.GNU {
		return 64 << 10
	}
	return 16 << 10
}

// deliverInput emits the next event.
func (m *machine) deliverInput() {
	s := &m.stdin
	if !s.delivered {
		s.delivered = true
		if chunk := m.chunk(); chunk != nil && s.style == readable {
			s.unread = chunk
			m.emit(&s.listeners, s.object, "readable")
		} else if chunk != nil {
			m.emit(&s.listeners, s.object, "data", chunk)
		}
		return
	}
	if s.style == readable {
		leftOver := s.unread != nil
		s.wasRead = false
		m.emit(&s.listeners, s.object, "readable")
		m.requireIdle("a readable listener")
		if leftOver || !s.wasRead {
			process.Unmodelled("a readable listener that does not read")
		}
	}
	s.ended = true
	m.emit(&s.listeners, s.object, "end")
	if s.listeners.has("close") && m.In.Pipe {
		m.later(func() { m.emit(&s.listeners, s.object, "close", boolean(false)) })
	}
}

func (m *machine) stdinObject() *object {
	m.stdin.object = newHost(host{name: "process.stdin", methods: stdinMethod})
	return m.stdin.object.put("isTTY", nil).put("fd", num(0))
}

func stdinMethod(name string) builtin {
	method := func(act func(c call, s *stdin)) builtin {
		return func(c call) value {
			act(c, &c.stdin)
			return c.methodOf("process.stdin")
		}
	}
	switch name {
	case "setEncoding":
		return method(func(c call, s *stdin) {
			requireUTF8(c.arg(0))
			s.encoded = true
		})
	case "resume":
		return method(func(_ call, s *stdin) {
			if s.style != readable {
				s.use(flowing)
			}
		})
	case "read":
		return readChunk
	case "off", "removeListener", "removeAllListeners", "pause", "destroy":
		return method(func(c call, s *stdin) {
			if !s.ended || s.listeners.has("close") || (name == "destroy" && len(c.args) > 0) {
				process.Unmodelled("process.stdin."+name, "at this point")
			}
			if name == "off" || name == "removeListener" {
				c.callback(1)
			}
		})
	}
	return listening("process.stdin", name, listenToStdin)
}

func listenToStdin(c call, l *listener) {
	switch {
	case l.event == "data":
		c.stdin.use(flowing)
	case l.event == "readable" && !l.once && !c.stdin.delivered:
		c.stdin.use(readable)
	case l.event == "end" && c.stdin.style != iterated:
	case l.event == "close" && c.stdin.style != iterated && !c.stdin.ended && c.In.Pipe:
	case l.event != "error":
		process.Unmodelled("the event", l.event, "of process.stdin")
	}
	c.stdin.listeners.add(l)
}

func readChunk(c call) value {
	s := &c.stdin
	c.atMost(0)
	if s.style != readable || !s.delivered {
		process.Unmodelled("process.stdin.read outside a readable listener")
	}
	s.wasRead = true
	chunk := s.unread
	s.unread = nil
	if chunk == nil {
		return null{}
	}
	return chunk
}

// forAwait loops over the chunks or the lines of the input.
func (e *env) forAwait(n *syntax.Node, subject value, label string) jump {
	s := &e.stdin
	var fetch func() []value
	switch o := e.object(subject, hostClass); {
	case o == s.object:
		fetch = func() []value { return slices.DeleteFunc([]value{e.chunk()}, isUndefined) }
	case s.lines != nil && o == s.lines.object && len(s.lines.listeners) == 0 && !s.delivered:
		// The reader is replaced before it has had any input.
		s.style = untouched
		s.listeners = slices.DeleteFunc(s.listeners, s.lines.owns)
		fetch = func() []value { return arrayOfStrings(e.splitLines(e.chunk())).items }
	default:
		process.Unmodelled("for await on this object")
	}
	if s.listeners.has("end") || s.listeners.has("close") || s.listeners.has("data") {
		process.Unmodelled("two ways to read its input")
	}
	s.use(iterated)
	var items []value
	next := func() (value, bool) {
		e.await(e.promiseLater(func() value { return nil }))
		if !s.delivered {
			s.delivered = true
			items = fetch()
		}
		if s.ended = len(items) == 0; s.ended {
			return nil, false
		}
		item := items[0]
		items = items[1:]
		return item, true
	}
	j, all := jump{}, false
	e.uncatchably(func() { j, all = e.rounds(n, next, label) })
	if !all {
		process.Unmodelled("leaving for await early")
	}
	return j
}
