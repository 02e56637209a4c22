package forecast

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command/bourne/words"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Observes reports whether a hook provably loses nothing in the background: on no path
// through its shell code does output reach the host, or does it choose a status above 1.
// Any program that is not known may do both. A hook on a prompt never counts, since what it
// prepares is needed at once. Without a scope, no script file is read.
func Observes(h host.Host, handler settings.Handler, on *event.Kind, sc *scope.Scope) bool {
	if handler.FailClosed || handler.Direct || strings.HasPrefix(on.Name, "UserPrompt") {
		return false
	}
	answer, _ := h.Read(&event.Ending{Stderr: "words"}, &event.Event{Kind: on})
	o := observer{sc: sc}
	return !o.code(handler.Command, heard{out: true, err: answer.Action() != ""}) && !o.answers
}

// heard says which of a command's streams the host reads.
type heard struct{ out, err bool }

// observer walks every path through a shell's code.
// Its methods report whether the status of what they are given may be above 1.
type observer struct {
	sc      *scope.Scope
	depth   int
	bash    bool
	errexit bool
	moved   bool // the directory has changed, so relative paths are not known
	answers bool // a way to print or to exit with a refusal was found, or cannot be ruled out
}

// Programs that end with 0 or 1.
const (
	mute    = ": true false sleep touch mkdir rm mv cp logger afplay paplay say notify-send"
	talking = "echo printf cat date pwd basename dirname tee"
)

func (o *observer) code(text string, h heard) bool {
	file, err := words.Parse(text)
	if err != nil || o.depth > 4 {
		o.answers = true
		return true
	}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.ParamExp:
			o.answers = o.answers || (n.Exp != nil && strings.HasSuffix(n.Exp.Op.String(), "?"))
		case *syntax.ProcSubst:
			o.answers = true
		case *syntax.CmdSubst:
			inner := *o
			inner.list(n.Stmts, heard{err: h.err})
			o.answers = o.answers || (inner.answers && h.err)
		}
	}
	return o.list(file.Stmts, h)
}

func (o *observer) list(stmts []*syntax.Stmt, h heard) (fails bool) {
	for _, stmt := range stmts {
		fails = o.stmt(stmt, h)
		o.answers = o.answers || (fails && o.errexit)
	}
	return fails
}

func (o *observer) stmt(stmt *syntax.Stmt, h heard) bool {
	for _, r := range stmt.Redirs {
		h = o.redirect(r, h)
	}
	return o.command(stmt.Cmd, h) && !stmt.Background && !stmt.Negated
}

func (o *observer) redirect(r *syntax.Redirect, h heard) heard {
	target := spelling(r.Word)
	device := strings.HasPrefix(target, "/proc/") || strings.HasPrefix(target, "/dev/")
	to := device && target != "/dev/null"
	switch r.Op {
	case syntax.RdrOut, syntax.AppOut:
	case syntax.DplOut:
		to = (target == "1" && h.out) || (target == "2" && h.err) || !lex.Listed(target, "1 2")
	case syntax.RdrAll, syntax.AppAll:
		return heard{to || !o.bash, to || !o.bash}
	default:
		return h
	}
	if r.N == nil || r.N.Value == "1" {
		h.out = to
	} else if r.N.Value == "2" {
		h.err = to
	}
	return h
}

func (o *observer) command(command syntax.Command, h heard) (fails bool) {
	switch c := command.(type) {
	case nil, *syntax.DeclClause:
	case *syntax.TestClause:
		return true
	case *syntax.CallExpr:
		return o.call(c, h)
	case *syntax.Block:
		return o.list(c.Stmts, h)
	case *syntax.Subshell:
		return o.list(c.Stmts, h)
	case *syntax.BinaryCmd:
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			first := o.stmt(c.X, heard{err: h.err})
			return o.stmt(c.Y, h) || first // as with pipefail
		}
		first := o.stmt(c.X, h)
		return o.stmt(c.Y, h) || (first && c.Op == syntax.AndStmt)
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			for _, condition := range c.Cond {
				o.stmt(condition, h)
			}
			fails = o.list(c.Then, h) || fails
		}
	case *syntax.CaseClause:
		for _, item := range c.Items {
			fails = o.list(item.Stmts, h) || fails
		}
	default:
		o.answers = true
	}
	return fails
}

