package sh

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

func (s *shell) builtin(argv []string) int {
	name, args := argv[0], argv[1:]
	if len(args) > 0 && args[0] == "--help" && !lex.Listed(name, "echo [ test") {
		process.Unmodelled(name, "--help")
	}
	switch name {
	case ":", "true":
	case "false":
		return 1
	case "echo":
		s.echo(s.child(argv))
		s.diesQuietly = true
	case "printf":
		printf(s.child(argv))
		s.diesQuietly = true
	case "test":
		return process.Status(s.testCommand(args))
	case "[":
		if len(args) == 0 || args[len(args)-1] != "]" {
			process.GiveUp("has a [ without its ]")
		}
		return process.Status(s.testCommand(args[:len(args)-1]))
	case "read":
		return s.readCommand(args)
	case "exit", "return":
		return s.leave(name, args)
	case "break", "continue":
		s.jump(name, args)
	case "shift":
		s.params = s.params[countArgument(name, args, 1, len(s.params)):]
	case "set":
		s.set(args)
	case "shopt":
		s.shopt(args)
	case "mapfile", "readarray":
		s.mapfile(args)
	case "eval":
		return s.eval(args)
	case "unset":
		s.unset(args)
	case "trap":
		s.trap(args)
	case "umask":
		umask(args)
	case "cd":
		return s.cd(args)
	case "pwd":
		s.printDirectory(s.child(argv))
	case ".", "source":
		return s.include(name, args)
	case "command", "type", "hash":
		return s.commandBuiltin(argv)
	case "exec":
		return s.exec(args)
	default:
		process.Unmodelled(name)
	}
	return 0
}

// exec replaces the shell with a program.
func (s *shell) exec(args []string) int {
	if len(args) == 0 {
		process.Unmodelled("this form of exec")
	}
	file := args[0]
	if file == "-a" && s.dialect != dash && len(args) > 2 && process.Wrapped(args[2], args[1]) {
		file = args[2]
		args = slices.Concat(args[1:2], args[3:])
	}
	if strings.HasPrefix(file, "-") || s.lookPath(file) == "" {
		process.Unmodelled("this form of exec")
	}
	child := s.child(args)
	status := child.ExecFile(s.lookPath(file), args)
	s.diesQuietly = child.DiesQuietly
	s.flow = exiting
	s.exitTrap = ""
	return status
}

// umask takes a new mask in octal. That matters only to a write, which ends the prediction.
func umask(args []string) {
	if _, err := strconv.ParseUint(strings.Join(args, " "), 8, 9); err != nil {
		process.Unmodelled("this form of umask")
	}
}

// countArgument reads the one optional number that a builtin takes.
func countArgument(name string, args []string, absent, most int) int {
	n := absent
	if len(args) > 0 {
		n = integer(args[0])
	}
	if len(args) > 1 || n < 0 || n > most {
		process.Unmodelled("this form of", name)
	}
	return n
}

func (s *shell) leave(name string, args []string) int {
	s.flow = exiting
	if name == "return" {
		s.flow = returning
	}
	lastUnclear := s.exitTrap != "" || s.substituted || s.statusUnclear ||
		(s.forked && s.dialect == dash)
	unclear := len(args) == 0 && lastUnclear
	if unclear || (name == "return" && !s.returnable) {
		process.Unmodelled("this form of", name)
	}
	return countArgument(name, args, s.status, 255)
}

func (s *shell) jump(name string, args []string) {
	s.flow = continuing
	s.levels = countArgument(name, args, 1, s.loops)
	if s.levels == 0 {
		process.Unmodelled(name, "0")
	}
	if name == "break" {
		s.flow = breaking
	}
}

func (s *shell) unset(names []string) {
	for _, name := range names {
		_, function := s.functions[name]
		if function || s.locals != nil {
			process.Unmodelled("this form of unset")
		}
		s.writable(name)
		s.store(name, variable{})
	}
}

func (s *shell) trap(args []string) {
	if len(args) < 2 || s.forked || !trapAction(args[0]) {
		process.Unmodelled("this form of trap")
	}
	for _, signal := range args[1:] {
		switch {
		case signal == "EXIT" || signal == "0":
			s.exitTrap = strings.TrimPrefix(args[0], "-")
		case signal == "ERR" && s.dialect != dash:
			s.errTrap = true
		case !lex.Listed(signal, "INT TERM HUP QUIT"):
			process.Unmodelled("a trap on", signal)
		}
	}
}

