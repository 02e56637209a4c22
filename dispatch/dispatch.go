// Package dispatch handles one event: it routes it to the rules and the scripts,
// carries out what they decide, merges that into one answer, and writes the trace line.
//
// Start at Hook, which is the six steps of docs/architecture.md.
package dispatch

import (
	"io"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/outbox"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn"
)

// Registration is what the host's settings tell the hook on its command line.
type Registration struct {
	Host   string
	Event  string // used only when the payload cannot be read
	User   bool   // the user's rules count, not the project's
	Plugin bool
}

// run is one start of the hook.
type run struct {
	outbox.Box
	watch
	registration Registration

	host       host.Host
	unreadable error // why the payload cannot be judged
	scope      scope.Scope
	yielded    bool       // another start of the hook acts on the event
	set        *rule.Set  // nil if there is no rule file
	turn       *turn.Turn // nil until the event is judged
	answered   bool       // the answer has been written, or there is none
}

// Hook reads a host's payload and writes at most one JSON object. Whatever
// happens, it returns, and it leaves a trace line if one can be written.
func Hook(stdin io.Reader, stdout io.Writer, registration Registration) {
	handle(stdin, stdout, registration)
}

func handle(stdin io.Reader, stdout io.Writer, registration Registration) *run {
	r := &run{registration: registration}
	r.Line = trace.Line{V: trace.Version, Time: time.Now(), Exit: trace.OK}

	r.Guard(func() { r.read(stdin) })
	r.Guard(r.locate)
	if r.yielded {
		return r
	}
	if r.Line.Exit != trace.Panic {
		r.Guard(r.load)
	}
	if r.Line.Exit != trace.Panic {
		r.Guard(r.judge)
	}
	r.Guard(func() { r.answer(stdout) })
	r.Guard(r.settle)
	r.Guard(r.record)
	return r
}

// judge puts the event to the drain, the rules and the scripts.
func (r *run) judge() {
	_, known := event.Lookup(r.Event.Name)
	switch {
	case r.unreadable != nil:
		r.failClosed()
	case !known:
		r.Line.Exit = trace.UnknownEvent
	case r.keepForUser():
	case r.set != nil && !turn.IsEcho(r.Event):
		var atStop event.Answer
		r.Guard(func() { atStop = r.judgeCompletion() }) // before this run holds the session's lock
		r.Guard(r.awaitReply)
		if r.turn == nil { // else the line has been analysed already
			r.turn = r.newTurn()
		}
		r.Guard(r.turn.BeforeRules)
		r.Guard(r.decide)
		r.Guard(r.wayPast)
		r.Add(atStop) // the budget is the way past that
		r.Guard(r.turn.AfterRules)
		r.Guard(r.carryContext)
		r.Guard(r.housekeep)
		r.reportLosses()
	}
}

// awaitReply gets the reply that a stop came without, if there is a rule or a script to read it.
func (r *run) awaitReply() {
	if !r.Event.Is(event.HasReply) {
		return
	}
	for trigger := range r.set.Triggers() {
		if !trigger.Routed(r.Event) {
			continue
		}
		if err := host.AwaitReply(r.wait, r.Event); err != nil {
			r.Note(err)
			r.Tell("hookmux could not read the agent's reply, so no rule has judged it: " + err.Error())
		}
		return
	}
}

func (r *run) newTurn() *turn.Turn {
	situation := engine.Begin(r.Event, &engine.World{
		Now: r.Line.Time, Root: r.scope.Root, Home: r.scope.Home, State: r.scope.Base,
		Memory: r.Session, Machine: engine.Live{Context: r.wait}, Hosts: host.Catalog{},
	})
	return &turn.Turn{Box: &r.Box, Scope: r.scope, Set: r.set, Situation: situation, Wait: r.wait}
}
