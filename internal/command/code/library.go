package code

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"hookmux/internal/command"
)

// A library is opaque, and known by its dotted name. The names of the languages do not
// clash, so they share these tables.

// module returns the library that require or import names.
func module(name string) value {
	name = strings.TrimSuffix(strings.TrimPrefix(name, "node:"), "/promises")
	switch name {
	case "fs-extra", "graceful-fs":
		name = "fs"
	case "bun":
		name = "Bun"
	}
	return value{text: name}
}

// named returns what a dotted name stands for.
func (m *machine) named(name string) value {
	script := call{args: m.argv}.arg(0).String()
	switch name {
	case "__name__":
		return text("__main__")
	case "__file__", "__filename", "import.meta.url", "import.meta.filename", "import.meta.path",
		"__FILE__", "$0", "$PROGRAM_NAME":
		return text(command.Resolve(m.Dir, script))
	case "__dirname", "import.meta.dirname", "import.meta.dir", "__dir__":
		return text(path.Dir(command.Resolve(m.Dir, script)))
	case "sys.argv":
		return list(m.argv...)
	case "process.argv", "Bun.argv":
		if script == "-" { // inline code has no name
			return list(m.argv...)
		}
		return list(slices.Concat([]value{text("node")}, m.argv)...)
	case "Deno.args", "ARGV":
		args := slice(list(m.argv...), number(1))
		isOption := func(v value) bool { return strings.HasPrefix(v.text, "-") }
		// Ruby's parser of options takes those out.
		args.loose = name == "ARGV" && slices.ContainsFunc(args.items, isOption)
		return args
	case "sys.executable":
		return text("python")
	case "process.execPath":
		return text("node")
	case "Dir.home":
		return m.variable("HOME")
	case "Dir.pwd":
		return text(m.Dir)
	case "fs.promises":
		return module("fs")
	case "undefined", "nil", "false":
		return truth(command.Fails)
	case "true":
		return truth(command.Succeeds)
	}
	return value{text: name}
}

// invoke calls a function of the program's, or of a library.
func (m *machine) invoke(f value, c call) value {
	m.Spend(command.WordCost)
	if f.kind == aFunction {
		return f.run(c)
	}
	if f.kind != opaque || m.left != stays {
		return unknown()
	}
	c.name = f.text
	if result, known := m.compute(c); known {
		return result.madeOf(c.args...)
	}
	if contents, known := m.access(c); known {
		return contents
	}
	if buildsDeletion(c) {
		return value{text: unfiltered, inMemory: f.inMemory}
	}
	if m.act(c) || m.query(f, c) {
		return unknown()
	}
	name := f.text[strings.LastIndexByte(f.text, '.')+1:]
	if command.Listed("write send post put fetch info error dir table", name) {
		m.show(c)
	}
	m.callBack(name, c)
	result := value{inMemory: f.inMemory || opensMemory(c)}.madeOf(f).madeOf(c.args...)
	if len(f.text) < command.MaxDepth*2 {
		result.text = f.text + "()"
	}
	return result
}

// callBack runs the functions that a library is given, if it is known to call them soon.
// Those of a route or a subcommand may never run.
func (m *machine) callBack(name string, c call) {
	const callers = "then finally catch forEach map flatMap setTimeout setImmediate nextTick " +
		"Promise transaction $transaction serialize connect register Thread submit"
	if !command.Listed(callers, name) && !strings.HasPrefix(c.name, "fs.") {
		return
	}
	for _, arg := range append(c.args, c.option("target")) {
		if arg.kind == aFunction {
			m.maybe(func() { arg.run(call{args: []value{unknown(), unknown()}}) })
		}
	}
}

