package process

import (
	"io/fs"
	"os"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const maxFile = 1 << 20

// Directory is a working directory.
type Directory struct {
	Dir string // some absolute name of it
	PWD string // its logical name, if a shell has worked that out
}

// Logical returns $PWD, as a shell that starts with env would set it.
// It keeps the one that it inherits if that names its directory.
func (d *Directory) Logical(s *Simulation, env Variables) string {
	if d.PWD != "" {
		return d.PWD
	}
	inherited, _ := env.Getenv("PWD")
	named, err := os.Stat(s.Path(d.Dir, inherited))
	switch {
	case err != nil || inherited[0] != '/' || !os.SameFile(named, s.Stat(d.Dir)):
		d.PWD = s.Physical(d.Dir)
	case inherited != paths.Clean(inherited):
		GiveUp("inherits an odd PWD")
	default:
		d.PWD = inherited
	}
	return d.PWD
}

// Stat describes the file at an absolute path, or returns nil if there is surely none.
func (s *Simulation) Stat(path string) fs.FileInfo {
	info, err := os.Stat(s.Path("/", path))
	if err != nil && !disk.Missing(err) {
		GiveUp("cannot look at", path)
	}
	return info
}

// readFile returns the contents of a regular file.
func (s *Simulation) readFile(path string) (contents string, exists bool) {
	if path == os.DevNull {
		return "", true
	}
	info := s.Stat(path)
	if info == nil {
		return "", false
	}
	if !info.Mode().IsRegular() {
		GiveUp("reads", path+", which is not a regular file")
	}
	contents, err := disk.Read(path, maxFile)
	if err != nil {
		GiveUp("reads", path+", which is too large or unreadable")
	}
	s.Spend(len(contents))
	return contents, true
}

// ReadFile returns the contents of a regular file of data. The prediction rests on it, unless
// the event names it: the edited file and the transcript are input, and differ on every call.
func (s *Simulation) ReadFile(path string) (contents string, exists bool) {
	contents, exists = s.readFile(path)
	if exists && !names(s.Event, paths.Base(path)) {
		addPart(&s.Data, path, contents)
	}
	return contents, exists
}

// names reports whether a text has a file's name whole, and not as a part of a longer one.
func names(text, name string) bool {
	inName := func(c byte) bool { return lex.WordByte(c) || c == '.' || c == '-' }
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return false
		}
		opens := before != "" && !inName(before[len(before)-1])
		if opens && (after == "" || !inName(after[0])) {
			return true
		}
		text = after
	}
}

// Load is ReadFile for code: a script, or a module that it loads.
func (s *Simulation) Load(path string) (code string, exists bool) {
	code, exists = s.readFile(path)
	if exists {
		addPart(&s.Code, path, code)
	}
	return code, exists
}

// Open returns the input that a program's operands name: standard input, or one file.
// It returns nil if the file is missing.
func (p *Process) Open(operands []string) *Input {
	switch {
	case len(operands) > 1:
		Unmodelled(p.Name, "on several files")
	case len(operands) == 0, operands[0] == "-", operands[0] == "/dev/stdin" && p.In.Pipe:
		return p.In
	}
	contents, exists := p.ReadFile(p.Path(p.Dir, operands[0]))
	if !exists {
		return nil
	}
	return &Input{Text: contents}
}

// ReadText consumes the input that the operands name, which must be there and be text.
func (p *Process) ReadText(operands []string) string {
	in := p.Open(operands)
	if in == nil {
		GiveUp(p.Name, "reads a file that is missing")
	}
	text := in.ReadAll()
	p.Spend(len(text))
	RequireText(text)
	return text
}
