package settings

import (
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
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
	missing     = "hookmux is not installed."
	lineEcho    = "; echo '"
	lineMissing = lineEcho + missing
	lineAdvice  = " Put its binary on PATH: unpack a release, or run make install in its source."
	linePass    = "' >&2; exit 1"
	lineBlock   = "' >&2; exit 2"
	lineQuiet   = "; exit 0"   // in place of the advice, where fallbacks stand in
	lineMark    = " # hookmux" // ends a bare call of a binary that has another name
)

// Call is how a handler starts hookmux.
type Call struct {
	Program string // Packaged, or a word that may hold the variables that Expand knows
	User    bool
	// Fallback says that other handlers stand in for a missing binary, which is then no fault.
	Fallback bool
}

// Entry returns the handler that makes a call on an event. If closed, a missing binary
// blocks the event.
func (l *Layout) Entry(call Call, e Event, closed bool) Handler {
	advice := lineAdvice
	if call.Program == Packaged {
		advice = packagedAdvice
	}
	line := l.attemptLine(call, e)
	h := l.Attempt(e, line, advice, closed)
	if call.Fallback {
		h.Command = l.both(line.Sh+lineQuiet, line.PowerShell+lineQuiet)
	}
	return h
}

// attemptLine returns a line that makes a call, and goes on only if the binary is missing.
func (l *Layout) attemptLine(call Call, e Event) Line {
	arguments := l.arguments(call, e)
	if call.Program == Packaged {
		return Line{
			l.searchLine(searchExec + arguments),
			l.searchInPowerShell(TryInPowerShell("$exe", arguments)),
		}
	}
	program := text.Quote(call.Program)
	return Line{
		lineTest + program + lineCall + program + arguments,
		TryInPowerShell(quoteForPowerShell(call.Program), arguments),
	}
}

// Attempt returns the handler for a line that becomes hookmux if it can. If not, it gives
// the advice.
func (l *Layout) Attempt(e Event, line Line, advice string, closed bool) Handler {
	end, status := linePass, "1"
	if closed {
		end, status = lineBlock, "2"
	}
	if closed && l.Refusal != "" {
		line.Sh += lineEcho + fmt.Sprintf(l.Refusal, event.Quote(missing+advice)) + "'"
	}
	h := l.Handler(e.Name, l.both(
		line.Sh+lineMissing+advice+end,
		line.PowerShell+"; [Console]::Error.WriteLine('"+missing+advice+"'); exit "+status))
	h.Timeout = e.Ceiling()
	h.Status = Name
	return h
}

// Bare returns a line that only fails if the binary is missing, and has nothing to say.
func (l *Layout) Bare(line Line) string { return l.both(line.Sh, line.PowerShell+"; exit 1") }

// BareLine returns a Bare line that makes a call.
func (l *Layout) BareLine(call Call, e Event) string {
	line := l.attemptLine(call, e)
	if call.Program != Packaged {
		line.Sh = "exec " + text.Quote(call.Program) + l.arguments(call, e)
		if paths.Program(call.Program) != Name {
			line.Sh += lineMark
		}
	}
	return l.Bare(line)
}

// arguments returns what follows the program in a call.
func (l *Layout) arguments(call Call, e Event) string {
	words := " hook" + l.Flag
	if call.User {
		words += " --user"
	}
	return words + " " + e.Name
}

// BlocksByStatus reports whether the handler's line blocks by itself when hookmux is missing.
func (h Handler) BlocksByStatus() bool { return strings.HasSuffix(h.Command, "exit 2") }

// Own returns the call, if the handler does nothing but run `hookmux hook`. It
// goes by the command alone, since the host strips keys that it does not know.
func (h Handler) Own() (call Call, ok bool) {
	if h.Type != Command || !strings.Contains(h.Command, Name) {
		return Call{}, false
	}
	var wrapped bool
	h.Command = shPart(h.Command)
	quiet := strings.HasSuffix(h.Command, lineQuiet)
	h.Command, wrapped = unwrap(h.Command)
	words := h.Words()
	if len(words) < 2 || words[1] != "hook" || (!wrapped && paths.Program(words[0]) != Name) {
		return Call{}, false
	}
	flags := strings.Join(words[2:], " ")
	return Call{Program: words[0], User: strings.Contains(flags, "--user"), Fallback: quiet}, true
}

// IsOwn reports whether the handler does nothing but run `hookmux hook`.
func (h Handler) IsOwn() bool {
	_, ok := h.Own()
	return ok
}

// Dispatches reports whether the handler runs `hookmux hook`, be it inside a
// longer line of the user's making.
func (h Handler) Dispatches() bool {
	if h.IsFallback() {
		return false
	}
	unquoted := strings.NewReplacer(`"`, "", "'", "").Replace(h.Line())
	return strings.Contains(unquoted+" ", Name+" hook ") || h.IsOwn()
}

// Serves reports whether the host, given this handler, runs the scope's rules.
func (h Handler) Serves(sc scope.Scope) bool {
	return h.Fault == "" && h.Dispatches() && h.NamesHost() &&
		strings.Contains(h.Line(), " --user") == sc.User
}

// NamesHost reports whether a line that runs hookmux tells it whose payloads it gets.
func (h Handler) NamesHost() bool {
	return h.layout == nil ||
		strings.Contains(strings.ReplaceAll(h.Line(), "--host=", "--host "), h.layout.Flag)
}

// unwrap returns the call inside a line that Entry wrote, whatever its advice, or else the line.
func unwrap(line string) (call string, wrapped bool) {
	attempt := withoutAdvice(line)
	if args, found := cutSearch(attempt); found {
		return Packaged + args, true
	}
	rest, starts := strings.CutPrefix(attempt, lineTest)
	word, call, calls := strings.Cut(rest, lineCall)
	if attempt != line && starts && calls && len(plainWords(word)) == 1 {
		return call, true
	}
	return strings.CutSuffix(line, lineMark)
}

// withoutAdvice takes from a line what it does when the binary is missing.
func withoutAdvice(line string) string {
	if attempt, quiet := strings.CutSuffix(line, lineQuiet); quiet {
		return attempt
	}
	rest, ends := strings.CutSuffix(line, linePass)
	if !ends {
		rest, ends = strings.CutSuffix(line, lineBlock)
	}
	attempt, advice, advises := strings.Cut(rest, lineMissing)
	if before, answer, _ := strings.Cut(attempt, lineEcho+"{"); strings.Count(answer, "'") == 1 {
		attempt = before
	}
	if ends && advises && !strings.Contains(advice, "'") {
		return attempt
	}
	return line
}

// Usual reports whether hookmux is registered for the event even if no rule uses it yet.
func (e Event) Usual() bool {
	return e.On != "" && !e.Costly && !e.Kind().Is(event.Costly) && !e.Kind().Is(event.Hijacks)
}

// Guards reports whether hookmux's entry for the event blocks when hookmux cannot run.
// Before the user's own dialog it does not: the user then decides.
func (e Event) Guards() bool {
	return e.Kind().Is(event.BeforeCall) && e.On != event.PermissionRequest
}
