package oneliner

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

// inherited lists the properties that every object has.
const inherited = `constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString
	toString valueOf`

type javascript struct {
	*machine
	onData, onEnd *closure
	decodes       bool // setEncoding was called
	listening     bool // the program's own statements have ended
	streaming     bool // process.stdin was touched, after which a plain read may fail
	written       int
}

// Node models `node -e PROGRAM ARGS` and `node -p EXPRESSION`.
func Node(p *process.Process) int {
	checkNode(p)
	option := func(arg string) bool { return strings.HasPrefix(arg, "-") }
	inline := len(p.Args) > 1 && lex.Listed(p.Args[0], "-e -p -pe")
	if !inline || slices.ContainsFunc(p.Args[1:], option) {
		process.GiveUp("runs a JavaScript program")
	}
	js := &javascript{machine: &machine{Process: p, argv: p.Args[2:]}}
	js.language = js
	p.Spend(64 * len(p.Args[1]))
	program := parseScript(p.Args[1])
	if len(program.parts) == 0 || (len(js.argv) > 0 && js.argv[0] == "inspect") {
		process.Unmodelled("this form of node")
	}
	if last := &program.parts[len(program.parts)-1]; p.Args[0] != "-e" {
		if (*last).kind >= function || ((*last).kind == choice && strings.Contains(p.Args[1], "if")) {
			process.Unmodelled("node -p with a statement")
		}
		*last = join(call, "", join(attribute, "log", join(variable, "console")), *last)
	}
	return guard(func() {
		js.eval(program)
		if p.Args[0] != "-e" && js.onData != nil {
			process.Unmodelled("node -p with a listener")
		}
		js.listen()
	})
}

// listen gives standard input to the listeners, as one chunk.
func (js *javascript) listen() {
	js.listening = true
	if js.onData == nil {
		if js.onEnd != nil {
			process.Unmodelled("a listener for the end alone")
		}
		return
	}
	// The real input may come in several chunks, which is the same only if they are simply appended.
	f := js.onData.function
	body := f.parts[0]
	if body.kind == block && len(body.parts) == 1 {
		body = body.parts[0]
	}
	appends := false
	assigns := body.kind == assignment && body.name != f.name
	if assigns && body.parts[0].kind == operator && body.parts[0].name == "+" {
		sum := body.parts[0].parts
		appends = sum[0].kind == variable && sum[0].name == body.name &&
			sum[1].kind == variable && sum[1].name == f.name
	}
	input := js.ReadText(nil)
	const leastChunk = 4096
	if !appends || (!js.decodes && len(input) > leastChunk && !lex.ASCII(input)) {
		process.GiveUp("depends on how its input is divided into chunks")
	}
	if input != "" {
		js.invoke(js.onData, text(input))
	}
	if js.onEnd != nil {
		js.invoke(js.onEnd, undefined())
	}
}

func (js *javascript) invoke(c *closure, arg object) {
	js.scope = &scope{map[string]*binding{c.function.name: {object: arg}}, c.scope}
	js.eval(c.function.parts[0])
	js.flow = onward
}

func (js *javascript) global(name string) object {
	if !lex.Listed(name, "undefined require process console JSON String fs") {
		process.Unmodelled(name, "in JavaScript")
	}
	return object{builtin: name}
}

func (js *javascript) truthy(o object) bool {
	if o.nullish() {
		return false
	}
	switch v := o.data(); v.Kind {
	case value.Bool:
		return v.Text == "true"
	case value.Number:
		return v.Int() != 0
	default:
		return v.Kind != value.String || v.Text != ""
	}
}

func (js *javascript) attribute(of object, name string) object {
	const known = `process.stdin process.stdin.on process.stdin.setEncoding process.stdout
		process.stdout.write process.exit process.argv process.env console.log JSON.parse JSON.stringify
		fs.readFileSync`
	switch path := of.builtin + "." + name; {
	case of.builtin == "", of.builtin == "process.env":
		return js.subscript(of, value.Text(name))
	case path == "Buffer.toString":
		return object{Value: of.Value, builtin: path}
	case lex.Listed(path, known):
		js.streaming = js.streaming || path == "process.stdin"
		return object{builtin: path}
	}
	process.Unmodelled(of.builtin+"."+name, "in JavaScript")
	return object{}
}

func (js *javascript) subscript(of object, key value.Value) object {
	special := lex.Listed(key.Text, inherited) || strings.HasPrefix(key.Text, "__")
	if key.Kind == value.String && special {
		process.Unmodelled("the property", key.Text)
	}
	switch {
	case of.builtin == "process.env":
		if found, set := js.variable(key.Str()); set {
			return text(found)
		}
	case of.builtin == "process.argv" && key.Int() > 0:
		if key.Int() <= len(js.argv) {
			process.RequireText(js.argv[key.Int()-1])
			return text(js.argv[key.Int()-1])
		}
	case of.data().Kind == value.Object:
		if member, found := of.Get(key.Str()); found {
			return object{Value: member}
		}
	case of.Kind == value.Array && key.Kind == value.Number:
		if key.Int() >= 0 && key.Int() < len(of.Items) {
			return object{Value: of.Items[key.Int()]}
		}
	default:
		raise()
	}
	return undefined()
}