// compute works out the calls that only return a value.
func (m *machine) compute(c call) (result value, known bool) {
	first := c.arg(0)
	switch c.name {
	case "require", "__import__", "importlib.import_module", "module.createRequire()":
		return module(first.String()), true
	case "list", "sorted", "tuple":
		if first.isEnvironment() {
			return m.entries(first, "keys"), true
		}
		return first, true
	case "Object.keys", "Object.values", "Object.entries":
		return m.entries(first, strings.TrimPrefix(c.name, "Object.")), true
	case "enumerate":
		m.Spend(len(first.items) * command.WordCost)
		return numbered(first), true
	case "sqlalchemy.delete", "sqlmodel.delete": // where() makes it unknown
		return text("DELETE FROM t"), true
	case "json.dumps", "JSON.stringify", "Object.fromEntries":
		if first.isEnvironment() {
			return first, true
		}
		return unknown().holding(m.shown(first)), true
	case "any":
		return truth(some(first)), true
	case "re.compile":
		return pyRegex(first, c.arg(1, "flags")), true
	case "re.search":
		return m.match(pyRegex(first, c.arg(2, "flags")), c.arg(1)), true
	case "re.match":
		return m.match(pyRegex(text("^(?:"+first.String()+")"), c.arg(2, "flags")), c.arg(1)), true
	case "util.promisify", "Promise.resolve", "textwrap.dedent",
		"sqlalchemy.text", "text", "psycopg2.sql.SQL", "shlex.quote", "os.path.normpath",
		"path.normalize", "url.fileURLToPath", "dict":
		return first, true
	case "str", "String", "os.fspath":
		return text(first.String()).holding(first), true
	case "len":
		return m.member(first, "length"), true
	case "shlex.split":
		return split(first.String()), true
	case "pathlib.Path", "Path", "pathlib.PosixPath", "Pathname.new", "Bun.file":
		return value{kind: aPath, text: joinPaths(c.args, true)}, true
	case "os.path.join":
		return text(joinPaths(c.args, true)), true
	case "path.join", "File.join":
		return text(joinPaths(c.args, false)), true
	case "path.resolve", "os.path.abspath", "os.path.realpath", "fs.realpathSync":
		return text(command.Resolve(m.Dir, joinPaths(c.args, true))), true
	case "URL":
		return text(command.Resolve(path.Dir(c.arg(1).String()), first.String())), len(c.args) == 2
	case "os.path.dirname", "path.dirname", "File.dirname":
		return text(parent(first.String())), true
	case "File.expand_path":
		dir := m.Dir
		if len(c.args) > 1 {
			dir = command.Resolve(dir, m.expandHome(c.args[1].String()))
		}
		return text(command.Resolve(dir, m.expandHome(first.String()))), true
	case "os.path.expanduser":
		return text(m.expandHome(first.String())), true
	case "os.path.expandvars":
		return text(os.Expand(first.String(), m.Scalar)), true
	case "pathlib.Path.home", "Path.home", "os.homedir":
		return value{kind: aPath, text: m.Scalar("HOME")}, true
	case "pathlib.Path.cwd", "Path.cwd", "os.getcwd", "process.cwd", "Deno.cwd":
		return value{kind: aPath, text: m.Dir}, true
	case "tempfile.gettempdir", "os.tmpdir":
		return text("/tmp"), true
	case "os.getenv", "os.environ.get", "Deno.env.get", "ENV.fetch", "getenv":
		v := m.variable(first.String())
		if fallback := c.arg(1, "default"); v.text == command.Unknown && fallback.isText() {
			v.text = cmp.Or(fallback.text, v.text)
		}
		return v, true
	case "glob.glob", "glob.iglob", "Dir.glob", "glob", "fs.globSync":
		return list(text(someMatch(m.expandHome(first.String())))), true
	case "os.listdir", "fs.readdirSync", "fs.readdir":
		return list(text(command.SomeName)), c.option("withFileTypes").truth() == command.Fails
	}
	return m.parseArguments(c)
}

func (m *machine) expandHome(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return m.Scalar("HOME") + name[1:]
	}
	return name
}

// someMatch stands for one match of a glob. A loop seldom treats them all alike.
func someMatch(glob string) string {
	return strings.ReplaceAll(strings.ReplaceAll(glob, "**", command.AnyDirs), "*", command.SomeName)
}

func parent(name string) string {
	if strings.HasSuffix(name, command.Unknown) {
		return command.Unknown
	}
	return path.Dir(name)
}

func split(words string) value {
	var items []value
	for word := range strings.FieldsSeq(words) {
		items = append(items, text(strings.Trim(word, `"'`)))
	}
	return list(items...)
}
