// Package outbox collects what one run of the hook has to say: the answers that
// will be merged for the host, and the line for the trace.
package outbox

import (
	"cmp"
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
)

// Box belongs to one goroutine.
type Box struct {
	Event   *event.Event
	Session *session.Session // nil until the project has been found
	Line    trace.Line

	answers []event.Answer
}

// Add takes an answer, unless it is silence.
func (b *Box) Add(answer event.Answer) {
	if answer.Action() != "" {
		b.answers = append(b.answers, answer)
	}
}

// Silent reports whether there is nothing for the host yet.
func (b *Box) Silent() bool { return len(b.answers) == 0 }

// Merged returns the answers so far, as one.
func (b *Box) Merged() event.Answer { return event.Merge(b.answers...) }

// Withdraw takes back every decision and halt, and leaves all else that was said.
func (b *Box) Withdraw() {
	rest := b.Merged()
	b.answers = nil
	b.Add(event.Answer{Input: rest.Input, Context: rest.Context, Message: rest.Message})
}

// Tell adds a message for the user.
func (b *Box) Tell(message string) { b.Add(event.Answer{Message: message}) }

// TellOnce tells the user about a subject, once a session.
func (b *Box) TellOnce(subject, message string) {
	if b.Event.Is(event.CanMessage) && b.Session.First(subject) {
		b.Tell(message)
	}
}

// Unqueued gives the user the lines that could not be kept for the model.
func (b *Box) Unqueued(err error, lines ...string) {
	b.Note(err)
	b.Tell("hookmux could not queue this for the model (" + err.Error() + "):\n" +
		strings.Join(lines, "\n"))
}

// Trace adds what a rule, a script or a drain entry did.
func (b *Box) Trace(entry trace.Rule) { b.Line.Rules = append(b.Line.Rules, entry) }

// Note puts a fault that belongs to no rule into the trace. It ignores nil.
func (b *Box) Note(err error) {
	if err != nil {
		b.Line.Error = strings.TrimPrefix(b.Line.Error+"; "+err.Error(), "; ")
	}
}

// Unjudged answers for a fault that may have cost a gate its say: a tool call
// gets ask, and anything else goes on with a word to the user.
func (b *Box) Unjudged(err error) {
	b.Note(err)
	words := "hookmux could not judge this " + cmp.Or(b.Event.Name, "event") + ": " + err.Error()
	if b.Event.Is(event.BeforeCall) {
		b.Add(event.Answer{Decision: event.Ask, Reason: words})
	}
	if !b.Event.Is(event.CanAsk) {
		b.Tell(words)
	}
}

// Guard runs a step. A panic, which the host would take for a block, becomes a fault.
func (b *Box) Guard(step func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.Line.Exit = trace.Panic
			b.Unjudged(fmt.Errorf("panic: %v", cause))
		}
	}()
	step()
}
