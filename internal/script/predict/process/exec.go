package process

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/paths"
)

// Evaluator is a row in the table of the programs that can be simulated.
type Evaluator struct {
	Names string // under which it is started, separated by spaces
	Run   func(*Process) int

	// Identifies says that Run checks for itself that Process.Program is the real thing, as
	// with [Process.Python]. Otherwise [Process.Tool] does so first.
	Identifies bool
	// Shims says that Run also gets a script under one of Names, such as a version manager's.
	Shims bool
	// Shebang says that a #! line may name it. Run then gets the script's path as an argument.
	Shebang bool
	// DiesQuietly is the first value of Process.DiesQuietly.
	DiesQuietly bool
}

// evaluator returns the row for a program's name, which is zero if there is none.
func (m *Machine) evaluator(name string) Evaluator {
	if strings.HasPrefix(name, "python3.") {
		name = strings.TrimRight(name, ".0123456789") // python3.12 is a python
	}
	for _, e := range m.evaluators {
		if lex.Listed(name, e.Names) {
			return e
		}
	}
	return Evaluator{}
}

// Exec replaces this process with the program that argv names, and returns its exit status.
// If there is none it complains and returns 127, as env does. An evaluator whose language
// does something else then asks LookPath first.
func (p *Process) Exec(argv []string) int {
	path := p.LookPath(argv[0])
	if path == "" {
		p.Complain("cannot find", argv[0])
		return 127
	}
	return p.ExecFile(path, argv)
}

// ExecFile is Exec, for a file that LookPath has found.
func (p *Process) ExecFile(path string, argv []string) int {
	defer p.Nesting.Enter().Leave()
	p.checkSize(argv)
	p.Program = p.Inspect(path)
	p.Name = paths.Base(path)
	if Wrapped(path, argv[0]) {
		p.Name = paths.Base(argv[0])
	}
	p.Arg0, p.Args = argv[0], argv[1:]

	e := p.Machine.evaluator(p.Name)
	switch {
	case !p.Program.Native && !e.Shims:
		if !strings.Contains(p.Arg0, "/") || strings.Contains(path, "node_modules/") {
			defer p.blameProgram(p.Name, p.At)
		}
		return p.ExecScript()
	case e.Run == nil:
		GiveUp("runs", p.Name)
	case !e.Identifies:
		p.Tool()
	}
	p.DiesQuietly = e.DiesQuietly
	return e.Run(p)
}

// blameProgram is deferred around an installed script, such as npx. What is not modelled
// within it is of no use to the hook's author, so the line that starts it is the reason.
func (s *Simulation) blameProgram(name string, caller Place) {
	cause := recover()
	if doubt, _ := cause.(Doubt); strings.HasSuffix(string(doubt), notModelled) {
		s.At = caller
		GiveUp("runs", name)
	}
	if cause != nil {
		panic(cause)
	}
}

// Wrapped reports whether a file is the program that Nix has moved aside for a wrapper,
// which starts it under the wrapper's own name.
func Wrapped(file, wrapper string) bool {
	return paths.Base(file) == "."+paths.Base(wrapper)+"-wrapped" && !strings.HasPrefix(wrapper, "-")
}

// checkSize gives up if the kernel might refuse to start a program with so much text.
func (p *Process) checkSize(argv []string) {
	const most = 100 << 10 // below the size at which it refuses an argument or a variable
	size := p.AddedBytes()
	for _, arg := range argv {
		size += len(arg) + 16
	}
	if size > most {
		GiveUp("gives", argv[0], "more text than may fit")
	}
}

// ExecScript runs Program as the kernel does, by its #! line.
func (p *Process) ExecScript() int {
	words := shebang(p.Program)
	interpreter := paths.Base(words[0])
	if interpreter == "env" && len(words) > 1 {
		interpreter = words[1]
	}
	if !p.Machine.evaluator(interpreter).Shebang {
		GiveUp("runs", p.Name)
	}
	if p.LookPath(words[0]) == "" || !p.Inspect(words[0]).Native {
		GiveUp("cannot find", words[0])
	}
	return p.ExecFile(words[0], slices.Concat(words, []string{p.Program.Found}, p.Args))
}

// shebang returns the words of a #! line that every kernel reads alike: one or two, or
// those that env -S would split.
func shebang(script Program) []string {
	line, _, ended := strings.Cut(script.Head, "\n")
	line, marked := strings.CutPrefix(line, "#!")
	if strings.Contains(line, "\r") {
		GiveUp("runs", script.Found+", which has Windows line endings")
	}
	words := strings.Fields(line)
	whole := marked && ended && len(line) <= 120
	plain := lex.ASCII(line) && !strings.ContainsAny(line, "\v\f")
	split := len(words) > 2 && words[0] == "/usr/bin/env" && words[1] == "-S" &&
		!strings.ContainsAny(line, `'"\$#`)
	if split {
		words = slices.Delete(words, 1, 2)
	}
	if !whole || !plain || len(words) == 0 || (len(words) > 2 && !split) || words[0][0] != '/' {
		GiveUp("runs", script.Found+", which has no plain #! line")
	}
	return words
}
