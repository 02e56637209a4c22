package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

// CheckEnvironment gives up on a variable of the first process that changes what the
// evaluators assume, and notes the functions that bash would import.
func CheckEnvironment(p *process.Process) {
	for _, entry := range p.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if function, imported := strings.CutPrefix(name, "BASH_FUNC_"); imported {
			noteImported(p.Simulation, strings.TrimSuffix(function, "%%"), value)
		} else {
			process.CheckVariable(name, value)
		}
	}
}

// noteImported records an exported function, which matters only if it is called or cannot be
// imported. Whether it gets through to bash depends on the shells before it, so it is never
// followed.
func noteImported(s *process.Simulation, name, definition string) {
	importer := shell{Simulation: s, dialect: bash}
	braced := strings.HasPrefix(definition, "() {") && strings.HasSuffix(definition, "}")
	if !braced || name == "command_not_found_handle" {
		process.GiveUp("runs with the function", name, "in its environment")
	}
	stmts := importer.parse(&source{"$BASH_FUNC_" + name, name + definition})
	if _, declares := stmts[0].Cmd.(*syntax.FuncDecl); !declares || len(stmts) > 1 {
		process.GiveUp("runs with the function", name, "in its environment")
	}
	s.Functions = append(s.Functions, name)
	s.At = process.Place{}
}

// checkBashStart gives up if bash would do anything before it reads its script.
func (s *shell) checkBashStart(p *process.Process, inline bool) {
	p.CheckLocale()
	_, remote := s.inheritedValue("SSH_CLIENT")
	level, _ := s.inheritedValue("SHLVL")
	if inline && remote && (level == "" || level == "0") {
		process.GiveUp("starts a bash that may read ~/.bashrc")
	}
}
