package doctor

import (
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// checkFiles looks for the program with which a hook begins, and for the script that it is given.
// A hook of the settings has the zero bundle.
func (e *examiner) checkFiles(h settings.Hook, b settings.Bundle) {
	if words, _ := h.Opening(); len(words) > 0 && h.Type == settings.Command && !strings.Contains(words[0], "/") {
		e.checkProgram(h, words[0])
	}
	for _, file := range h.Needs() {
		e.checkFile(h, b.Expand(file.Word), file.Executed, file.Rooted)
	}
}

// checkProgram reports a missing program once, unless the hook provides for that or has a
// PATH of its own.
func (e *examiner) checkProgram(h settings.Hook, name string) {
	const builtins = ". : [ cd command echo eval exit export false printf pwd read set source test trap true " +
		"type ulimit umask unset"
	what := name + " is not on PATH, so every hook that runs it fails"
	excused := slices.Contains(strings.Fields(builtins), name) || strings.Contains(name, "$") ||
		strings.Contains(h.Command, "||") || strings.Contains(h.Command, "PATH=") ||
		e.survey.Configures("PATH") ||
		slices.ContainsFunc(e.Findings, func(f Finding) bool { return f.What == what })
	if _, err := exec.LookPath(name); err != nil && !excused {
		e.problem("missing-program", h.Position, what, "install it, or remove those hooks")
	}
}

func (e *examiner) checkFile(h settings.Hook, word string, executed, rooted bool) {
	path := settings.Locate(e.sc, word)
	if strings.Contains(strings.TrimPrefix(path, e.sc.Root), "$") {
		return
	}
	name := e.sc.Show(path)
	_, err := os.Stat(path)
	source, _ := disk.Read(path, 1<<20)
	first, _, _ := strings.Cut(source, "\n")
	readByShell := (executed && strings.HasPrefix(first, "#!")) || paths.Ext(path) == ".sh"
	switch {
	case err != nil:
		e.problem("missing-script", h.Position,
			name+" does not exist, so this hook fails every time, and may block if its interpreter exits 2",
			"restore the file, or remove the hook")
	case executed && !disk.Allows(path, disk.Execute):
		e.problem("not-executable", h.Position, name+" is not executable, so this hook never runs",
			"chmod +x "+text.Quote(name))
	case readByShell && strings.HasSuffix(first, "\r"):
		e.problem("crlf-script", h.Position, name+" has CRLF line ends, which a shell cannot run",
			"save it with LF line ends")
	case e.layout.FollowsCwd && !rooted && !paths.IsAbs(settings.Expand(e.sc, word)):
		e.advise("relative-path", h.Position, word+" is not found once the agent has changed directory",
			`start the path with "${`+e.layout.ProjectVariable+`}"/`)
	}
}

// checkLine looks for what the host's shell reads otherwise than the hook's author meant.
func (e *examiner) checkLine(h settings.Hook) {
	bashOnly := ""
	unquoted := false
	for _, stmt := range h.Statements() {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			bashOnly = cmp.Or(bashOnly, bashism(node))
			if call, simple := node.(*syntax.CallExpr); simple && slices.ContainsFunc(call.Args, e.splitsProject) {
				unquoted = true
			}
			return true
		})
	}
	if unquoted && strings.Contains(e.sc.Root, " ") {
		variable := "$" + e.layout.ProjectVariable
		e.problem("unquoted-path", h.Position,
			"the project's path has a space, at which the shell splits "+variable,
			`write "`+variable+`" in double quotes`)
	}
	if shell := e.layout.Shell; bashOnly != "" && paths.Base(shell) != "bash" {
		level := Advice
		if paths.Base(disk.Resolve(shell)) == "dash" {
			level = Problem
		}
		e.add(level, "bash-syntax", h.Position,
			"hooks run in "+shell+", which has no "+bashOnly+" where it is dash, as on Debian and Ubuntu",
			"move the line into a script that starts with #!/bin/bash")
	}
}

// bashism returns the syntax, if a node is of a kind that dash lacks.
func bashism(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.TestClause:
		return "[[ ]]"
	case *syntax.ProcSubst:
		return "<( )"
	case *syntax.ArrayExpr:
		return "arrays"
	case *syntax.Redirect:
		if node.Op == syntax.WordHdoc || node.Op == syntax.RdrAll || node.Op == syntax.AppAll {
			return node.Op.String()
		}
	case *syntax.CallExpr:
		if len(node.Args) > 0 && node.Args[0].Lit() == "source" {
			return "source"
		}
	}
	return ""
}

func (e *examiner) splitsProject(word *syntax.Word) bool {
	return !e.layout.QuotesProject && slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		variable, ok := part.(*syntax.ParamExp)
		return ok && variable.Param != nil && variable.Param.Value == e.layout.ProjectVariable
	})
}
