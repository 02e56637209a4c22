package dispatch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"unsafe"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/paths"
)

// read has the host describe the payload. Where it cannot, the event is taken to
// be the one for which hookmux was registered.
func (r *run) read(stdin io.Reader) {
	client, knownHost := host.Named(r.registration.Host)
	r.host = client
	r.Event = &event.Event{Host: client.Name()}
	assume(r.Event, client, r.registration.Event)

	raw, err := r.readAll(stdin)
	e, invalid := client.Parse(raw, paths.Home())
	if r.host = host.Sender(client, e); r.host.Name() != e.Host {
		e, invalid = r.host.Parse(raw, paths.Home())
	}
	_, known := event.Lookup(e.Name)
	if !known && r.Event.Is(event.BeforeCall) && invalid == nil {
		invalid = fmt.Errorf("the payload names the unknown event %q", e.Name)
	}
	if !known && invalid != nil {
		assume(e, r.host, r.registration.Event)
	}
	r.Event = e
	r.unreadable = cmp.Or(err, invalid)
	if !knownHost {
		const format = "this hookmux does not know the host %q; update it"
		r.unreadable = fmt.Errorf(format, r.registration.Host)
	}
}

func assume(e *event.Event, h host.Host, name string) {
	e.Kind, _ = h.Table().Kind(name)
	row, _ := h.Table().Row(e.Kind)
	e.Lacks = row.Lacks
}

// readAll returns the payload, or of one that is too large a byte more than the limit.
// It does not wait for the end of a pipe that has brought a whole one.
func (w *watch) readAll(stdin io.Reader) (string, error) {
	if file, ok := stdin.(*os.File); ok {
		stdin = &interruptibleReader{file: file, watch: w}
	}
	limited := io.LimitReader(stdin, event.MaxPayload+1)
	raw, err := io.ReadAll(limited)
	for errors.Is(err, errStalled) {
		if isWhole(raw) {
			err = nil
			break
		}
		var more []byte
		more, err = io.ReadAll(limited)
		raw = append(raw, more...)
	}
	if len(raw) > event.MaxPayload {
		err = discard(stdin)
	}
	return unsafe.String(unsafe.SliceData(raw), len(raw)), err // nothing else holds raw
}

// isWhole reports whether the first JSON object in raw has ended. It does not recurse,
// so no depth of nesting can crash it.
func isWhole(raw []byte) bool {
	depth := 0
	quoted := false
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}

// discard reads to the end, so that the host can finish its write.
func discard(stdin io.Reader) error {
	for {
		if _, err := io.Copy(io.Discard, stdin); !errors.Is(err, errStalled) {
			return err
		}
	}
}

// locate finds the project and the session, and whether this start is the one to act.
func (r *run) locate() {
	e := r.Event
	r.scope = host.Client(r.host).ForEvent(r.registration.User, e.Cwd)
	if r.Line.Exit == trace.Panic {
		return
	}
	r.deadline = r.Line.Time.Add(e.Ceiling() - rule.Margin)
	if e.Agent != "" && r.host.Table().NamesParents {
		r.joinOutermost()
	}
	r.Session = session.Open(r.scope.State, e.Session)
	r.Session.Context = r.wait
	if len(e.Raw) > slowPayload || r.signaled != nil {
		r.wait()
	}
	r.yielded = r.unreadable == nil &&
		(e.Redundant || r.isTaken() || r.isCompleted() || r.twin().yields())
}

// failClosed answers for a payload that cannot be read. It holds the call back if a
// gate or a script could have applied to it.
func (r *run) failClosed() {
	e, err := r.Event, r.unreadable
	r.Line.Exit = trace.BadPayload
	if errors.Is(err, event.ErrLimit) {
		r.Line.Exit = trace.Limit
	}
	if r.set == nil {
		r.Note(err)
		return
	}
	guarded := e.Name == ""
	missed := func(t *rule.Trigger, entry trace.Rule, canRefuse bool) {
		routed := t.Mode != rule.Off && t.On&rule.For(e.Kind) != 0
		selected := e.Tool == "" || t.Matcher.Takes(e.Tool, host.Aliases(e.Tool)) || t.Matcher.Selects(e)
		inPowerShell := e.Dialect == event.PowerShell && canRefuse && t.Matcher.Exactly(event.Bash)
		if routed && (selected || (inPowerShell && entry.Kind != trace.ScriptKind)) {
			entry.ID, entry.Rev, entry.Outcome, entry.At = t.ID, t.Rev, event.Error, "payload"
			r.Trace(entry)
			guarded = guarded || (canRefuse && t.Mode == rule.Enforce)
		}
	}
	for _, g := range r.set.Rules {
		missed(&g.Trigger, trace.Rule{Replaces: g.Replaces}, g.CanRefuse())
	}
	for _, s := range r.set.Scripts {
		missed(&s.Trigger, trace.Rule{Kind: trace.ScriptKind}, true)
	}
	if guarded {
		r.Unjudged(err)
	} else {
		r.Note(err)
	}
	r.newTurn().Salvage(err)
}
