package js

import (
	"path"
	"slices"
	"strings"

	"hookmux/internal/script/predict/process"
)

func pathData(m *machine, name string) value {
	switch name {
	case "sep":
		return str("/")
	case "delimiter":
		return str(":")
	case "posix":
		return m.library("path")
	}
	return nil
}

// path returns an argument of a function of path, which must be a string.
func (c call) path(i int) string {
	if typeOf(c.arg(i)) != "string" {
		c.raise(c.systemError("TypeError", "ERR_INVALID_ARG_TYPE"))
	}
	return c.string(i)
}

func pathFunction(name string) builtin {
	switch name {
	case "isAbsolute":
		return func(c call) value { return boolean(path.IsAbs(c.path(0))) }
	case "normalize":
		return func(c call) value { return str(normalizePath(c.path(0))) }
	case "join":
		return joinPaths
	case "resolve":
		return resolvePaths
	case "relative":
		return func(c call) value { return str(relative(c.resolve(c.path(0)), c.resolve(c.path(1)))) }
	case "dirname":
		return func(c call) value { return str(dirname(c.path(0))) }
	case "extname":
		return func(c call) value { return str(extname(c.path(0))) }
	case "basename":
		return func(c call) value {
			base := basename(c.path(0))
			if isUndefined(c.arg(1)) {
				return str(base)
			}
			suffix := c.path(1)
			if suffix != "" && (len(suffix) >= len(base) || strings.HasSuffix(c.path(0), "/")) {
				process.Unmodelled("path.basename with this suffix")
			}
			return str(strings.TrimSuffix(base, suffix))
		}
	case "parse":
		return parsePath
	}
	return nil
}

// normalizePath keeps a slash at the end.
func normalizePath(p string) string {
	clean := path.Clean(p)
	if strings.HasSuffix(p, "/") && clean != "/" {
		return clean + "/"
	}
	return clean
}

func joinPaths(c call) value {
	var parts []string
	for i, arg := range c.args {
		if arg == someString {
			continue
		}
		if part := c.path(i); part != "" {
			parts = append(parts, part)
		}
	}
	if slices.Contains(c.args, value(someString)) {
		return someString
	}
	return str(normalizePath(strings.Join(parts, "/")))
}

func resolvePaths(c call) value {
	whole := "."
	for i := len(c.args) - 1; i >= 0 && !path.IsAbs(whole); i-- {
		if part := c.path(i); part != "" {
			whole = part + "/" + whole
		}
	}
	return str(c.resolve(whole))
}

// resolve is path.resolve of one path.
func (m *machine) resolve(p string) string {
	if path.IsAbs(p) {
		return path.Clean(p)
	}
	return path.Join(m.cwd(), p)
}

// relative takes two clean absolute paths.
func relative(from, to string) string {
	isSlash := func(r rune) bool { return r == '/' }
	up, down := strings.FieldsFunc(from, isSlash), strings.FieldsFunc(to, isSlash)
	for len(up) > 0 && len(down) > 0 && up[0] == down[0] {
		up, down = up[1:], down[1:]
	}
	return strings.Join(append(slices.Repeat([]string{".."}, len(up)), down...), "/")
}

func basename(p string) string {
	p = strings.TrimRight(p, "/")
	return p[strings.LastIndexByte(p, '/')+1:]
}

func dirname(p string) string {
	switch end := strings.LastIndexByte(strings.TrimRight(p, "/"), '/'); {
	case end == 1 && p[0] == '/':
		return "//"
	case end > 0:
		return p[:end]
	case path.IsAbs(p):
		return "/"
	}
	return "."
}

func extname(p string) string {
	base := basename(p)
	if dot := strings.LastIndexByte(base, '.'); dot > 0 && base != ".." {
		return base[dot:]
	}
	return ""
}

func parsePath(c call) value {
	p := c.path(0)
	if strings.Contains(p, "//") || basename(p) == ".." {
		process.Unmodelled("path.parse of this path")
	}
	root, dir := "", dirname(p)
	if path.IsAbs(p) {
		root = "/"
	} else if !strings.Contains(strings.TrimSuffix(p, "/"), "/") {
		dir = ""
	}
	base, ext := basename(p), extname(p)
	o := new(object).put("root", str(root)).put("dir", str(dir)).put("base", str(base))
	return o.put("ext", str(ext)).put("name", str(strings.TrimSuffix(base, ext)))
}
