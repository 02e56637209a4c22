package predict

import (
	"strings"

	"hookmux/internal/script/predict/sim"
)

// xargs models the two uses in which it starts nothing that matters: with no input for
// its command, and with no command, to tidy blanks.
func (s *shell) xargs(p *sim.Process) int {
	text := p.ReadText(nil)
	if len(p.Args) == 0 {
		s.echoWords(p, text)
		return 0
	}
	command := p.Args[1:]
	if p.Args[0] == "-I" && len(command) > 0 && command[0] != "" {
		command = command[1:]
	} else if !sim.Listed(p.Args[0], "-r --no-run-if-empty -I{} -I%") {
		sim.GiveUp("runs xargs")
	}
	if !sim.GNU || len(command) == 0 || strings.HasPrefix(command[0], "-") {
		sim.Unmodelled("this form of xargs")
	}
	if strings.Trim(text, "\n") != "" {
		sim.GiveUp("runs", command[0])
	}
	return 0
}

func (s *shell) echoWords(p *sim.Process, text string) {
	const oneCall = 4 << 10 // so much fits on any command line
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(defaultIFS, r) })
	line := strings.Join(words, " ")
	if !sim.GNU || len(text) > oneCall || strings.ContainsAny(text, "'\"\\\r\v\f") || strings.HasPrefix(line, "-") {
		sim.Unmodelled("xargs on this text")
	}
	_, exported := s.getenv("PATH")
	if path := s.lookPath("echo"); !exported || path == "" || !s.inspect(path).is("echo", "coreutils") {
		sim.GiveUp("runs an echo that may not be the usual one")
	}
	p.Print(line, "\n")
}
