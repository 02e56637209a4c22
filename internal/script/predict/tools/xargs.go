package tools

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Xargs models the two uses in which it starts nothing that matters: with no input for
// its command, and with no command, to tidy blanks.
func Xargs(p *process.Process) int {
	text := p.ReadText(nil)
	if len(p.Args) == 0 {
		echoWords(p, text)
		return 0
	}
	command := p.Args[1:]
	if p.Args[0] == "-I" && len(command) > 0 && command[0] != "" {
		command = command[1:]
	} else if !lex.Listed(p.Args[0], "-r --no-run-if-empty -I{} -I%") {
		process.GiveUp("runs xargs")
	}
	if !process.GNU || len(command) == 0 || strings.HasPrefix(command[0], "-") {
		process.Unmodelled("this form of xargs")
	}
	if strings.Trim(text, "\n") != "" {
		process.GiveUp("runs", command[0])
	}
	return 0
}

func echoWords(p *process.Process, text string) {
	const oneCall = 4 << 10 // so much fits on any command line
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n", r) })
	line := strings.Join(words, " ")
	special := strings.ContainsAny(text, "'\"\\\r\v\f") || strings.HasPrefix(line, "-")
	if !process.GNU || len(text) > oneCall || special {
		process.Unmodelled("xargs on this text")
	}
	_, exported := p.Getenv("PATH")
	echo := p.Fork()
	echo.Name = "echo"
	path := p.LookPath(echo.Name)
	if exported && path != "" {
		echo.Program = p.Inspect(path)
		echo.Tool()
	} else {
		process.GiveUp("runs an echo that may not be the usual one")
	}
	p.Print(line, "\n")
}
