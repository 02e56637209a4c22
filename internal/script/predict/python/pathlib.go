package python

import (
	"cmp"
	gopath "path"
	"slices"
	"strings"

	"hookmux/internal/script/predict/process"
)

type (
	// path is a pathlib.Path, as it is printed.
	path string
	// parents is the attribute of that name.
	parents struct{ of path }
)

func (path) typeName() string    { return "pathlib.Path" }
func (parents) typeName() string { return "parents" }

func isPath(v value) bool { return is[path](v) }

// newPath drops what pathlib drops, which does not include "..".
func newPath(name string) path {
	if strings.HasPrefix(name, "//") {
		unmodelled("a path that starts with //")
	}
	idle := func(part string) bool { return part == "" || part == "." }
	parts := slices.DeleteFunc(strings.Split(name, "/"), idle)
	if strings.HasPrefix(name, "/") {
		return path("/" + strings.Join(parts, "/"))
	}
	return path(cmp.Or(strings.Join(parts, "/"), "."))
}

// fspath returns a string or a path as a string.
func fspath(v value) string {
	switch p := v.(type) {
	case path:
		return string(p)
	case purePath:
		return string(p.path)
	}
	return text(v)
}

// joinNames is os.path.join, in which an absolute part starts anew.
func (m *machine) joinNames(parts []value) (joined string) {
	for _, part := range parts {
		switch name := fspath(part); {
		case strings.HasPrefix(name, "/"):
			joined = name
		case joined == "" || strings.HasSuffix(joined, "/"):
			joined += name
		default:
			joined += "/" + name
		}
		m.Spend(64 + 8*len(joined))
	}
	return joined
}

func (m *machine) joinPath(parts ...value) value {
	if last := len(parts) - 1; last >= 0 && parts[last] == unknown("str") {
		m.joinNames(parts[:last])
		return unknown("Path")
	}
	return newPath(m.joinNames(parts))
}

func (p path) parts() []string {
	switch p {
	case ".":
		return nil
	case "/":
		return []string{"/"}
	}
	parts := strings.Split(string(p), "/")
	parts[0] = cmp.Or(parts[0], "/")
	return parts
}

func (p path) parent() path { return newPath(string(p[:strings.LastIndexByte(string(p), '/')+1])) }

// before orders two paths by their parts, if all versions split them alike.
func (p path) before(other path) bool {
	if (p[0] == '/') != (other[0] == '/') || p == "." || other == "." {
		unmodelled("the order of these paths")
	}
	return slices.Compare(p.parts(), other.parts()) < 0
}

func (p path) name() string {
	if p == "." {
		return ""
	}
	return string(p[strings.LastIndexByte(string(p), '/')+1:])
}

func (m *machine) suffix(p path) string {
	name := p.name()
	if m.python.Minor >= 14 {
		return gopath.Ext(strings.TrimLeft(name, "."))
	}
	if dot := strings.LastIndexByte(name, '.'); 0 < dot && dot < len(name)-1 {
		return name[dot:]
	}
	return ""
}

func (m *machine) pathAttribute(p path, name string) value {
	switch name {
	case "name":
		return str(p.name())
	case "suffix":
		return str(m.suffix(p))
	case "stem":
		return str(strings.TrimSuffix(p.name(), m.suffix(p)))
	case "parent":
		return p.parent()
	case "parents":
		return parents{p}
	case "parts":
		parts := &tuple{}
		for _, part := range p.parts() {
			parts.items = append(parts.items, str(part))
		}
		return parts
	}
	return nil
}

func (m *machine) ancestors(p path) *tuple {
	all := &tuple{}
	for ; p != p.parent(); p = p.parent() {
		m.Spend(16 * len(p))
		all.items = append(all.items, p.parent())
	}
	return all
}

