package dispatch

import (
	"io"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/process"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// answer writes the merged answer, if there is anything to say.
func (r *run) answer(stdout io.Writer) {
	if r.Silent() {
		r.answered = true
		return
	}
	e := r.Event
	merged := e.Fit(r.Merged())
	if event.Units(merged.Context) > event.ContextCap {
		merged.Context = r.spill(merged.Context)
	}
	if merged.Decision == event.Ask && e.Is(event.CanAsk) {
		r.recordAsk(merged.Input)
	}
	merged.Message = text.Lines(merged.Message)
	r.Line.Decision = merged.Decision.String()
	if e.Name == "" {
		e = &event.Event{Kind: &event.Kind{Traits: event.CanMessage}} // no event rejects a message
	}
	if out := r.host.Encode(&merged, e); out != nil {
		process.SurviveClosedOutput() // a host that has gone must not cost the trace line
		if _, err := stdout.Write(out); err != nil {
			r.Note(err)
			return
		}
	}
	r.answered = true
}

// spill moves context that the host would cut to a short preview into a file,
// and returns as much as fits, with the file's name.
func (r *run) spill(whole string) string {
	path := r.Session.Path("context-" + scope.Hash(whole) + ".txt")
	rest := "\n[The whole text is in " + path + "]"
	if err := disk.Replace(path, []byte(whole), disk.PrivateFile); err != nil {
		r.Note(err)
		rest = "\n[The rest did not fit.]"
	}
	return text.Head(whole, event.ContextCap-len(rest)) + rest // no text has more units than bytes
}

// recordAsk notes that the call is put to the user, with its input if that was rewritten.
func (r *run) recordAsk(rewritten string) {
	asked := r.Event
	if asked.Details == nil || r.scope.Base == "" {
		return
	}
	if rewritten != "" {
		asked = asked.WithInput(rewritten)
	}
	r.Note(session.OpenAsks(r.scope.Base, r.Event.Session).Add(asked))
}
