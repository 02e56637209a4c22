package tools

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Uv models `uv run` of a script or of python, where all that it needs is installed.
func Uv(p *process.Process) int {
	if len(p.Args) == 0 || p.Args[0] != "run" {
		process.GiveUp("runs uv")
	}
	options, isScript, command := uvOptions(p.Args[1:])
	inline := ""
	switch {
	case len(command) == 0:
		process.Unmodelled("this form of uv run")
	case isScript || strings.HasSuffix(command[0], ".py"):
		path := p.Path(p.Dir, command[0])
		code, exists := p.Load(path)
		if !exists {
			process.GiveUp("cannot find", command[0])
		}
		if strings.Contains(code, "# /// script") {
			inline = path
		}
	case command[0] == "python" || command[0] == "python3":
		p.UvPython(options, "")
		return p.Exec(command)
	default:
		process.GiveUp("runs uv run", command[0])
	}
	python := p.UvPython(options, inline)
	return p.ExecFile(python, slices.Concat([]string{python}, command))
}

// uvOptions returns the options of uv run that choose the environment, each spelt
// one way, whether there is a --script, and what follows them.
func uvOptions(args []string) (options []string, isScript bool, command []string) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		name, value, joined := strings.Cut(args[0], "=")
		args = args[1:]
		switch {
		case lex.Listed(name, "--python -p --project") && (joined || len(args) > 0):
			if !joined {
				value, args = args[0], args[1:]
			}
			if name == "-p" {
				name = "--python"
			}
			options = append(options, name, value)
		case joined:
			process.Unmodelled("uv run", name)
		case name == "--":
			return options, isScript, args
		case lex.Listed(name, "--script -s"):
			isScript = true
		case lex.Listed(name, "--no-project --frozen"):
			options = append(options, name)
		case !lex.Listed(name, "--offline --quiet -q --no-sync"): // these only make it do or say less
			process.Unmodelled("uv run", name)
		}
	}
	return options, isScript, args
}
