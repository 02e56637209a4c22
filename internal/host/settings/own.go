package settings

import (
	"path/filepath"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Name is the binary's name on PATH.
const Name = "hookmux"

// The registered line is a test, the call, and what to say if the test fails.
// The test is a shell built-in and exec replaces the shell, so nothing forks.
// Status 2 blocks, also on clients that ignore onFailure; it would loop every Stop.
const (
	lineTest    = "command -v "
	lineCall    = " >/dev/null && exec "
	lineMissing = "; echo 'hookmux is not installed."
	lineAdvice  = " Put its binary on PATH: unpack a release, or run make install in its source."
	linePass    = "' >&2; exit 1"
	lineBlock   = "' >&2; exit 2"
	lineMark    = " # hookmux" // ends a bare call of a binary that has another name
)

// Entry returns the handler that runs hookmux on an event. It is not fail-closed.
func Entry(program string, user bool, kind *event.Kind) Handler {
	word, flag := text.Quote(program), ""
	if user {
		flag = "--user "
	}
	call := word + " hook " + flag + kind.Name
	line := lineTest + word + lineCall + call + lineMissing + lineAdvice + linePass
	if kind.Name == "PreCompact" || kind.Name == "PostCompact" {
		// After /compact the model reads these lines in full, and would believe the advice.
		if line = "exec " + call; filepath.Base(program) != Name {
			line += lineMark
		}
	}
	// Elsewhere the host shows the model the status in place of the line.
	return Handler{Event: kind.Name, Type: "command", Command: line, Timeout: kind.Ceiling(), Status: Name}
}

// Closed returns an Entry that blocks the event when hookmux is missing, crashes or times out.
func (h Handler) Closed() Handler {
	h.Command, h.FailClosed = strings.TrimSuffix(h.Command, linePass)+lineBlock, true
	return h
}

// BlocksByStatus reports whether the handler's line blocks by itself when hookmux is missing.
func (h Handler) BlocksByStatus() bool { return strings.HasSuffix(h.Command, "exit 2") }

// Call is how a handler starts hookmux.
type Call struct {
	Program string // may hold ${HOME} and ${CLAUDE_PROJECT_DIR}
	User    bool
}

// Own returns the call, if the handler does nothing but run `hookmux hook`. It
// goes by the command alone, since the host strips keys that it does not know.
func (h Handler) Own() (call Call, ok bool) {
	if h.Type != "command" || !strings.Contains(h.Command, Name) {
		return Call{}, false
	}
	var wrapped bool
	h.Command, wrapped = unwrap(h.Command)
	words := h.Words()
	if len(words) < 2 || words[1] != "hook" || !wrapped && filepath.Base(words[0]) != Name {
		return Call{}, false
	}
	return Call{Program: words[0], User: strings.Contains(strings.Join(words[2:], " "), "--user")}, true
}

// IsOwn reports whether the handler does nothing but run `hookmux hook`.
func (h Handler) IsOwn() bool {
	_, ok := h.Own()
	return ok
}

// Dispatches reports whether the handler runs `hookmux hook`, be it inside a
// longer line of the user's making.
func (h Handler) Dispatches() bool {
	unquoted := strings.NewReplacer(`"`, "", "'", "").Replace(h.Line())
	return strings.Contains(unquoted+" ", Name+" hook ") || h.IsOwn()
}

// unwrap returns the call inside a line that Entry wrote, whatever its advice, or else the line.
func unwrap(line string) (call string, wrapped bool) {
	rest, starts := strings.CutPrefix(line, lineTest)
	rest, ends := strings.CutSuffix(rest, linePass)
	if !ends {
		rest, ends = strings.CutSuffix(rest, lineBlock)
	}
	word, rest, _ := strings.Cut(rest, lineCall)
	call, advice, advises := strings.Cut(rest, lineMissing)
	if starts && ends && advises && len(plainWords(word)) == 1 && !strings.Contains(advice, "'") {
		return call, true
	}
	return strings.CutSuffix(line, lineMark)
}

// Guards reports whether hookmux's entry for an event blocks when hookmux cannot run.
func Guards(kind *event.Kind) bool {
	return kind.Name == event.PreToolUse || kind.Name == event.PreSkillShellCommand
}