func (js *javascript) call(f object, args []object, _ map[string]object) object {
	is := func(count int, name string) bool { return len(args) == count && f.builtin == name }
	listens := func(event string) bool {
		return is(2, "process.stdin.on") && args[0].Str() == event && args[1].closure != nil
	}
	utf8 := func(i int) bool { return lex.Listed(args[i].Str(), "utf8 utf-8") }
	switch {
	case is(1, "require") && lex.Listed(args[0].Str(), "fs node:fs"):
		return object{builtin: "fs"}
	case is(1, "fs.readFileSync"), is(2, "fs.readFileSync") && utf8(1):
		return js.readInput(args)
	case is(0, "Buffer.toString"), is(1, "Buffer.toString") && utf8(0):
		return text(f.Text)
	case is(1, "JSON.parse") && (args[0].builtin == "" || args[0].builtin == "Buffer"):
		return object{Value: value.Parse(js.Budget, args[0].Str())}
	case is(1, "JSON.stringify"):
		return text(value.Format(js.Budget, args[0].data(), value.Compact))
	case is(1, "String"):
		return text(js.toString(args[0]))
	case is(1, "console.log"):
		js.write(js.toString(args[0]) + "\n")
		return undefined()
	case is(1, "process.stdout.write"):
		js.write(args[0].data().Str())
		return object{builtin: "the result of write"}
	case is(0, "process.exit"), is(1, "process.exit"):
		exitWith(args)
	case js.listening:
	case is(1, "process.stdin.setEncoding") && utf8(0):
		js.decodes = true
		return object{builtin: "process.stdin"}
	case listens("data") && js.onData == nil:
		js.onData = args[1].closure
		return object{builtin: "process.stdin"}
	case listens("end") && js.onEnd == nil:
		js.onEnd = args[1].closure
		return object{builtin: "process.stdin"}
	}
	process.Unmodelled("this call of", f.builtin, "in JavaScript")
	return object{}
}

// write prints. Only what fits in a pipe at once is sure to survive process.exit.
func (js *javascript) write(s string) {
	js.written += len(s)
	if js.written > 4096 && strings.Contains(js.Args[1], "exit") {
		process.GiveUp("may exit before its output is written")
	}
	js.Print(s)
}

func (js *javascript) readInput(args []object) object {
	source := args[0].data()
	descriptor := source.Kind == value.Number && source.Text == "0"
	if js.streaming || (!descriptor && (source.Str() != "/dev/stdin" || !js.In.Pipe)) {
		process.Unmodelled("this call of readFileSync")
	}
	contents := text(js.ReadText(nil))
	if len(args) == 1 {
		contents.builtin = "Buffer"
	}
	return contents
}

func (js *javascript) toString(o object) string {
	if o.builtin == "undefined" {
		return o.builtin
	}
	if v := o.data(); v.Kind < value.String {
		return value.Format(js.Budget, v, value.Compact)
	}
	return o.Str()
}

func (js *javascript) method(of value.Value, name string, args []object) object {
	switch {
	case of.Kind == value.Array && name == "join" && len(args) == 1:
		return js.joinTexts(of, args[0].data().Str())
	case of.Kind != value.String:
		raise()
	case name == "toString" && len(args) == 0:
		return object{Value: of}
	case name == "trim" && len(args) == 0:
		return text(trimSpace(of.Text))
	case name == "toLowerCase" && len(args) == 0:
		process.RequireASCII(of.Text, name)
		return text(strings.ToLower(of.Text))
	case len(args) == 1 && lex.Listed(name, "split startsWith endsWith includes"):
		return js.withText(name, of.Text, args[0].data().Str())
	}
	process.Unmodelled("this call of", name, "in JavaScript")
	return object{}
}

func (js *javascript) operate(name string, a, b object) object {
	switch {
	case name == "typeof" && a.builtin == "undefined":
		return text(a.builtin)
	case name == "typeof" && (a.data().Kind == value.Null || a.Kind == value.Array):
		return text("object")
	case name == "typeof":
		return text(a.Kind.String())
	case name == "+":
		return text(a.data().Str() + js.toString(b))
	case a.nullish() || b.nullish():
		return truth(a.nullish() && b.nullish() && (name == "==" || a.builtin == b.builtin))
	case a.data().Kind >= value.Array, b.data().Kind >= value.Array, name == "==" && a.Kind != b.Kind:
		process.Unmodelled("this comparison in JavaScript")
	}
	return truth(value.Equal(a.Value, b.Value))
}
