package command

import (
	"slices"
	"strconv"
	"strings"
)

// A directory that is longer or deeper than this is taken as unknown, so that
// the cost of a command does not grow with the number of cds before it.
const (
	maxPath   = 4096
	maxLevels = 64
)

// changeDir follows cd, pushd and popd, and takes them to succeed.
func (a *Analysis) changeDir(in *invocation) {
	target := Unknown
	switch last := len(a.pushed) - 1; {
	case in.row.kind == popsDir:
		if last >= 0 {
			target = a.pushed[last]
			a.pushed = a.pushed[:last]
		}
	case len(in.operands) == 0 && in.row.kind == changesDir:
		target = a.Scalar("HOME")
	case len(in.operands) == 0:
	case in.operands[0].Text == "-":
		target = a.OldDir
	case len(in.operands) == 2 && a.Language == Zsh: // cd OLD NEW
		target = strings.Replace(a.Dir, in.operands[0].Text, in.operands[1].Text, 1)
	default:
		target = in.operands[0].Text
	}
	if len(in.operands) == 2 {
		a.Diverge()
	}
	if in.row.kind == pushesDir {
		a.Spend(len(a.pushed) * WordCost)
		a.pushed = append(slices.Clip(a.pushed), a.Dir)
	}
	a.Spend(len(target))
	a.visits++
	a.OldDir, a.Dir = a.Dir, Resolve(a.Dir, target)
	a.Visit = a.visits
	a.Fallback = ""
	if len(a.Dir) > maxPath || strings.Count(a.Dir, "/") > maxLevels {
		a.Dir = Unknown
	}
}

// setVariables follows the builtins that change variables or parameters.
func (a *Analysis) setVariables(in *invocation) {
	a.Plain = false
	switch in.row.kind {
	case setsParameters:
		if (len(in.operands) > 0 && !strings.HasPrefix(in.operands[0].Text, "+")) || in.dashes == 0 {
			a.Params = slices.Concat([]Field{{Text: Unknown}}, in.operands)
		}
	case shifts:
		n := 1
		if len(in.operands) > 0 {
			n, _ = strconv.Atoi(in.operands[0].Text)
		}
		if 0 < n && n < len(a.Params) {
			a.Spend(len(a.Params) * WordCost)
			a.Params = slices.Concat(a.Params[:1], a.Params[n+1:])
		}
	case unsets:
		a.setEach(in.operands, nil)
	case readsLines:
		a.setEach(in.operands, a.Lines(a.Stdin))
	case readsLine:
		line := Field{Text: Unknown, From: a.Stdin.From}
		first, _, _ := strings.Cut(a.Stdin.Text, "\n")
		a.Spend(len(first))
		if len(in.operands) == 1 && first != "" {
			line.Text = first
		}
		a.setEach(in.operands, []Field{line})
	}
}

func (a *Analysis) setEach(names, values []Field) {
	for _, name := range names {
		if isName(name.Text) {
			a.Set(name.Text, values...)
		}
	}
}
