package program

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

// Run is a program that the agent started, with its arguments, free of wrappers such as npx.
type Run struct {
	Dir   string
	Words []string
}

// Passed lists the commands of a shell line that surely exited with status 0 if
// the line did, and after which it surely changed no source. A host gives as cwd
// either the directory in which the line began or the one in which it ended.
func Passed(line, cwd string) []Run {
	r := reader{dir: cwd, cwdMayBeLater: true}
	r.script(line, true)
	return r.passed
}

// reader follows the few forms of shell whose outcome is plain, and forgets all at any other.
type reader struct {
	dir           string // "" once it is not known
	cwdMayBeLater bool
	pipefail      bool
	depth         int // of package scripts
	passed        []Run
}

func (r *reader) giveUp() {
	r.dir = ""
	r.passed = nil
}

func (r *reader) script(text string, sure bool) {
	const longest, deepest = 4096, 4
	if len(text) > longest || r.depth > deepest {
		r.giveUp()
		return
	}
	file, err := words.Parse(text)
	if err != nil {
		r.giveUp()
		return
	}
	r.list(file.Stmts, sure)
}

// list reads statements, of which only the last gives the status. With sure set, that status is 0.
func (r *reader) list(statements []*syntax.Stmt, sure bool) {
	for i, s := range statements {
		r.statement(s, sure && i == len(statements)-1)
	}
}

func (r *reader) statement(s *syntax.Stmt, sure bool) {
	if s.Background || s.Negated || s.Coprocess {
		r.giveUp()
	}
	if slices.ContainsFunc(s.Redirs, writesFile) {
		r.passed = nil
	}
	switch c := s.Cmd.(type) {
	case *syntax.CallExpr:
		r.simple(c, sure)
	case *syntax.DeclClause:
		r.assign(c.Args)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			r.statement(c.Stmt, sure)
		}
	case *syntax.Subshell:
		r.inChild(r.dir, func(child *reader) { child.list(c.Stmts, sure) })
	case *syntax.BinaryCmd:
		r.binary(c, sure)
	default:
		r.giveUp()
	}
}

func (r *reader) binary(c *syntax.BinaryCmd, sure bool) {
	switch c.Op {
	case syntax.AndStmt:
		r.statement(c.X, sure)
		r.statement(c.Y, sure)
	case syntax.Pipe, syntax.PipeAll:
		r.inChild(r.dir, func(child *reader) { child.statement(c.X, sure && r.pipefail) })
		r.inChild(r.dir, func(child *reader) { child.statement(c.Y, false) })
	default:
		r.giveUp()
	}
}

// inChild reads what runs in another process, whose cd and options end with it.
func (r *reader) inChild(dir string, read func(child *reader)) {
	child := reader{dir: dir, pipefail: r.pipefail, depth: r.depth, passed: r.passed}
	read(&child)
	r.passed = child.passed
}

func writesFile(r *syntax.Redirect) bool {
	target, _ := literal(r.Word)
	return r.Op != syntax.DplOut && r.Op != syntax.RdrIn && target != "/dev/null"
}

// assign gives up at a variable that could select tests, as PYTEST_ADDOPTS and GOFLAGS can.
func (r *reader) assign(assigns []*syntax.Assign) {
	harmless := []string{
		"CI", "PATH", "*COLOR*", "NODE_ENV", "NODE_OPTIONS", "PYTHON*", "CGO_ENABLED", "GOCACHE",
		"RUST_BACKTRACE",
	}
	for _, a := range assigns {
		if a.Name == nil || !pattern.OneOf(harmless, a.Name.Value) {
			r.giveUp()
		}
	}
}

// literal returns a word's text, if the shell expands nothing in it.
func literal(word *syntax.Word) (text string, ok bool) {
	for piece := range words.Pieces(word) {
		mayExpand := piece.Single == nil && strings.ContainsAny(piece.Written, `\*?[{~`)
		if piece.Expansion != nil || mayExpand {
			return "", false
		}
		text += piece.Text
	}
	return text, true
}

func (r *reader) simple(c *syntax.CallExpr, sure bool) {
	r.assign(c.Assigns)
	var words []string
	for _, word := range c.Args {
		text, ok := literal(word)
		if !ok && (len(words) == 0 || words[0] == "cd") {
			r.giveUp()
		}
		if !ok {
			text = "-?" // no runner takes this flag for harmless
		}
		words = append(words, text)
	}
	if len(words) > 0 {
		r.command(words, sure)
	}
}

func (r *reader) command(words []string, sure bool) {
	words = command.Unwrap(words)
	c := Run{Dir: r.dir, Words: words}
	switch name := words[0]; {
	case name == "cd" && len(words) == 2:
		r.changeDir(words[1])
	case name == "set":
		r.pipefail = slices.Contains(words, "pipefail") && strings.HasPrefix(words[1], "-")
	case command.Listed("cd pushd popd exit exec return eval alias trap", name):
		r.giveUp()
	case slices.ContainsFunc(all(), func(runner Runner) bool { return runner.Is(c) }):
		if slices.Contains(words, "--fix") {
			r.passed = nil
		}
		if sure && r.dir != "" {
			r.passed = append(r.passed, c)
		}
	case r.packageScript(words, sure):
	case !onlyLooks(words):
		r.passed = nil
	}
}

// changeDir follows a cd. If the host's cwd may already show it, only one of the two
// readings may exist.
func (r *reader) changeDir(to string) {
	if paths.IsAbs(to) {
		r.dir = paths.Clean(to)
		r.cwdMayBeLater = false
		return
	}
	ahead := paths.Join(r.dir, to)
	arrived := r.cwdMayBeLater && strings.HasSuffix(r.dir, "/"+paths.Clean(to))
	climbs := r.cwdMayBeLater && strings.Contains(to, "..")
	if r.cwdMayBeLater {
		r.passed = nil // where they ran is not known
	}
	switch {
	case r.dir == "" || climbs || arrived == find.IsDir(ahead):
		r.dir = ""
	case !arrived:
		r.dir = ahead
	}
	r.cwdMayBeLater = false
}

// onlyLooks reports whether a command leaves the sources alone.
func onlyLooks(words []string) bool {
	return pattern.OneOf([]string{
		"echo *", "printf *", "true *", "ls *", "cat *", "head *", "tail *", "grep *", "wc *", "pwd *",
		"git status *", "git diff *", "git log *", "git add *", "git commit *", "git push *",
		"go build *", "gofmt -l *", "cargo check *", "cargo build *", "ruff format --check *",
	}, strings.Join(words, " ")+" ") && !slices.Contains(words, "-w")
}
