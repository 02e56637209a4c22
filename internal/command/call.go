package command

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simple walks a simple command. It returns the files of its redirects, and the
// command that they belong to, if there is one.
func (a *analysis) simple(call *syntax.CallExpr, redirects []*syntax.Redirect) (*Command, []File) {
	a.guessed = false
	if len(call.Args) > 0 {
		a.checkStart(call.Args[0])
	}
	words := a.fields(call.Args...)
	files := a.redirect(redirects)
	before := a.names
	for _, as := range call.Assigns {
		a.assign(as, len(words) > 0)
	}
	if len(words) == 0 {
		return nil, files
	}
	var c *Command
	if function := a.lookup(words[0].text, true); function != nil {
		a.callFunction(function, words)
	} else {
		c = a.run(words)
	}
	for _, as := range call.Assigns {
		a.forget(as.Name.Value, before)
	}
	a.lastWord = words[len(words)-1].text
	return c, files
}

func (a *analysis) callFunction(function *binding, words []word) {
	if slices.Contains(a.calls, function.name) {
		a.run(words) // recursion brings no new program, and this one may be wrapping its namesake
		return
	}
	caller := a.scope
	a.calls = append(slices.Clip(a.calls), function.name)
	a.params, a.locals = slices.Concat([]word{{text: unknown}}, words[1:]), nil
	a.stmt(function.body)
	for _, name := range a.locals {
		a.forget(name, caller.names)
	}
	a.params, a.locals, a.left = caller.params, caller.locals, caller.left
}

// add lists a command that starts here.
func (a *analysis) add(program string) *Command {
	a.spend(commandCost + len(a.dir) + (len(a.stdin.from)+len(a.via))*pointerCost + len(a.switches)*wordCost)
	a.spend(len(a.stdin.text) / pointerCost) // a rule may read it
	c := &Command{Program: program, Via: a.via, FedBy: a.stdin.from, After: slices.Clip(a.switches)}
	a.Commands = append(a.Commands, c)
	c.Remote = a.remote
	c.setDir(a.dir)
	c.Visit, c.startDir = a.visit, a.dir
	c.names, c.stdin = a.names, a.stdin.text
	return c
}

func (c *Command) setDir(dir string) {
	c.Dir, c.Visit = dir, 0
	if isMarked(dir) || c.Remote {
		c.Dir = ""
	}
}

// through notes that what follows in this frame is started by a wrapper.
func (a *analysis) through(wrapper string) {
	a.Plain = false
	a.via = slices.Concat(a.via, []string{wrapper})
}

// run lists a command and all that it starts. It returns the innermost of a
// chain of wrappers.
func (a *analysis) run(words []word) *Command {
	a.descend()
	defer a.ascend()
	a.spend(len(words) * wordCost)
	c := a.add(programName(words[0].text))
	c.Unknown = a.guessed || c.Program == "" || slices.ContainsFunc(words, word.isUnknown)
	c.words = words
	if c.Unknown || c.Program != words[0].text {
		a.Plain = false
	}
	if strings.HasPrefix(words[0].text, unknown) && c.Program == "" {
		c.Executes = words[0].from
	}

	row := programNamed(c.Program)
	in := &invocation{Command: c, row: row, key: c.Program, dir: a.dir, rest: words[1:], dashes: -1}
	c.Args = make([]Word, 0, len(in.rest))
	if in.row.kind == finds {
		a.find(in)
		return c
	}
	in.sort()
	a.spend(len(in.Flags) * (wordCost + len(words))) // each word may have the flags searched
	in.dropOverruled()
	a.useValues(in)
	if in.Program == "git" && !a.remote {
		a.useGitDir(in)
	}
	a.useOperands(in)
	for _, w := range words {
		if w.pipe != nil {
			c.queries = append(c.queries, w.pipe.text)
		}
	}
	a.risky = a.risky || !in.isPlain()
	if in.is(mayWrap) && len(in.wrapped) == 0 {
		a.guessWrapped(in, words[1:])
	}
	if entry, _ := in.value("--entrypoint"); entry != "" && in.is(remote) {
		in.wrapped = slices.Concat([]word{{text: entry}}, in.wrapped)
	}
	if len(in.wrapped) > 0 && !in.has(in.row.inert) && !in.row.kind.rewords() {
		return a.runWrapped(in, in.wrapped)
	}
	a.behave(in)
	return c
}

// programName returns the base name of a program, without the ending that it has
// on Windows, and without the version that npx and uvx accept after it.
func programName(text string) string {
	name := text[strings.LastIndexByte(text, '/')+1:]
	if at := strings.IndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	if isMarked(name) {
		return ""
	}
	if ending := path.Ext(name); listed(".exe .cmd .bat", strings.ToLower(ending)) {
		return strings.ToLower(name[strings.LastIndexByte(name, '\\')+1 : len(name)-len(ending)])
	}
	return name
}

// child runs body as a process that in starts.
func (a *analysis) child(in *invocation, body func()) {
	outer := a.frame
	a.through(in.Program)
	a.subshell(func() {
		a.dir = in.dir
		if in.is(remote) {
			a.leaveMachine()
		}
		for _, v := range in.values {
			if in.row.kind == setsEnv && listed("-u --unset", v.flag) {
				a.export(v.text)
			}
		}
		for _, w := range in.env {
			name, text, _ := strings.Cut(w.text, "=")
			a.export(name, w.with(text))
		}
		body()
	})
	a.frame = outer
}

func (a *analysis) runWrapped(in *invocation, words []word) (inner *Command) {
	if in.row.kind == transparent { // command cd still changes this shell's directory
		a.through(in.Program)
		return a.run(words)
	}
	a.child(in, func() { inner = a.run(words) })
	return inner
}

// behave does for a command what its kind calls for.
func (a *analysis) behave(in *invocation) {
	switch in.row.kind {
	case shell:
		a.shell(in)
	case login:
		if in.has("-s -i --shell --login") {
			a.spawn(in, a.drain(), nil)
		}
	case switchesUser:
		if !in.has("-c --command") {
			a.spawn(in, a.drain(), nil)
		}
	case emulates:
		if code, ok := in.value("-c"); ok {
			a.through(in.Program)
			a.execute(in, stream{text: code})
		}
	case connects:
		a.connect(in)
	case spawns:
		a.spawn(in, a.concat(in.operands), nil)
	case evaluates:
		a.through(in.Program)
		a.execute(in, a.concat(in.operands))
	case sources:
		if script, ok := a.scriptIn(in.operands); ok {
			a.through(in.Program)
			a.execute(in, script)
		}
	case traps:
		a.Plain = false
		if len(in.operands) > 1 && in.operands[0].text != "-" {
			a.spend(len(a.traps) * wordCost)
			a.traps = append(slices.Clip(a.traps), in.operands[0].text)
		}
	case changesDir, pushesDir, popsDir:
		a.changeDir(in)
	case setsParameters, shifts, unsets, readsLine, readsLines, changesShell:
		a.setVariables(in)
	case leaves:
		a.left = true
	case xargs:
		a.xargs(in)
	case parallel:
		a.parallel(in)
	case fd:
		a.fd(in)
	case checksOut, switches:
		a.switchBranch(in)
	case rebases, branches:
		a.switchInPassing(in)
	default:
		if a.stdout != nil {
			a.print(a.output(in))
		}
	}
}