func (m *machine) callPathlib(c *call) value {
	switch c.name {
	case "pathlib.Path":
		c.arity(0, len(c.args))
		return m.joinPath(c.args...)
	case "pathlib.PurePath", "pathlib.PurePosixPath":
		c.arity(0, len(c.args))
		return purified(m.joinPath(c.args...))
	case "pathlib.Path.cwd":
		c.arity(0, 0)
		return newPath(m.workingDirectory())
	case "pathlib.Path.home":
		c.arity(0, 0)
		return newPath(m.expandUser("~"))
	}
	return c.unmodelled()
}

func (m *machine) pathMethod(p path, c *call) value {
	m.Spend(8 * len(p))
	switch c.name {
	case "joinpath":
		c.arity(0, len(c.args))
		return m.joinPath(append([]value{p}, c.args...)...)
	case "relative_to", "is_relative_to":
		own, base := p.parts(), newPath(fspath(c.only())).parts()
		within := len(base) <= len(own) && slices.Equal(own[:len(base)], base) &&
			(base != nil || p[0] != '/')
		if c.name == "is_relative_to" {
			return boolean(within)
		}
		if !within {
			m.raise("ValueError")
		}
		return newPath(strings.Join(own[len(base):], "/"))
	case "with_name", "with_suffix":
		return m.renamed(p, c)
	case "match":
		return boolean(m.pathMatches(p, text(c.only())))
	case "glob":
		return m.glob(p, text(c.only()))
	case "open":
		c.args = slices.Insert(c.args, 0, value(p))
		return m.open(c)
	case "read_text":
		c.signature(0, "encoding", "errors")
		opening := &call{name: c.name, args: []value{p, str("r"), nil, c.args[0], c.args[1]}}
		return m.fileMethod(m.open(opening), &call{name: "read"})
	case "mkdir":
		c.flag("parents")
		c.args = slices.Insert(c.args, 0, value(p))
		return m.makeDirectory(c)
	case "resolve":
		if c.flag("strict") {
			break
		}
		c.arity(0, 0)
		return newPath(m.realPath(string(p)))
	}
	c.refuseEffect("pathlib.Path." + c.name)
	c.arity(0, 0)
	switch c.name {
	case "read_bytes":
		opening := &call{name: c.name, args: []value{p, str("rb")}}
		return m.read(m.open(opening), -1)
	case "iterdir":
		if m.testFile("dir", string(p)) == boolean(true) { // versions raise at different times
			return m.glob(p, "*")
		}
	case "as_posix":
		return str(p)
	case "is_absolute":
		return boolean(p[0] == '/')
	case "absolute":
		return m.joinPath(str(m.workingDirectory()), p)
	case "expanduser":
		return newPath(m.expandUser(string(p)))
	case "exists", "is_file", "is_dir", "is_symlink":
		return m.testFile(strings.TrimPrefix(c.name, "is_"), string(p))
	case "stat":
		info := m.existing(string(p))
		return newRecord("stat_result",
			keyword{"st_size", integer(info.Size())}, keyword{"st_mtime", unknown("float")})
	}
	return c.unmodelled()
}

func (m *machine) renamed(p path, c *call) value {
	name := text(c.only())
	valid := name != "" && name != "." && !strings.Contains(name, "/") && p.name() != ""
	if c.name == "with_suffix" {
		valid = valid && name[0] == '.' && !strings.HasSuffix(p.name(), ".")
		name = strings.TrimSuffix(p.name(), m.suffix(p)) + name
	}
	if !valid {
		c.unmodelled()
	}
	return newPath(string(p.parent()) + strings.Repeat("/", process.Status(p.parent() == "/")) + name)
}

// pathMatches is Path.match, for a relative pattern on which all versions agree.
// It takes ** as it takes *.
func (m *machine) pathMatches(p path, glob string) bool {
	globs, parts := newPath(glob).parts(), p.parts()
	odd := globs == nil || parts == nil || globs[0] == "/" ||
		(parts[0] == "/" && len(globs) >= len(parts))
	if odd || strings.Contains(glob, "[") || strings.Contains(glob+string(p), "\n") {
		unmodelled("this pattern for a path")
	}
	return len(globs) <= len(parts) &&
		slices.EqualFunc(parts[len(parts)-len(globs):], globs, m.fnmatch)
}