func (o *observer) call(c *syntax.CallExpr, h heard) (fails bool) {
	if len(c.Args) == 0 {
		substitutes := func(a *syntax.Assign) bool {
			return a.Value != nil && spelling(a.Value) == unknown
		}
		return slices.ContainsFunc(c.Assigns, substitutes)
	}
	var argv []string
	for _, arg := range c.Args {
		argv = append(argv, spelling(arg))
	}
	name, args := argv[0], argv[1:]
	switch {
	case name == "exit":
		o.answers = o.answers || len(args) != 1 || !lex.Listed(args[0], "0 1")
	case name == "set":
		options := strings.Join(args, " ")
		o.errexit = o.errexit || strings.Contains(strings.ReplaceAll(options, "pipefail", ""), "e")
		o.answers = o.answers || len(args) == 0 || h.err || (!o.bash && strings.Contains(options, "u"))
	case name == "cd":
		o.moved = true
		return true
	case lex.Listed(name, "[ test read"):
		return true
	case lex.Listed(name, "eval exec source . trap kill alias command builtin return shopt"):
		o.answers = true
	case lex.Listed(name, mute):
		o.answers = o.answers || (h.out && slices.Contains(args, "-v"))
	case lex.Listed(name, talking):
		o.answers = o.answers || h.out
	default:
		return o.program(argv, h)
	}
	return false
}

// program follows a shell that is started, and assumes the worst of anything else.
func (o *observer) program(argv []string, h heard) (fails bool) {
	if shell, text, found := o.shellCode(argv); found {
		inner := observer{sc: o.sc, depth: o.depth + 1, bash: shell == "bash", moved: o.moved}
		if fails = inner.code(text, h); !inner.answers {
			return fails
		}
	}
	name := argv[0]
	computed := name == unknown || (strings.Contains(name, "$") && !strings.Contains(name, "/"))
	o.answers = o.answers || h.out || h.err || computed // which may be exit
	return true
}

// shellCode returns the text that a command has sh or bash run, and which of them.
func (o *observer) shellCode(argv []string) (shell, text string, found bool) {
	file := argv[0]
	if name := paths.Base(argv[0]); lex.Listed(name, "sh bash") && len(argv) > 1 {
		if argv[1] == "-c" && len(argv) > 2 {
			return name, argv[2], argv[2] != unknown && !strings.Contains(argv[2], "${")
		}
		shell = name
		file = argv[1]
	} else if !strings.Contains(file, "/") {
		return "", "", false
	}
	if o.sc == nil || (o.moved && !paths.IsAbs(settings.Expand(*o.sc, file))) {
		return "", "", false
	}
	text, err := disk.Read(settings.Locate(*o.sc, file), 128<<10)
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "#!") {
		shell = cmp.Or(shell, paths.Base(strings.Replace(first, "/env ", "/", 1)))
	}
	return shell, text, err == nil && lex.Listed(shell, "sh bash")
}

// unknown is the spelling of a word that runs a command.
const unknown = "\x00"

// spelling returns a word without its quotes, and with its variables written ${NAME}.
func spelling(word *syntax.Word) (text string) {
	for piece := range words.Pieces(word) {
		variable, _ := piece.Expansion.(*syntax.ParamExp)
		switch {
		case piece.Expansion == nil:
			text += piece.Text
		case variable != nil && variable.Exp == nil && variable.Repl == nil && variable.Slice == nil:
			text += "${" + piece.Variable() + "}"
		default:
			return unknown
		}
	}
	return text
}
