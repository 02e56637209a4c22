package js

import (
	"math"
	"runtime"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

const (
	environment   = "process.env"
	processOthers = "chdir kill abort emitWarning hrtime memoryUsage"
)

func processMethod(name string) builtin {
	switch name {
	case "exit":
		return processExit
	case "cwd":
		return func(c call) value { return str(c.cwd()) }
	case "uptime":
		return constant(someNumber)
	case "nextTick":
		return func(c call) value {
			c.ticks = append(c.ticks, c.deferred())
			return nil
		}
	}
	return listening("process", name, listenToProcess)
}

func processExit(c call) value {
	if !nullish(c.arg(0)) {
		c.exitCode = c.arg(0)
	} else if len(c.args) > 0 && c.status() != 0 {
		process.Unmodelled("process.exit(undefined) after exitCode") // versions differ
	}
	c.status()
	c.exit()
	return nil
}

func listenToProcess(c call, l *listener) {
	// A listener for exceptions is kept only so that one ends the prediction.
	if !lex.Listed(l.event, "exit uncaughtException unhandledRejection SIGINT SIGTERM SIGHUP") {
		process.Unmodelled("the event", l.event, "of process")
	}
	c.onExit.add(l)
}

func processData(m *machine, name string) value {
	switch name {
	case "stdin":
		return m.stdinObject()
	case "stdout":
		return outputObject(name, 1)
	case "stderr":
		return outputObject(name, 2)
	case "env":
		return newHost(host{name: environment})
	case "argv":
		process.RequireText(strings.Join(m.argv, " "))
		return arrayOfStrings(m.argv)
	case "execPath":
		return decoded(m.node.Executable)
	case "platform":
		return str(runtime.GOOS)
	case "pid", "ppid":
		return someNumber
	case "version":
		return str("v" + m.version())
	case "versions":
		return newHost(host{name: "process.versions"}).put("node", str(m.version())).put("bun", nil)
	}
	return nil
}

func (m *machine) version() string {
	v := m.node.Version
	return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor) + "." + strconv.Itoa(v.Patch)
}

// variable reads process.env.
func (m *machine) variable(name string) value {
	if assigned := m.setenv.own(name); assigned != nil {
		return assigned.value
	}
	if name == "" || lex.Word(name) != name || lex.Listed(name, objectMembers) {
		process.Unmodelled(environment + "." + name)
	}
	if text, set := m.Getenv(name); set {
		return decoded(text)
	}
	return nil
}

func (m *machine) cwd() string {
	if m.physical == "" {
		m.Spend(4 * process.LookCost)
		m.physical = string(decoded(m.Physical(m.Dir)))
	}
	return m.physical
}

// print writes a str or an unknown to descriptor 1 or 2.
func (m *machine) print(descriptor int, v value) {
	to := m.Out
	if descriptor == 2 {
		to = m.Err
	}
	s, certain := v.(str)
	m.printed += len(s)
	switch {
	case m.printed > pipeSize():
		process.GiveUp("prints more than surely fits a pipe")
	case certain:
		m.Write(to, string(s))
	case descriptor == 2:
		m.Complain("prints")
	default:
		m.PrintUnknown()
	}
}

// printable converts what is given to write.
func printable(v value) value {
	if b := as(v, bufferClass); b != nil {
		return str(b.text)
	}
	if v != someString {
		exactString(v)
	}
	return v
}

func outputObject(name string, descriptor int) *object {
	write := func(c call) value {
		c.methodOf("process." + name)
		c.atMost(2)
		c.print(descriptor, printable(c.arg(0)))
		if typeOf(c.arg(1)) == "function" {
			c.later(func() { c.call(c.arg(1), anything, anything) })
		} else if !isUndefined(c.arg(1)) {
			requireUTF8(c.arg(1))
		}
		return anything
	}
	methods := func(method string) builtin {
		return listening("process."+name, method, func(_ call, l *listener) {
			if l.event != "error" {
				process.Unmodelled("the event", l.event, "of process."+name)
			}
		})
	}
	o := newHost(host{name: "process." + name, methods: methods})
	return o.put("write", builtin(write)).put("isTTY", nil).put("fd", num(descriptor))
}

func consoleMethod(name string) builtin {
	descriptor := 1
	switch name {
	case "log", "info", "debug":
	case "error", "warn":
		descriptor = 2
	default:
		return nil
	}
	return func(c call) value {
		c.print(descriptor, c.format())
		return nil
	}
}

// format is the line that console.log makes of its arguments.
func (c call) format() value {
	var pieces []value
	for i, arg := range c.args {
		s, isString := arg.(str)
		n, isNumber := arg.(num)
		switch {
		case !isPrimitive(arg):
			process.GiveUp("prints an object")
		case i == 0 && len(c.args) > 1 && isString && strings.Contains(string(s), "%"):
			process.GiveUp("prints with a format")
		case isNumber && n == 0 && math.Signbit(float64(n)):
			arg = str("-0")
		}
		if i > 0 {
			pieces = append(pieces, str(" "))
		}
		pieces = append(pieces, arg)
	}
	return c.concat(append(pieces, str("\n"))...)
}
