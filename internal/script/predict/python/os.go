package python

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	gopath "path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// environ is os.environ.
type environ struct{}

func (environ) typeName() string { return "os.environ" }

// variable returns one of the environment, or nil.
func (m *machine) variable(name value) value {
	// Python may set the first itself, and launchers the others.
	key := text(name)
	changed := lex.Listed(key, "LC_CTYPE _ SHLVL OLDPWD") || strings.HasPrefix(key, "__")
	if changed || slices.Contains(m.python.Altered, key) || strings.ContainsAny(key, "=\x00") {
		unmodelled("the variable " + key)
	}
	m.Spend(512)
	if v, set := m.Getenv(m.decoded(text(name))); set {
		return str(m.decoded(v))
	}
	return nil
}

func (m *machine) setVariable(name, v value) {
	m.mutate()
	if m.variable(name); text(name) == "" {
		unmodelled("a variable with no name")
	}
	process.CheckVariable(text(name), m.decoded(text(v)))
	m.Spend(16*len(m.Environ()) + 256*len(text(v)))
	m.Environment = append(slices.Clip(m.Environ()), text(name)+"="+text(v))
}

func (m *machine) environMethod(c *call) value {
	switch c.name {
	case "get", "os.getenv":
		c.signature(1, "key", "default")
		return or(m.variable(c.args[0]), c.args[1], none)
	case "setdefault":
		if c.arity(2, 2); m.variable(c.args[0]) == nil {
			m.setVariable(c.args[0], c.args[1])
		}
		return m.variable(c.args[0])
	}
	return c.unmodelled()
}

func (m *machine) workingDirectory() string {
	if m.cwd == "" {
		m.Spend(8 * process.LookCost)
		m.cwd = m.decoded(m.Physical(m.Dir))
	}
	return m.cwd
}

// located returns the name by which we reach a file that the program names.
func (m *machine) located(name string) string {
	return m.Path(m.Dir, m.decoded(name))
}

// existing describes a file, or raises FileNotFoundError.
func (m *machine) existing(name string) fs.FileInfo {
	m.Spend(process.LookCost)
	info, err := os.Stat(m.located(name))
	if errors.Is(err, fs.ErrNotExist) {
		m.raise("FileNotFoundError")
	}
	if err != nil {
		process.GiveUp("cannot look at", name)
	}
	return info
}

// testFile answers one of the questions exists, file, dir and link.
func (m *machine) testFile(question, name string) value {
	m.Spend(process.LookCost)
	info := m.Stat(m.located(name))
	switch question {
	case "file":
		return boolean(info != nil && info.Mode().IsRegular())
	case "dir":
		return boolean(info != nil && info.IsDir())
	case "link", "symlink":
		_, err := os.Readlink(m.located(name))
		return boolean(err == nil)
	}
	return boolean(info != nil)
}

// makeDirectory is followed only where it has nothing to do.
func (m *machine) makeDirectory(c *call) value {
	toInt(or(c.option("mode"), integer(0)))
	if !c.flag("exist_ok") || m.testFile("dir", fspath(c.only())) != boolean(true) {
		process.MakesDir.GiveUp("")
	}
	return none
}

// realPath follows the links in as much of a name as exists.
func (m *machine) realPath(name string) string {
	name = m.joinNames([]value{str(m.workingDirectory()), str(name)})
	if strings.HasPrefix(name, "//") {
		unmodelled("a path that starts with //")
	}
	missing := ""
	for m.Stat(m.located(name)) == nil {
		m.Spend(2 * process.LookCost)
		dir, last := splitName(name)
		if _, err := os.Lstat(name); err == nil || last == ".." {
			unmodelled("a path through something that is missing")
		}
		name, missing = dir, "/"+last+missing
	}
	m.Spend(8 * process.LookCost)
	return m.decoded(paths.Clean(m.Physical(name) + missing))
}

// splitName is os.path.split.
func splitName(name string) (dir, last string) {
	slash := strings.LastIndexByte(name, '/') + 1
	return cmp.Or(strings.TrimRight(name[:slash], "/"), name[:slash]), name[slash:]
}

func normalized(name string) string {
	if strings.HasPrefix(name, "//") || strings.Contains(name, "\x00") {
		unmodelled("this path")
	}
	return gopath.Clean(name)
}

func (m *machine) absolute(name string) string {
	if strings.HasPrefix(name, "/") {
		return normalized(name)
	}
	return normalized(m.joinNames([]value{str(m.workingDirectory()), str(name)}))
}

