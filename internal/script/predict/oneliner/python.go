package oneliner

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

// importPrefix begins the name by which a program refers to a module that it imports.
const importPrefix = "import "

type python struct{ *machine }

// Python models `python3 -c PROGRAM ARGS`, and `python3 - ARGS` with the program as input.
func Python(p *process.Process) int {
	checkPython(p)
	m := &machine{Process: p, scope: &scope{names: map[string]*binding{}}}
	m.language = python{m}
	for len(p.Args) > 0 && lex.Listed(p.Args[0], "-B -E -I -s -u") { // none changes what is modelled
		p.Args = p.Args[1:]
	}
	var program string
	switch {
	case len(p.Args) > 1 && p.Args[0] == "-c":
		program = p.Args[1]
		m.argv = slices.Concat(p.Args[:1], p.Args[2:])
	case len(p.Args) > 0 && p.Args[0] == "-":
		program = p.ReadText(nil)
		m.argv = p.Args
	default:
		process.GiveUp("runs a Python program")
	}
	p.Spend(64 * len(program))
	return guard(func() { m.eval(parsePython(program)) })
}

func (py python) global(name string) object {
	module, imported := strings.CutPrefix(name, importPrefix)
	if (imported && !lex.Listed(module, "sys json os re")) ||
		(!imported && !lex.Listed(name, "print isinstance str dict list len exit")) {
		process.Unmodelled(name, "in Python")
	}
	return object{builtin: module}
}

func (py python) truthy(o object) bool {
	switch v := o.data(); v.Kind {
	case value.Bool:
		return v.Text == "true"
	case value.Number:
		return v.Int() != 0
	default:
		return v.Text != "" || len(v.Items) > 0
	}
}

func (py python) attribute(of object, name string) object {
	const known = `sys.stdin sys.stdin.read sys.stdout sys.stdout.write sys.exit json.load
		json.loads json.dumps os.environ os.environ.get os.getenv os.path os.path.basename`
	path := of.builtin + "." + name
	if path == "sys.argv" {
		process.RequireText(strings.Join(py.argv, " "))
		return object{Value: value.Texts(py.Budget, py.argv)}
	}
	if !lex.Listed(path, known) {
		process.Unmodelled(path, "in Python")
	}
	return object{builtin: path}
}

func (py python) subscript(of object, key value.Value) object {
	if of.builtin == "os.environ" {
		return text(py.call(object{builtin: "os.getenv"}, []object{{Value: key}}, nil).Str())
	}
	container := of.data()
	if container.Kind == value.Array && key.Int() >= 0 && key.Int() < len(container.Items) {
		return object{Value: container.Items[key.Int()]}
	}
	member, found := container.Get(key.Str())
	if !found {
		raise()
	}
	return object{Value: member}
}

func (py python) call(f object, args []object, named map[string]object) object {
	if f.builtin == "print" {
		py.print(args, named)
		return object{}
	}
	is := func(count int, names string) bool {
		return len(args) == count && len(named) == 0 && lex.Listed(f.builtin, names)
	}
	switch {
	case is(0, "sys.stdin.read"):
		return text(py.input())
	case is(1, "json.load") && args[0].builtin == "sys.stdin":
		return object{Value: value.Parse(py.Budget, py.input())}
	case is(1, "json.loads"):
		return object{Value: value.Parse(py.Budget, args[0].Str())}
	case is(1, "json.dumps"):
		return text(value.Format(py.Budget, args[0].data(), value.Spaced))
	case is(1, "sys.stdout.write"):
		py.Print(args[0].Str())
		return object{builtin: "the result of write"}
	case is(1, "str"):
		return text(py.str(args[0]))
	case is(1, "len") && args[0].data().Kind >= value.String:
		return object{Value: value.Int(len([]rune(args[0].Text)) + len(args[0].Items))}
	case is(2, "isinstance") && lex.Listed(args[1].builtin, "str dict"):
		kind := args[0].data().Kind
		class := args[1].builtin
		if class == "str" {
			return truth(kind == value.String)
		}
		return truth(kind == value.Object)
	case is(1, "os.path.basename"):
		return text(args[0].Str()[strings.LastIndexByte(args[0].Text, '/')+1:])
	case is(1, "os.getenv os.environ.get"), is(2, "os.getenv os.environ.get"):
		if found, set := py.variable(args[0].Str()); set {
			return text(found)
		}
		return append(args, object{})[1]
	case (is(0, "sys.exit exit") || is(1, "sys.exit exit")) && py.guards == 0:
		// Within try, it could be caught.
		exitWith(args)
	}
	process.Unmodelled("this call of", f.builtin, "in Python")
	return object{}
}

