package predict

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/script/predict/filter"
	"hookmux/internal/script/predict/jq"
	"hookmux/internal/script/predict/oneliner"
	"hookmux/internal/script/predict/sim"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
)

// lookCost is the work of one system call.
const lookCost = 2048

// search is one question to PATH.
type search struct{ path, name, dir string }

// program is what an executable file turned out to be.
type program struct {
	path   string // with links followed
	native bool
	start  string // its first bytes
}

// lookPath returns the file that a command's name stands for, or "" if there is surely none.
func (s *shell) lookPath(name string) string {
	s.checkNotImported(name)
	if strings.Contains(name, "/") {
		if s.executable(name) {
			return name
		}
		if _, err := os.Stat(sim.Path(s.dir, name)); !errors.Is(err, fs.ErrNotExist) {
			sim.GiveUp("cannot find", name) // within a file, for which shells have another status
		}
		return ""
	}
	directories, set := s.scalar("PATH")
	if !set || directories == "" || name == "" {
		sim.GiveUp("looks for", name, "without a PATH")
	}
	key := search{directories, name, s.dir}
	path, seen := s.found[key]
	if !seen {
		for dir := range strings.SplitSeq(directories, ":") {
			if dir == "" || dir[0] == '~' || strings.Contains(dir, "%") {
				sim.GiveUp("has an entry in PATH that shells read differently")
			}
			if s.executable(dir + "/" + name) {
				path = dir + "/" + name
				break
			}
		}
		s.found[key] = path
	}
	return path
}

// executable reports whether there is a file, and gives up if it is one that cannot be run.
func (s *shell) executable(name string) bool {
	s.Spend(lookCost)
	path := sim.Path(s.dir, name)
	info := sim.Stat(path)
	if info != nil && (!info.Mode().IsRegular() || !disk.Allows(path, disk.Execute)) {
		sim.GiveUp("runs", name+", which is not executable")
	}
	return info != nil
}

func (s *shell) inspect(path string) program {
	path = sim.Path(s.dir, path)
	p, seen := s.known[path]
	if !seen {
		s.Spend(8 * lookCost)
		p = program{path: path, start: disk.Slice(path, 0, 512)}
		magics := []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
		p.native = slices.ContainsFunc(magics, func(magic string) bool { return strings.HasPrefix(p.start, magic) })
		if p.native {
			p.path = physical(path)
		}
		s.known[path] = p
	}
	return p
}

// is reports whether this is the system's own program, under one of these names.
// A wrapper, a link to something else or a copy in a project is not.
func (p program) is(names ...string) bool {
	dir, name := filepath.Split(p.path)
	return p.native && slices.Contains(names, name) && systemDirectory(dir)
}

func systemDirectory(dir string) bool {
	if sim.Listed(dir, "/bin/ /usr/bin/ /usr/local/bin/") {
		return true
	}
	return slices.ContainsFunc(
		[]string{"/opt/homebrew/Cellar/", "/usr/local/Cellar/", "/home/linuxbrew/.linuxbrew/Cellar/", "/nix/store/"},
		func(store string) bool { return strings.HasPrefix(dir, store) },
	)
}

// execute runs the executable file at path.
func (s *shell) execute(path string, argv []string) int {
	defer s.depth.Enter().Leave()
	s.checkSize(argv)
	found, name := s.inspect(path), filepath.Base(path)
	p := s.process(argv)
	p.Name, p.Path = name, found.path
	s.diesQuietly = false
	switch {
	case name == "python3" || name == "python":
		s.checkPython(found, name)
		return oneliner.Python(p)
	case name == "which" && filepath.Dir(path) == "/usr/bin":
		return s.which(p)
	case !found.native:
		return s.script(path, found.start, argv)
	case name == "node":
		s.checkNode(found)
		return oneliner.Node(p)
	case (name == "sh" || name == "dash") && found.is("dash"):
		return s.startShell(dash, argv)
	case name == "sh" && found.is("bash", "sh"):
		return s.startShell(posixBash, argv)
	case name == "bash" && found.is(name):
		return s.startShell(bash, argv)
	case name == "env" && found.is(name, "coreutils"):
		return s.wrapped(name, p.Args)
	case name == "timeout" && found.is(name, "coreutils") && len(p.Args) > 1 && seconds(p.Args[0]) > 0:
		return s.wrapped(name, p.Args[1:])
	case name == "xargs" && found.is(name):
		return s.xargs(p)
	case name == "git" && found.is(name):
		return s.git(p)
	}
	model := modelOf(name)
	if model == nil {
		sim.GiveUp("runs", name)
	}
	if !found.is(name, "coreutils") && (name != "awk" || !found.is("gawk", "mawk")) {
		sim.GiveUp("runs", path+", which may not be the usual", name)
	}
	s.diesQuietly = name != "awk"
	return model(p)
}

