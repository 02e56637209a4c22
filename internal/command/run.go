package command

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Add lists a command that starts here.
func (a *Analysis) Add(program string) *Command {
	a.Spend(commandCost + len(a.Dir) + len(a.Switches)*WordCost)
	a.Spend((len(a.Stdin.From) + len(a.via)) * PointerCost)
	a.Spend(len(a.Stdin.Text) / PointerCost) // a rule may read it
	c := &Command{Program: program, Via: a.via, FedBy: a.Stdin.From, After: slices.Clip(a.Switches)}
	a.Commands = append(a.Commands, c)
	c.Origin = a.Origin
	c.Remote = a.Remote
	c.Diverted = a.Stdout != nil
	c.setDir(a.Dir)
	c.Visit = a.Visit
	c.startDir = a.Dir
	c.fallback = a.Fallback
	c.names = a.Names
	c.stdin = a.Stdin.Text
	return c
}

func (c *Command) setDir(dir string) {
	c.Dir = dir
	c.Visit = 0
	if IsMarked(dir) || c.Remote {
		c.Dir = ""
	}
}

// Through notes that what follows in this frame is started by a wrapper.
func (a *Analysis) Through(wrapper string) {
	a.Plain = false
	a.via = slices.Concat(a.via, []string{wrapper})
}

// Run lists a command and all that it starts. It returns the innermost of a
// chain of wrappers.
func (a *Analysis) Run(words []Field) *Command {
	a.Descend()
	defer a.Ascend()
	a.Spend(len(words) * WordCost)
	c := a.Add(programName(words[0].Text))
	c.Unknown = a.Guessed || c.Program == "" || slices.ContainsFunc(words, Field.isUnknown)
	c.words = words
	a.Parent = c
	defer func() { a.Parent = c.Parent }()
	if c.Unknown || c.Program != words[0].Text {
		a.Plain = false
	}
	if strings.HasPrefix(words[0].Text, Unknown) && c.Program == "" {
		c.Executes = words[0].From
	}

	row := programNamed(c.Program)
	in := &invocation{Command: c, row: row, key: c.Program, dir: a.Dir, rest: words[1:], dashes: -1}
	c.Args = make([]Word, 0, len(in.rest))
	if in.row.kind == finds {
		a.find(in)
		return c
	}
	in.sort()
	a.Spend(len(in.Flags) * (WordCost + len(words))) // each word may have the flags searched
	in.dropOverruled()
	a.useValues(in)
	if in.Program == "git" && !a.Remote {
		a.useGitDir(in)
	}
	a.useOperands(in)
	for _, w := range words {
		if w.Pipe != nil {
			c.queries = append(c.queries, w.Pipe.Text)
		}
	}
	a.risky = a.risky || !in.isPlain()
	if in.is(mayWrap) && len(in.wrapped) == 0 {
		a.guessWrapped(in, words[1:])
	}
	if entry, _ := in.value("--entrypoint"); entry != "" && in.is(remote) {
		in.wrapped = slices.Concat([]Field{{Text: entry}}, in.wrapped)
	}
	if len(in.wrapped) > 0 && !in.has(in.row.inert) && !in.row.kind.rewords() {
		return a.runWrapped(in, in.wrapped)
	}
	a.follow(in)
	a.behave(in)
	return cmp.Or(in.twin, c)
}

// programName returns the base name of a program, without the ending that it has
// on Windows, and without the version that npx and uvx accept after it.
func programName(text string) string {
	name := text[strings.LastIndexByte(text, '/')+1:]
	if at := strings.IndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	if IsMarked(name) {
		return ""
	}
	if ending := path.Ext(name); Listed(".exe .cmd .bat", strings.ToLower(ending)) {
		return strings.ToLower(name[strings.LastIndexByte(name, '\\')+1 : len(name)-len(ending)])
	}
	return name
}

// child runs body as a process that in starts.
func (a *Analysis) child(in *invocation, body func()) {
	outer := a.Frame
	a.Through(in.Program)
	a.Subshell(func() {
		a.Dir = in.dir
		if in.is(remote) {
			in.leaves = true
			a.leaveMachine()
		}
		for _, v := range in.values {
			if in.row.kind == setsEnv && Listed("-u --unset", v.flag) {
				a.Export(v.Text)
			}
		}
		for _, w := range in.env {
			name, text, _ := strings.Cut(w.Text, "=")
			a.Export(name, w.With(text))
		}
		body()
	})
	a.Frame = outer
}

func (a *Analysis) runWrapped(in *invocation, words []Field) (inner *Command) {
	if in.row.kind == transparent { // command cd still changes this shell's directory
		a.Through(in.Program)
		return a.Run(words)
	}
	a.child(in, func() { inner = a.Run(words) })
	return inner
}

// behave does for a command what its kind calls for.
func (a *Analysis) behave(in *invocation) {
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
			a.Through(in.Program)
			a.execute(in, Stream{Text: code})
		}
	case connects:
		a.connect(in)
	case windowsProgram:
		a.runWindowsProgram(in)
	case spawns:
		a.spawn(in, a.Concat(in.operands), nil)
	case evaluates:
		a.Through(in.Program)
		a.execute(in, a.Concat(in.operands))
	case sources:
		if script, ok := a.scriptIn(in.operands); ok {
			a.Through(in.Program)
			a.execute(in, script)
		}
	case traps:
		a.Plain = false
		if len(in.operands) > 1 && in.operands[0].Text != "-" {
			a.Spend(len(a.traps) * WordCost)
			a.traps = append(slices.Clip(a.traps), in.operands[0].Text)
		}
	case changesDir, pushesDir, popsDir:
		a.changeDir(in)
	case setsParameters, shifts, unsets, readsLine, readsLines, changesShell:
		a.setVariables(in)
	case leaves:
		a.Left = true
	case xargs:
		a.xargs(in)
	case parallel:
		a.parallel(in)
	case fd:
		a.fd(in)
	case checksOut, switches:
		a.switchBranch(in)
	case rebases, branches, stashes, pointsHead:
		a.switchInPassing(in)
	default:
		if a.Stdout != nil {
			a.print(a.output(in))
		}
	}
}