// input reads standard input, in which Python would change a carriage return.
func (py python) input() string {
	read := py.ReadText(nil)
	if strings.Contains(read, "\r") {
		process.Unmodelled("a carriage return in Python's input")
	}
	return read
}

func (py python) print(args []object, named map[string]object) {
	option := func(name, absent string) string {
		given, found := named[name]
		if !found {
			return absent
		}
		delete(named, name)
		return given.Str()
	}
	separator := option("sep", " ")
	end := option("end", "\n")
	delete(named, "flush")
	if len(named) > 0 {
		process.Unmodelled("this call of print")
	}
	for i, arg := range args {
		if i > 0 {
			py.Print(separator)
		}
		py.Print(py.str(arg))
	}
	py.Print(end)
}

func (py python) str(o object) string {
	switch v := o.data(); v.Kind {
	case value.Null:
		return "None"
	case value.Bool:
		return strings.ToUpper(v.Text[:1]) + v.Text[1:]
	case value.Number:
		return value.Int(v.Int()).Text
	}
	return o.Str()
}

func (py python) method(of value.Value, name string, args []object) object {
	switch {
	case of.Kind == value.Object && name == "get" && (len(args) == 1 || len(args) == 2):
		if member, found := of.Get(args[0].Str()); found {
			return object{Value: member}
		}
		return append(args, object{})[1]
	case of.Kind != value.String:
		raise()
	case name == "strip" && len(args) == 0:
		return text(trimSpace(of.Text))
	case name == "lower" && len(args) == 0:
		process.RequireASCII(of.Text, name)
		return text(strings.ToLower(of.Text))
	case name == "join" && len(args) == 1:
		return py.joinTexts(args[0].data(), of.Text)
	case name == "replace" && len(args) == 2 && args[0].Str() != "":
		py.Spend(len(args[1].Str()) * strings.Count(of.Text, args[0].Text))
		return text(strings.ReplaceAll(of.Text, args[0].Text, args[1].Text))
	case len(args) != 1:
	case name == "lstrip":
		return text(strings.TrimLeft(of.Text, args[0].Str()))
	case name == "rstrip":
		return text(strings.TrimRight(of.Text, args[0].Str()))
	case lex.Listed(name, "split startswith endswith"):
		return py.withText(name, of.Text, args[0].Str())
	}
	process.Unmodelled("this call of", name, "in Python")
	return object{}
}

func (py python) operate(name string, a, b object) object {
	x := a.data()
	y := b.data()
	switch {
	case name == "+":
		return text(x.Str() + y.Str())
	case name == "==":
		if (x.Kind != y.Kind && x.Kind+y.Kind == value.Bool+value.Number) || x.Kind == value.Array {
			process.Unmodelled("this comparison in Python") // True is 1, and a tuple is no list
		}
		return truth(value.Equal(x, y))
	case y.Kind == value.Object:
		_, found := y.Get(x.Str())
		return truth(found)
	case y.Kind == value.Array:
		sought := value.Text(x.Str())
		equal := func(item value.Value) bool { return value.Equal(sought, item) }
		return truth(slices.ContainsFunc(y.Items, equal))
	}
	return truth(strings.Contains(y.Str(), x.Str()))
}