// trapAction reports whether trap's first argument is a command or -, and no option or signal.
func trapAction(arg string) bool {
	return arg == "" || arg == "-" || (arg[0] != '-' && !lex.Digit(arg[0]))
}

// include models . and source.
func (s *shell) include(name string, args []string) int {
	onePath := len(args) == 1 && strings.Contains(args[0], "/") && args[0][0] != '-'
	if !onePath || (name == "source" && s.dialect == dash) {
		process.Unmodelled("this form of", name)
	}
	if s.dialect == bash && modernBash && s.Stat(s.Path(s.Dir, args[0])) == nil {
		s.Complain("cannot find", args[0])
		return 1
	}
	returnable := s.returnable
	sourcing := s.sourcing
	s.returnable = true
	s.sourcing = true
	s.interpretWithin(s.load(args[0]))
	s.returnable = returnable
	s.sourcing = sourcing
	if s.flow == returning {
		s.flow = onward
	}
	return s.status
}

func (s *shell) eval(args []string) int {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		process.Unmodelled("this form of eval")
	}
	returnable := s.returnable
	s.returnable = false
	s.interpretWithin(&source{text: strings.Join(args, " ")})
	s.returnable = returnable
	return s.status
}

// interpretWithin runs a text on behalf of a builtin.
func (s *shell) interpretWithin(text *source) {
	outer := *s
	if s.tested && s.dialect != bash {
		s.tested = false
		s.errexitUnclear = s.errexit || s.errexitUnclear
	}
	s.loops = 0
	s.interpreting = true
	s.interpret(text)
	s.checkUnwinding()
	s.interpreting = outer.interpreting
	s.loops = outer.loops
	s.tested = outer.tested
	s.errexitUnclear = outer.errexitUnclear
	s.diesQuietly = false
}

// commandBuiltin models `command NAME`, and the ways to ask whether there is such a program.
func (s *shell) commandBuiltin(argv []string) int {
	p := s.child(argv)
	plain := func(i int) bool { return i < len(argv) && argv[i] != "" && argv[i][0] != '-' }
	if p.Name == "command" && plain(1) && !isBuiltin(argv[1]) {
		return s.external(p.Args)
	}
	name := argv[len(argv)-1]
	asks := slices.Equal(argv, []string{"command", "-v", name}) ||
		(len(argv) == 2 && p.Name != "command")
	_, function := s.functions[name]
	if function && asks && p.Name == "command" {
		p.Print(name, "\n")
		return 0
	}
	special := function || isBuiltin(name) || lex.Listed(name, keywords) || strings.Contains(name, "/")
	if !asks || !plain(len(argv)-1) || special {
		process.Unmodelled("this form of", p.Name)
	}
	path := s.lookPath(name)
	switch {
	case strings.Contains(path, "//") && p.Name == "command": // bash drops one
		p.PrintUnknown()
	case path != "" && p.Name == "command":
		p.Print(path, "\n")
	case path != "" && p.Name == "type", path == "" && p.Name == "type" && s.dialect == dash:
		p.PrintUnknown()
	case path == "" && p.Name != "command":
		p.Complain("cannot find", name)
	}
	if path == "" && s.dialect == dash && p.Name != "hash" {
		return 127
	}
	return process.Status(path != "")
}

func (s *shell) printDirectory(p *process.Process) {
	switch {
	case len(p.Args) == 0:
		p.Print(s.Logical(s.Simulation, s.inherited), "\n")
	case slices.Equal(p.Args, []string{"-P"}):
		p.Print(s.Physical(s.Dir), "\n")
	default:
		process.Unmodelled("this form of pwd")
	}
}

func (s *shell) cd(args []string) int {
	if len(args) == 2 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) != 1 || args[0] == "" || args[0][0] == '-' || strings.HasPrefix(args[0], "//") {
		process.Unmodelled("this form of cd")
	}
	if searched, _ := s.scalar("CDPATH"); searched != "" && args[0][0] != '/' {
		process.GiveUp("changes directory with CDPATH set")
	}
	s.Spend(3 * process.LookCost)
	written := args[0]
	if written[0] != '/' {
		written = s.Path(s.Logical(s.Simulation, s.inherited), written)
	}
	logical := s.Path("/", paths.Clean(written))
	info := s.Stat(logical)
	if (info == nil) != (s.Stat(written) == nil) {
		process.GiveUp("changes to a directory that shells find differently")
	}
	if info == nil || !info.IsDir() || !disk.Allows(logical, disk.Execute) {
		s.Complain("cannot change to", args[0])
		return 1 + truth(s.dialect == dash)
	}
	s.Dir = logical
	s.PWD = logical
	return 0
}
