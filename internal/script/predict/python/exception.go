package python

import (
	"slices"

	"hookmux/internal/script/predict/lex"
	ast "hookmux/internal/syntax/python"
)

// parent returns the base of a class of the library: "" for one that is no exception.
func parent(class builtin) builtin {
	switch class {
	case "BaseException":
		return "object"
	case "Exception", "SystemExit", "KeyboardInterrupt":
		return "BaseException"
	case "ArithmeticError", "AssertionError", "AttributeError", "EOFError", "ImportError",
		"LookupError", "MemoryError", "NameError", "OSError", "RuntimeError", "StopIteration",
		"SyntaxError", "TypeError", "ValueError", "re.error", "subprocess.SubprocessError":
		return "Exception"
	case "OverflowError", "ZeroDivisionError":
		return "ArithmeticError"
	case "ModuleNotFoundError":
		return "ImportError"
	case "IndexError", "KeyError":
		return "LookupError"
	case "BrokenPipeError", "ConnectionError", "FileExistsError", "FileNotFoundError",
		"IsADirectoryError", "NotADirectoryError", "PermissionError", "TimeoutError":
		return "OSError"
	case "NotImplementedError", "RecursionError":
		return "RuntimeError"
	case "UnicodeError", "json.JSONDecodeError":
		return "ValueError"
	case "UnicodeDecodeError", "UnicodeEncodeError":
		return "UnicodeError"
	case "subprocess.CalledProcessError", "subprocess.TimeoutExpired":
		return "subprocess.SubprocessError"
	}
	return ""
}

// plainExceptions take any arguments, and show them in the usual way. An iterator would
// treat StopIteration in its own way, so it is never made.
const plainExceptions = `BaseException Exception SystemExit AssertionError ImportError IndexError
	LookupError NotImplementedError RuntimeError TypeError ValueError`

// raise raises an exception of the library, whose message is not known.
func (m *machine) raise(class builtin) { panic(&instance{kind: class}) }

// orRaise returns a value if there is one.
func (m *machine) orRaise(v value, class builtin) value {
	if v == nil {
		m.raise(class)
	}
	return v
}

func newException(class builtin, c *call) *instance {
	c.arity(0, len(c.args))
	if !lex.Listed(string(class), plainExceptions) {
		if len(c.args) > 1 || !lex.Listed(string(class), "KeyError OSError FileNotFoundError") {
			c.unmodelled()
		}
		return &instance{kind: class}
	}
	return &instance{kind: class, args: &tuple{c.args}}
}

func exitCode(e *instance) value {
	if len(e.args.items) > 1 || (len(e.args.items) == 1 && is[*tuple](e.args.items[0])) {
		unmodelled("an exit with several values")
	}
	return or(append(slices.Clone(e.args.items), none)...)
}

// catch returns the exception that some code raises, or nil. Giving up passes through.
func (m *machine) catch(run func()) (raised *instance) {
	handling := len(m.handling)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *instance:
			m.Spend(4096)
			m.handling = m.handling[:handling]
			raised = cause
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}

func (f *frame) raiseStatement(s *ast.Raise) {
	if s.Value == nil {
		if len(f.handling) == 0 || f.yield != nil {
			unmodelled("raise with no exception")
		}
		panic(f.handling[len(f.handling)-1])
	}
	raised := f.eval(s.Value)
	if cause := f.optional(s.Cause); cause != none && parent(as[*instance](cause).kind) == "" {
		unmodelled("this cause of an exception")
	}
	if !is[*instance](raised) {
		requireException(raised)
		raised = f.apply(raised)
	}
	requireException(as[*instance](raised).kind)
	panic(raised)
}

func requireException(v value) {
	if own, ok := v.(*class); ok {
		v = own.kind
	}
	if parent(as[builtin](v)) == "" {
		unmodelled(v.typeName() + " as an exception")
	}
}

func (f *frame) try(s *ast.Try) (end flow) {
	f.guarded++
	defer func() { f.guarded-- }()
	if s.Finally == nil {
		return f.handle(s)
	}
	raised := f.catch(func() { end = f.handle(s) })
	result, place, handling := f.result, f.At, f.handling
	if raised != nil {
		f.handling = append(f.handling, raised)
	}
	last := f.block(s.Finally)
	if f.handling = handling; last != onward {
		return last
	}
	f.result, f.At = result, place
	if raised != nil {
		panic(raised)
	}
	return end
}

// handle runs a try statement, all but its finally clause.
func (f *frame) handle(s *ast.Try) (end flow) {
	raised := f.catch(func() { end = f.block(s.Body) })
	if raised == nil && end == onward {
		return f.block(s.Else)
	}
	if raised == nil {
		return end
	}
	for _, h := range s.Handlers {
		if h.Type != nil && !f.catches(alternatives(f.eval(h.Type)), raised) {
			continue
		}
		if h.Name != "" {
			f.store(h.Name, raised)
		}
		f.handling = append(f.handling, raised)
		again := f.catch(func() { end = f.block(h.Body) })
		f.handling = f.handling[:len(f.handling)-1]
		if h.Name != "" {
			f.store(h.Name, nil)
		}
		if again != nil {
			panic(again)
		}
		return end
	}
	panic(raised)
}

func (m *machine) catches(classes []value, raised *instance) bool {
	for _, class := range classes {
		requireException(class)
	}
	return m.instanceOf(raised, &tuple{classes})
}

// suppressor is the result of contextlib.suppress.
type suppressor struct{ classes []value }

func (*suppressor) typeName() string { return "suppress" }

func (f *frame) with(s *ast.With) (end flow) {
	manager := f.eval(s.Manager)
	opened, isFile := manager.(*file)
	entered := none
	if isFile {
		opened.requireOpen()
		entered = opened
	} else {
		as[*suppressor](manager)
	}
	f.guarded++
	raised := f.catch(func() {
		if s.Target != nil {
			f.assign(s.Target, entered)
		}
		end = f.block(s.Body)
	})
	f.guarded--
	if isFile {
		f.fileMethod(opened, &call{name: "close"})
	}
	if raised != nil && (isFile || !f.catches(as[*suppressor](manager).classes, raised)) {
		panic(raised)
	}
	return end
}
