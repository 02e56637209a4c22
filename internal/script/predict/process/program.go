package process

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/sys/disk"
)

// Machine remembers what has been learnt of the real machine, for the predictions of one moment.
type Machine struct {
	evaluators []Evaluator
	found      map[search]string      // the result of each search of PATH
	known      map[string]Program     // by path
	followed   map[string]destination // by path
	checked    map[string]bool        // by the key given to Once
	register   *identity.Register
	answers    map[string]identity.Answer // by the question's key
}

// NewMachine returns a machine on which programs are run by a table of evaluators.
func NewMachine(evaluators []Evaluator, register *identity.Register) *Machine {
	return &Machine{
		evaluators: evaluators,
		found:      map[search]string{},
		known:      map[string]Program{},
		followed:   map[string]destination{},
		checked:    map[string]bool{},
		register:   register,
		answers:    map[string]identity.Answer{},
	}
}

// Once runs a check of the machine, unless the one with this key has already passed.
func (m *Machine) Once(key string, check func()) {
	if !m.checked[key] {
		check()
		m.checked[key] = true
	}
}

// search is one question to PATH.
type search struct{ path, name, dir string }

// LookPath returns the file that a command's name stands for, or "" if there is surely none.
func (p *Process) LookPath(name string) string {
	return p.Simulation.LookPath(name, p.Dir, func() (string, bool) { return p.Getenv("PATH") })
}

// LookPath is [Process.LookPath] from any directory. It asks for PATH only if it needs it.
func (s *Simulation) LookPath(name, dir string, pathVariable func() (string, bool)) string {
	if slices.Contains(s.Functions, name) {
		GiveUp("runs", name+", which is also a function in its environment")
	}
	if strings.Contains(name, "/") {
		if s.Executable(dir, name) {
			return name
		}
		if _, err := os.Stat(s.Path(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			GiveUp("cannot find", name) // within a file, for which shells have another status
		}
		return ""
	}
	directories, set := pathVariable()
	if !set || directories == "" || name == "" {
		GiveUp("looks for", name, "without a PATH")
	}
	key := search{directories, name, dir}
	path, seen := s.Machine.found[key]
	if !seen {
		path = s.search(key)
		s.Machine.found[key] = path
	}
	return path
}

func (s *Simulation) search(q search) string {
	for entry := range strings.SplitSeq(q.path, ":") {
		if entry == "" || entry[0] == '~' || strings.Contains(entry, "%") {
			GiveUp("has an entry in PATH that shells read differently")
		}
		if path := entry + "/" + q.name; s.Executable(q.dir, path) {
			return path
		}
	}
	return ""
}

// Executable reports whether there is a file, and gives up if it is one that cannot be run.
func (s *Simulation) Executable(dir, name string) bool {
	s.Spend(LookCost)
	path := s.Path(dir, name)
	info := s.Stat(path)
	if info != nil && (!info.Mode().IsRegular() || !disk.Allows(path, disk.Execute)) {
		GiveUp("runs", name+", which is not executable")
	}
	return info != nil
}

// Program is what an executable file turned out to be.
type Program struct {
	Found  string // as LookPath gave it
	Path   string // absolute; with links followed, if it is native
	Native bool   // machine code, and no script
	Head   string // its first bytes
}

// Inspect looks at an executable file.
func (p *Process) Inspect(found string) Program {
	path := p.Path(p.Dir, found)
	program, seen := p.Machine.known[path]
	if !seen {
		p.Spend(8 * LookCost)
		program = Program{Path: path, Head: disk.Slice(path, 0, 512)}
		for _, magic := range [...]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"} {
			if strings.HasPrefix(program.Head, magic) {
				program.Native = true
				program.Path = p.Physical(path)
			}
		}
		p.Machine.known[path] = program
	}
	program.Found = found
	return program
}
