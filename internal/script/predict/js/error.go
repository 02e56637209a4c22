package js

import (
	"hookmux/internal/script/predict/process"
)

// exception is a thrown value. It travels as a panic.
type exception struct {
	value value
	at    process.Place
}

func (m *machine) raise(v value) { panic(&exception{v, m.At}) }

// throw raises an error of Node's own, whose message is not known.
func (m *machine) throw(kind string) { m.raise(m.newError(kind, someString)) }

// catch returns the exception that ends a function, or nil. Any other panic goes on.
func catch(run func()) (thrown *exception) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *exception:
			thrown = cause
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

// uncatchably runs a callback whose exceptions Node would handle in a way of its own.
func (m *machine) uncatchably(run func()) {
	if catch(run) != nil {
		process.Unmodelled("an exception in this callback")
	}
}

func (m *machine) newError(kind string, message value) *object {
	e := &object{class: errorClass, proto: m.prototypeOf(m.global(kind).(*object))}
	if !isUndefined(message) {
		e.hide("message", m.stringOf(message))
	}
	return e.hide("stack", someString)
}

// systemError is an error to which Node adds properties. Those that are not given are not known.
func (m *machine) systemError(kind, code string) *object {
	e := m.newError(kind, someString).put("code", str(code))
	for _, key := range [...]string{"errno", "syscall", "path", "requireStack", "url"} {
		e.put(key, anything)
	}
	return e
}

func (m *machine) errorConstructor(kind string) *object {
	construct := func(c call) value {
		e := c.newError(kind, c.arg(0))
		if options := c.arg(1); !isPrimitive(options) && c.has(options, "cause") {
			e.hide("cause", c.get(options, "cause"))
		}
		return e
	}
	constructor := newHost(host{name: kind, call: construct, new: construct})
	prototype := &object{class: errorClass}
	if kind != "Error" {
		prototype.proto = m.prototypeOf(m.global("Error").(*object))
	}
	prototype.hide("name", str(kind)).hide("message", str("")).hide("constructor", constructor)
	constructor.put("name", str(kind)).put("captureStackTrace", builtin(captureStackTrace))
	return constructor.put("prototype", prototype)
}

func captureStackTrace(c call) value {
	c.object(c.arg(0), errorClass)
	return nil
}

func (m *machine) errorText(e *object) value {
	name, message := m.get(e, "name"), m.get(e, "message")
	switch {
	case exactString(name) == "", typeOf(message) != "string":
		process.Unmodelled("the text of this error")
	case message == str(""):
		return name
	}
	return m.concat(name, str(": "), message)
}