func modelOf(name string) func(*sim.Process) int {
	for _, model := range [...]struct {
		name string
		run  func(*sim.Process) int
	}{
		{"cat", filter.Cat}, {"jq", jq.Run}, {"grep", filter.Grep}, {"sed", filter.Sed}, {"tr", filter.Tr},
		{"head", filter.Head}, {"tail", filter.Tail}, {"cut", filter.Cut}, {"wc", filter.Wc}, {"awk", filter.Awk},
		{"sort", filter.Sort}, {"uniq", filter.Sort}, {"basename", filter.Basename}, {"dirname", filter.Dirname},
		{"realpath", filter.Realpath}, {"readlink", filter.Realpath}, {"mkdir", filter.Mkdir}, {"date", filter.Date},
		{"uname", filter.Uname},
	} {
		if model.name == name {
			return model.run
		}
	}
	return nil
}

func seconds(duration string) int { return integer(strings.TrimSuffix(duration, "s")) }

// wrapped runs the program that env or timeout is given.
func (s *shell) wrapped(wrapper string, argv []string) int {
	if len(argv) == 0 || strings.HasPrefix(argv[0], "-") || strings.Contains(argv[0], "=") {
		sim.Unmodelled("this form of", wrapper)
	}
	if _, exported := s.getenv("PATH"); !exported {
		sim.GiveUp("looks for", argv[0], "without a PATH")
	}
	return s.external(argv)
}

func (s *shell) which(p *sim.Process) int {
	if len(p.Args) != 1 || sim.Word(p.Args[0]) == "" || strings.Contains(p.Args[0], "/") {
		sim.Unmodelled("this form of which")
	}
	if s.lookPath(p.Args[0]) == "" {
		p.Complain("cannot find", p.Args[0])
		return 1
	}
	p.PrintUnknown()
	return 0
}

// script runs a file as the kernel does, by its #! line.
func (s *shell) script(path, start string, argv []string) int {
	line, _, ended := strings.Cut(start, "\n")
	line, marked := strings.CutPrefix(line, "#!")
	words := strings.Fields(line)
	if strings.Contains(line, "\r") {
		sim.GiveUp("runs", path+", which has Windows line endings")
	}
	if !marked || !ended || len(line) > 120 || len(words) == 0 || len(words) > 2 || words[0][0] != '/' ||
		strings.ContainsAny(line, "\v\f") || !sim.ASCII(line) {
		sim.GiveUp("runs", path+", which has no plain #! line")
	}
	interpreter := filepath.Base(words[0])
	if interpreter == "env" && len(words) == 2 {
		interpreter = words[1]
	}
	if !sim.Listed(interpreter, "sh bash dash") {
		sim.GiveUp("runs", filepath.Base(path))
	}
	if s.lookPath(words[0]) == "" || !s.inspect(words[0]).native {
		sim.GiveUp("cannot find", words[0])
	}
	return s.execute(words[0], slices.Concat(words, []string{path}, argv[1:]))
}

// git models the questions about the branch and the worktree that can be answered from files.
func (s *shell) git(p *sim.Process) int {
	dir, args := s.dir, p.Args
	if len(args) > 2 && args[0] == "-C" && args[1] != "" {
		dir, args = sim.Path(dir, args[1]), args[2:]
		if sim.Stat(dir+"/.") == nil {
			p.Complain("runs git in", dir+", which is no directory")
			return 128
		}
	}
	s.Spend(32 * lookCost)
	answer, sure := git.Foretell(physical(dir), s.environment(), args)
	if !sure {
		sim.GiveUp("runs git", strings.Join(args[:min(1, len(args))], ""))
	}
	if answer.NoRepository {
		p.Complain("runs git outside a repository")
		return 128
	}
	p.Print(answer.Line, "\n")
	return 0
}
