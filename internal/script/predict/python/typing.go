package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	ast "hookmux/internal/syntax/python"
)

const ellipsis builtin = "Ellipsis"

// hint is a type such as list[str], which serves only in annotations.
// It is "ClassVar" for one that cannot be a part of another.
type hint string

func (hint) typeName() string { return "a type hint" }

// annotation evaluates one, which may be missing, since a mistake in it ends the program.
// It returns nil if Python does not.
func (f *frame) annotation(e ast.Expr) (v value) {
	if e != nil && !f.module.lazyAnnotations {
		f.purely(func() { v = f.eval(e) })
	}
	return v
}

// lowerCaseClasses are the classes of the library whose names do not show it.
const lowerCaseClasses = plainTypes + ` object type datetime.datetime datetime.date
	datetime.timedelta datetime.timezone collections.defaultdict collections.deque`

// isType reports whether a value can stand on either side of |.
func isType(v value) bool {
	name, ok := v.(builtin)
	if !ok {
		return is[*class](v) || v == hint("")
	}
	last := string(name[strings.LastIndexByte(string(name), '.')+1:])
	if strings.HasPrefix(string(name), "typing.") {
		container := parameters(name) > 0 && last != "Optional" && !qualifier(last)
		return container || lex.Listed(last, "Any Callable Tuple TextIO NoReturn")
	}
	capitalized := last[0] <= 'Z' && strings.ToUpper(last) != last && name != ellipsis
	return capitalized || lex.Listed(string(name), lowerCaseClasses)
}

func qualifier(name string) bool { return name == "ClassVar" || name == "Final" }

// typeArgument reports whether the typing module accepts a value as a type.
func typeArgument(v value) bool {
	if forward, ok := v.(str); ok { // it is compiled
		tree, err := ast.Parse(string(forward))
		plain := strings.Trim(string(forward), "\t ;,") == string(forward) &&
			!strings.ContainsAny(string(forward), "\n\r#*\\\ufeff")
		return err == nil && plain && tree.Caveats == nil &&
			len(tree.Body) == 1 && is[*ast.ExprStmt](tree.Body[0])
	}
	return v == none || isType(v)
}

// parameters returns how many a generic of the typing module takes, or 0.
func parameters(generic builtin) int {
	switch strings.TrimPrefix(string(generic), "typing.") {
	case "Optional", "List", "Set", "FrozenSet", "Iterable", "Iterator", "Sequence", "Collection",
		"Type", "Pattern", "Match", "IO", "ClassVar", "Final":
		return 1
	case "Dict", "DefaultDict", "Mapping", "MutableMapping":
		return 2
	case "Generator":
		return 3
	}
	return 0
}

const genericClasses = `list dict set frozenset tuple type re.Pattern re.Match
	subprocess.CompletedProcess`

// generic is generic[key].
func (m *machine) generic(generic builtin, key value) value {
	args := alternatives(key)
	if is[str](key) {
		m.Spend(32 * len(text(key)))
	}
	types := func(args []value) bool {
		return len(args) > 0 && every(args, typeArgument)
	}
	var valid bool
	switch name, typing := strings.CutPrefix(string(generic), "typing."); {
	case name == "collections.abc.Callable" && m.python.Minor >= 10:
		return m.generic("typing.Callable", key)
	case !typing:
		abstract := strings.HasPrefix(name, "collections.abc.") && name != "collections.abc.Callable"
		valid = abstract || lex.Listed(name, genericClasses)
		// A union hashes its parts.
		valid = valid && every(args, func(v value) bool { return v == ellipsis || typeArgument(v) })
	case name == "Union":
		valid = types(args)
	case name == "Tuple":
		valid = types(args) || (len(args) == 2 && args[1] == ellipsis && types(args[:1]))
	case name == "Literal":
		valid = len(args) > 0 && every(args, strOrInt)
	case name == "Callable" && len(args) == 2:
		inputs, listed := args[0].(*list)
		valid = types(args[1:]) && (args[0] == ellipsis || (listed && every(inputs.items, typeArgument)))
	default:
		valid = len(args) == parameters(generic) && types(args) && (len(args) > 1 || !is[*tuple](key))
		if valid && qualifier(name) {
			return hint("ClassVar")
		}
	}
	if !valid {
		unmodelled("this subscript of " + string(generic))
	}
	return hint("")
}

// union is a | b for types.
func (m *machine) union(a, b value) value {
	types := (isType(a) && (isType(b) || b == none)) || (a == none && isType(b))
	if !types || m.python.Minor < 10 {
		unmodelled(a.typeName() + " | " + b.typeName())
	}
	return hint("")
}
