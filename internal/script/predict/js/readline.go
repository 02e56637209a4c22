package js

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// lineReader is an interface of readline.
type lineReader struct {
	object    *object
	listeners emitter
	own       [2]*listener // on the stream
	pending   []string
}

func (r *lineReader) owns(l *listener) bool { return slices.Contains(r.own[:], l) }

// splitLines returns the lines of a chunk, which may be nil.
func (m *machine) splitLines(chunk value) []string {
	if chunk == nil {
		return nil
	}
	input := m.toString(chunk)
	if strings.ContainsAny(input, "\r\u2028\u2029") {
		process.Unmodelled("readline on these line endings")
	}
	return strings.Split(strings.TrimSuffix(input, "\n"), "\n")
}

func createInterface(c call) value {
	s := &c.stdin
	c.atMost(1)
	options := c.options(0, "input output terminal crlfDelay")
	output := c.get(options, "output")
	plain := !truthy(c.get(options, "terminal")) && (nullish(output) || as(output, hostClass) != nil)
	if s.object == nil || c.get(options, "input") != s.object || !plain || s.style != untouched {
		process.Unmodelled("readline with these options")
	}
	r := new(lineReader)
	r.object = newHost(host{name: "readline", methods: r.method})
	r.own[0] = &listener{event: "data", function: builtin(func(data call) value {
		r.pending = c.splitLines(data.arg(0))
		unfinished := 1
		if strings.HasSuffix(data.string(0), "\n") {
			unfinished = 0
		}
		r.emitLines(c.machine, unfinished)
		return nil
	})}
	r.own[1] = &listener{event: "end", function: builtin(func(call) value {
		r.emitLines(c.machine, 0)
		c.emit(&r.listeners, r.object, "close")
		return nil
	})}
	s.use(flowing)
	s.listeners = append(s.listeners, r.own[:]...)
	s.lines = r
	return r.object
}

func (r *lineReader) emitLines(m *machine, keep int) {
	for len(r.pending) > keep {
		line := r.pending[0]
		r.pending = r.pending[1:]
		m.emit(&r.listeners, r.object, "line", str(line))
	}
}

func (r *lineReader) method(name string) builtin {
	if name == "close" {
		return func(c call) value {
			if !c.stdin.ended || r.listeners.has("close") {
				process.Unmodelled("closing readline at this point")
			}
			return nil
		}
	}
	return listening("readline", name, func(c call, l *listener) {
		if !lex.Listed(l.event, "line close error") || c.stdin.style == iterated {
			process.Unmodelled("the event", l.event, "of readline")
		}
		r.listeners.add(l)
	})
}