func (m *machine) expandUser(name string) string {
	rest, abbreviated := strings.CutPrefix(name, "~")
	if !abbreviated {
		return name
	}
	home, _ := m.variable(str("HOME")).(str)
	if !strings.HasPrefix(string(home), "/") || (rest != "" && rest[0] != '/') {
		unmodelled("this home directory")
	}
	return cmp.Or(strings.TrimRight(string(home), "/")+rest, "/")
}

// expandVariables replaces each $NAME and ${NAME} that is set.
func (m *machine) expandVariables(name string) (expanded string) {
	for {
		before, rest, found := strings.Cut(name, "$")
		if expanded += before; !found {
			return expanded
		}
		m.Spend(len(expanded))
		key := lex.Word(rest)
		written := key
		if strings.HasPrefix(rest, "{") {
			key = lex.Word(rest[1:])
			written = "{" + key + "}"
		}
		if !strings.HasPrefix(rest, written) {
			unmodelled("these braces in expandvars")
		}
		expanded += text(or(m.variable(str(key)), str("$"+written)))
		name = rest[len(written):]
	}
}

// commonPath is os.path.commonpath, for absolute names.
func (m *machine) commonPath(names value) value {
	var common []string
	items, _ := sequence(names)
	for i, name := range items {
		m.Spend(8 * len(fspath(name)))
		parts := newPath(fspath(name)).parts()
		if len(parts) == 0 || parts[0] != "/" {
			unmodelled("the common part of relative paths")
		}
		if i == 0 {
			common = parts
		}
		for len(common) > len(parts) || !slices.Equal(common, parts[:len(common)]) {
			common = common[:len(common)-1]
		}
	}
	if common == nil {
		unmodelled("the common part of no paths")
	}
	return str("/" + strings.Join(common[1:], "/"))
}

func (m *machine) callOS(c *call) value {
	if name, ok := strings.CutPrefix(c.name, "os.path."); ok {
		return m.callOSPath(name, c)
	}
	switch c.name {
	case "os.getenv":
		return m.environMethod(c)
	case "os.fspath":
		return str(fspath(c.only()))
	case "os.makedirs":
		return m.makeDirectory(c)
	case "os.access":
		if c.arity(2, 2); c.args[1] == integer(1) {
			m.Spend(process.LookCost)
			return boolean(disk.Allows(m.located(fspath(c.args[0])), disk.Execute))
		}
	case "shutil.which":
		if name := text(c.only()); !strings.Contains(name, "/") {
			m.variable(str("PATH")) // which must be known
			if found := m.LookPath(m.decoded(name)); found == "" {
				return none
			} else if found == paths.Clean(found) {
				return str(m.decoded(found))
			}
		}
	}
	switch c.arity(0, 0); c.name {
	case "os.getcwd":
		return str(m.workingDirectory())
	case "os.getpid", "os.getppid":
		return unknown("int")
	case "platform.system":
		return classify(runtime.GOOS, &call{name: "capitalize"})
	}
	return c.unmodelled()
}

func (m *machine) callOSPath(function string, c *call) value {
	switch function {
	case "join":
		c.arity(1, len(c.args))
		if c.args[len(c.args)-1] == unknown("str") {
			return m.str(m.joinPath(c.args...))
		}
		return str(m.joinNames(c.args))
	case "commonpath":
		return m.commonPath(c.only())
	case "relpath":
		c.signature(1, "path", "start")
		name, start := fspath(c.args[0]), fspath(or(c.args[1], str(".")))
		relative, err := filepath.Rel(m.absolute(start), m.absolute(name))
		if err != nil || name == "" {
			c.unmodelled()
		}
		return str(normalized(relative))
	}
	name := fspath(c.only())
	m.Spend(4 * len(name))
	dir, last := splitName(name)
	switch function {
	case "basename":
		return str(last)
	case "dirname":
		return str(dir)
	case "split":
		return newTuple(str(dir), str(last))
	case "splitext":
		extension := gopath.Ext(strings.TrimLeft(last, "."))
		return newTuple(str(strings.TrimSuffix(name, extension)), str(extension))
	case "splitdrive":
		return newTuple(str(""), str(name))
	case "normcase":
		return str(name)
	case "expandvars":
		return str(m.expandVariables(name))
	case "isabs":
		return boolean(strings.HasPrefix(name, "/"))
	case "normpath":
		return str(normalized(name))
	case "abspath":
		return str(m.absolute(name))
	case "realpath":
		return str(m.realPath(name))
	case "expanduser":
		return str(m.expandUser(name))
	case "getsize":
		return integer(m.existing(name).Size())
	}
	return m.testFile(strings.TrimPrefix(function, "is"), name)
}
