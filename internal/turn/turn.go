// Package turn owns the end of a turn, and what leads up to it.
//
// While the agent works, its edits are queued (edits.go). When it stops, the drain
// tests them (red.go, and package drain). Whatever refuses the stop, be it a gate
// or a red run, goes to one budget (budget.go), which blocks the stop or lets it
// go (stop.go). What is left to say waits in package feedback for the next prompt.
//
// Start at BeforeRules and AfterRules, which the hook calls on every event.
package turn

import (
	"context"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/outbox"
	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/drain"
	"hookmux/internal/turn/feedback"
)

// Turn is one event's part in a turn.
type Turn struct {
	*outbox.Box
	Scope     scope.Scope
	Set       *rule.Set
	Situation *engine.Situation
	Wait      func() context.Context // for waiting on a child or a lock

	refusals []Refusal
	failing  []refusal.Failing // the red runs among them
	notes    []feedback.Note   // for the next prompt
	dequeue  func() error      // takes the tested edits out of the queue; nil if none were tested
}

// BeforeRules does what must not wait for the rules.
func (t *Turn) BeforeRules() {
	switch {
	case !t.Set.Draining():
	case t.Event.Is(event.EndsTurn) && !t.Event.Compacting:
		t.drain() // a green run is evidence for the rules
	case t.Event.Is(event.HasOutput):
		t.queueEdits() // a slow rule may get the hook killed
	}
}

// AfterRules does what depends on the rules' answer.
func (t *Turn) AfterRules() {
	e := t.Event
	modelHasRun := e.Is(event.HasTool|event.HasReply) && e.Name != event.SubagentStop
	if modelHasRun && e.Agent == "" {
		t.Note(feedback.Reached(t.Session, e.PromptID))
	}
	switch {
	case e.Is(event.EndsTurn):
		t.end()
	case e.Name == event.PreToolUse:
		t.expectEdits()
	case e.Name == event.UserPromptSubmit && e.Agent == "":
		t.begin()
	case e.Name == event.SessionStart || e.Name == event.SessionEnd:
		t.carryEdits()
	}
}

// begin starts a turn, with the feedback that the last one left.
func (t *Turn) begin() {
	if t.Set.Draining() {
		t.prepare()
		drain.Begin(t.Session, t.Event)
	}
	said := t.Merged()
	if said.Decision == event.Deny || said.Halt {
		return
	}
	room := event.ContextCap
	if said.Context != "" {
		room -= event.Units(said.Context) + 1
	}
	t.deliver(room)
}
