package tools

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/paths"
)

// Env models `env NAME=VALUE... PROGRAM ARGS`.
func Env(p *process.Process) int {
	argv := p.Args
	for ; len(argv) > 0; argv = argv[1:] {
		name, value, assigns := strings.Cut(argv[0], "=")
		if !assigns {
			break
		}
		if name == "" || lex.Word(name) != name || name == "PWD" {
			process.Unmodelled("this form of env")
		}
		process.CheckVariable(name, value)
		p.Spend(32 * len(p.Environ()))
		p.Environment = slices.Concat(p.Environ(), argv[:1])
	}
	return launch(p, argv)
}

// Timeout models `timeout SECONDS PROGRAM ARGS`. No modelled program takes a second.
func Timeout(p *process.Process) int {
	if len(p.Args) < 2 || process.RequireInteger(strings.TrimSuffix(p.Args[0], "s")) <= 0 {
		process.GiveUp("runs", p.Name)
	}
	return launch(p, p.Args[1:])
}

// launch runs the program that env or timeout is given.
func launch(p *process.Process, argv []string) int {
	if len(argv) == 0 || strings.HasPrefix(argv[0], "-") {
		process.Unmodelled("this form of", p.Name)
	}
	if _, exported := p.Getenv("PATH"); !exported {
		process.GiveUp("looks for", argv[0], "without a PATH")
	}
	return p.Exec(argv)
}

// Which models the system's which, which on Debian is a script.
func Which(p *process.Process) int {
	if paths.Dir(p.Program.Found) != "/usr/bin" {
		if p.Program.Native {
			process.GiveUp("runs", p.Name)
		}
		return p.ExecScript()
	}
	if len(p.Args) != 1 || lex.Word(p.Args[0]) == "" || strings.Contains(p.Args[0], "/") {
		process.Unmodelled("this form of which")
	}
	if p.LookPath(p.Args[0]) == "" {
		p.Complain("cannot find", p.Args[0])
		return 1
	}
	p.PrintUnknown()
	return 0
}
