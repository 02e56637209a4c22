package python

import (
	"strings"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
)

// The values of subprocess.PIPE and DEVNULL.
const (
	toPipe    integer = -1
	toNowhere integer = -3
)

// callSubprocess follows a program whose output is captured or dropped. It may read only
// the input that it is given.
func (m *machine) callSubprocess(c *call) value {
	if c.name != "subprocess.run" && c.name != "subprocess.check_output" {
		c.unmodelled()
	}
	stderr := c.option("stderr")
	var stdout value = toPipe
	check := true
	if c.name == "subprocess.run" {
		stdout, check = c.option("stdout"), c.flag("check")
		if c.flag("capture_output") {
			if or(stdout, stderr) != nil {
				c.unmodelled()
			}
			stdout, stderr = toPipe, toPipe
		}
	}
	encoding, errors := c.option("encoding"), c.option("errors")
	requireUTF8(encoding, errors)
	textual := c.option("text")
	if textual == nil { // with both, they must agree
		textual = or(c.option("universal_newlines"), boolean(false))
	}
	decodes := bool(as[boolean](textual))
	decodes = decodes || or(encoding, errors) != nil
	seconds, _ := number(or(c.option("timeout"), integer(1))) // no modelled program takes one
	drops := func(v value) bool { return v == toPipe || v == toNowhere }
	if seconds < 1 || seconds > 1e6 || !drops(stdout) || (stderr != nil && !drops(stderr)) {
		c.unmodelled()
	}

	child := m.Fork()
	child.In = &process.Input{Unknown: true}
	child.Out = &process.Output{}
	if stderr != nil {
		child.Err = &process.Output{Sink: process.Discarded}
	}
	if input := c.option("input"); input != nil {
		child.In = m.childInput(input, decodes)
	} else if c.peek("stdin") == toNowhere {
		c.option("stdin")
	}
	status := m.spawn(child, c)
	if child.Out.Unknown {
		process.GiveUp("reads output that is not known")
	}
	if check && status != 0 {
		m.raise("subprocess.CalledProcessError")
	}
	var output, complaints value = bytes(child.Out.String()), unknown("bytes")
	if decodes {
		output = str(m.decoded(child.Out.String()))
		complaints = unknown("str")
		if strings.Contains(text(output), "\r") {
			c.unmodelled()
		}
	}
	if c.name == "subprocess.check_output" {
		return output
	}
	if stdout != toPipe {
		output = none
	}
	if stderr != toPipe {
		complaints = none
	}
	return newRecord("subprocess.CompletedProcess",
		keyword{"returncode", integer(status)}, keyword{"stdout", output}, keyword{"stderr", complaints})
}

// childInput is the pipe on which a child gets some text. Python does not mind if it is not read.
func (m *machine) childInput(input value, textual bool) *process.Input {
	if textual {
		return &process.Input{Text: m.decoded(text(input)), Pipe: true}
	}
	return &process.Input{Text: string(as[bytes](input)), Pipe: true}
}

// spawn runs the command of a call, of whose options only cwd and shell are left.
func (m *machine) spawn(child *process.Process, c *call) (status int) {
	child.Environment = m.Environ()
	if dir := or(c.option("cwd"), none); dir != none {
		if !m.existing(fspath(dir)).IsDir() || !disk.Allows(m.located(fspath(dir)), disk.Execute) {
			c.unmodelled()
		}
		child.Directory = process.Directory{Dir: m.located(fspath(dir))}
	}
	var argv []string
	if c.flag("shell") {
		argv = []string{"/bin/sh", "-c", m.decoded(text(c.only()))}
	} else {
		words, _ := sequence(c.only())
		for _, word := range words {
			if is[unknown](word) {
				c.unmodelled()
			}
			argv = append(argv, m.decoded(fspath(word)))
		}
	}
	if argv == nil {
		c.unmodelled()
	}
	m.python.CheckChildren(argv[0])
	if child.LookPath(argv[0]) == "" {
		m.raise("FileNotFoundError")
	}
	place := m.At
	status = child.Exec(argv)
	m.At = place
	return status
}
