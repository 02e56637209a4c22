package command

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A directory that is longer or deeper than this is taken as unknown, so that
// the cost of a command does not grow with the number of cds before it.
const (
	maxPath   = 4096
	maxLevels = 64
)

// changeDir follows cd, pushd and popd, and takes them to succeed.
func (a *analysis) changeDir(in *invocation) {
	target := unknown
	switch last := len(a.pushed) - 1; {
	case in.row.kind == popsDir:
		if last >= 0 {
			target, a.pushed = a.pushed[last], a.pushed[:last]
		}
	case len(in.operands) == 0 && in.row.kind == changesDir:
		target = a.scalar("HOME")
	case len(in.operands) == 0:
	case in.operands[0].text == "-":
		target = a.oldDir
	case len(in.operands) == 2 && a.zsh: // cd OLD NEW
		target = strings.Replace(a.dir, in.operands[0].text, in.operands[1].text, 1)
	default:
		target = in.operands[0].text
	}
	if len(in.operands) == 2 {
		a.diverge()
	}
	if in.row.kind == pushesDir {
		a.spend(len(a.pushed) * wordCost)
		a.pushed = append(slices.Clip(a.pushed), a.dir)
	}
	a.spend(len(target))
	a.visits++
	a.dir, a.oldDir, a.visit = resolve(a.dir, target), a.dir, a.visits
	if len(a.dir) > maxPath || strings.Count(a.dir, "/") > maxLevels {
		a.dir = unknown
	}
}

// afterFailure walks what runs only if s has failed. If s is a cd, that runs where
// the shell was before. What follows still takes the cd to have succeeded.
func (a *analysis) afterFailure(s *syntax.Stmt, walk func()) {
	if !isCd(s) {
		walk()
		return
	}
	moved := a.scope
	a.dir, a.visit = moved.oldDir, 0
	walk()
	if a.dir == moved.oldDir {
		a.dir, a.visit = moved.dir, moved.visit
	}
}

func isCd(s *syntax.Stmt) bool {
	if s == nil || s.Negated {
		return false
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && listed("cd pushd", call.Args[0].Lit())
}

// setVariables follows the builtins that change variables or parameters.
func (a *analysis) setVariables(in *invocation) {
	a.Plain = false
	switch in.row.kind {
	case setsParameters:
		if (len(in.operands) > 0 && !strings.HasPrefix(in.operands[0].text, "+")) || in.dashes == 0 {
			a.params = slices.Concat([]word{{text: unknown}}, in.operands)
		}
	case shifts:
		n := 1
		if len(in.operands) > 0 {
			n, _ = strconv.Atoi(in.operands[0].text)
		}
		if 0 < n && n < len(a.params) {
			a.params = a.params[n:]
		}
	case unsets:
		a.setEach(in.operands, nil)
	case readsLines:
		a.setEach(in.operands, a.lines(a.stdin))
	case readsLine:
		line := word{text: unknown, from: a.stdin.from}
		first, _, _ := strings.Cut(a.stdin.text, "\n")
		a.spend(len(first))
		if len(in.operands) == 1 && first != "" {
			line.text = first
		}
		a.setEach(in.operands, []word{line})
	}
}

func (a *analysis) setEach(names, values []word) {
	for _, name := range names {
		if syntax.ValidName(name.text) {
			a.set(name.text, values...)
		}
	}
}

// lines splits a stream into its lines that are not empty.
func (a *analysis) lines(s stream) (lines []word) {
	a.spend(len(s.text))
	for line := range strings.SplitSeq(s.text, "\n") {
		if line != "" {
			a.spend(wordCost)
			lines = append(lines, word{text: line, from: s.from})
		}
	}
	return lines
}
