package js

import (
	"hookmux/internal/script/predict/process"
)

func childFunction(name string) builtin {
	switch name {
	case "execSync":
		return func(c call) value {
			command, _ := c.arg(0).(str)
			if command == "" {
				c.refuseChild()
			}
			return c.spawn([]string{"/bin/sh", "-c", exactString(command)}, 1, true).output()
		}
	case "execFileSync":
		return func(c call) value { return c.spawn(c.commandLine(), 2, true).output() }
	case "spawnSync":
		return func(c call) value {
			r := c.spawn(c.commandLine(), 2, false)
			return r.describe(newHost(host{name: "the result of spawnSync"})).put("error", nil)
		}
	}
	return nil
}

func (c call) commandLine() []string {
	if _, known := c.arg(0).(str); !known || as(c.arg(1), arrayClass) == nil {
		c.refuseChild()
	}
	argv := []string{exactString(c.arg(0))}
	for _, arg := range c.object(c.arg(1), arrayClass).items {
		if _, known := arg.(str); !known {
			c.refuseChild()
		}
		argv = append(argv, exactString(arg))
	}
	return argv
}

// refuseChild gives up on the program that a call starts.
func (c call) refuseChild() { refuse("child_process.spawn", c.args...) }

// finished is a child that has ended.
type finished struct {
	*machine
	status int
	stdout value
	stderr value
}

// spawn follows a child, whose options are one of the arguments. With forwards, what it
// writes to its standard error is passed on unless the options say where that goes.
func (c call) spawn(argv []string, optionsAt int, forwards bool) finished {
	options := c.options(optionsAt, "cwd encoding stdio timeout input env windowsHide maxBuffer shell")
	c.checkChildOptions(options)
	for _, arg := range argv {
		process.RequireText(arg)
	}
	child := c.Fork()
	if dir := c.get(options, "cwd"); !nullish(dir) {
		child.Directory = process.Directory{Dir: c.Path(c.Dir, exactString(dir))}
		if info := c.Stat(child.Dir + "/."); info == nil || child.Dir == "" {
			process.GiveUp("starts", argv[0], "in a directory that is missing")
		}
	}
	child.In = new(process.Input)
	child.Out = new(process.Output)
	child.Err = &process.Output{Sink: process.Discarded}
	stdio := c.stdio(c.get(options, "stdio"))
	encoding := c.get(options, "encoding")
	if input := c.get(options, "input"); !isUndefined(input) {
		text, known := input.(str)
		if encoded("", encoding); !known || len(text) > leastBuffer || stdio[0] != "pipe" {
			c.refuseChild()
		}
		child.In.Text = string(text)
		child.Err = new(process.Output) // a script that passes its input on passes errors back
	}
	if stdio[2] == "inherit" || (forwards && isUndefined(c.get(options, "stdio"))) {
		child.Err = c.Err
	}
	path := child.LookPath(argv[0])
	if path == "" || stdio[0] == "inherit" || stdio[1] == "inherit" {
		c.refuseChild()
	}
	streams := child.Streams
	r := finished{c.machine, child.ExecFile(path, argv), null{}, anything}
	unread := streams.In.Text != "" // which may break the pipe
	size := len(streams.Out.String()) + len(streams.Err.String())
	if r.status > 128 || unread || streams.Out.Unknown || size > leastBuffer {
		process.GiveUp("runs", argv[0]+", whose result is not known")
	}
	if stdio[1] == "pipe" {
		r.stdout = encoded(child.Out.String(), encoding)
	}
	captured := streams.Err != c.Err && streams.Err.Sink == process.Captured
	if captured && stdio[2] == "pipe" && !streams.Err.Unknown {
		r.stderr = encoded(streams.Err.String(), encoding)
	}
	return r
}

// leastBuffer is the smallest maxBuffer that is taken not to be reached.
const leastBuffer = 16 << 10

func (c call) checkChildOptions(options *object) {
	atLeast := func(name string, least int) bool {
		v := c.get(options, name)
		return isUndefined(v) || exactInteger(v) >= least
	}
	env, hide := c.get(options, "env"), c.get(options, "windowsHide")
	inherits := isUndefined(env) || env == c.get(c.global("process"), "env")
	shell := c.get(options, "shell")
	plain := (shell == nil || shell == boolean(false)) && (hide == nil || typeOf(hide) == "boolean")
	if !inherits || len(c.setenv.properties) > 0 || !plain ||
		!atLeast("timeout", maxWait) || !atLeast("maxBuffer", leastBuffer) {
		c.refuseChild()
	}
}

func (c call) stdio(option value) (stdio [3]string) {
	for i := range stdio {
		switch list := as(option, arrayClass); {
		case isUndefined(option):
			stdio[i] = "pipe"
		case list != nil && len(list.items) == len(stdio):
			stdio[i] = exactString(list.items[i])
		default:
			stdio[i] = exactString(option)
		}
		if stdio[i] != "pipe" && stdio[i] != "ignore" && stdio[i] != "inherit" {
			c.refuseChild()
		}
	}
	return stdio
}

func (r finished) describe(o *object) *object {
	o.put("status", num(r.status)).put("signal", null{})
	return o.put("stdout", r.stdout).put("stderr", r.stderr)
}

// output returns what the child printed, or throws if it failed.
func (r finished) output() value {
	if r.status != 0 {
		failure := r.describe(r.newError("Error", someString))
		r.raise(failure.put("pid", someNumber).put("output", anything))
	}
	return r.stdout
}
