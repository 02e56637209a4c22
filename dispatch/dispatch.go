// Package dispatch handles one event: it routes it to the rules, carries out
// what they decide, merges that into one answer, and writes the trace line.
package dispatch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unsafe"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/nudges"
)

// run is one call of the hook.
type run struct {
	watch
	host    host.Host
	plugin  bool // the plugin's registration started it
	scope   scope.Scope
	event   *event.Event
	session *session.Session
	set     *rule.Set
	call    *engine.Situation

	answers []event.Answer // to be merged
	written bool           // the answer has been written, or there is none
	yielded bool           // another call acts on the event
	stop    stop
	line    trace.Line
}

// Hook is HookFor under Claude Code.
func Hook(stdin io.Reader, stdout io.Writer, user bool, eventName string) {
	HookFor(host.Default().Name(), stdin, stdout, user, eventName)
}

// HookFor reads a host's payload and writes at most one JSON object. Whatever
// happens, it returns, and it leaves a trace line if one can be written. The
// event's name is used only when the payload cannot be read.
func HookFor(hostName string, stdin io.Reader, stdout io.Writer, user bool, eventName string) {
	new(run).hook(hostName, stdin, stdout, user, eventName)
}

func (r *run) hook(hostName string, stdin io.Reader, stdout io.Writer, user bool, eventName string) {
	client, knownHost := host.Named(hostName)
	r.host, r.line = client, trace.Line{V: trace.Version, Time: time.Now(), Exit: trace.OK}
	r.event = &event.Event{Host: client.Name()}
	r.assume(eventName)
	var unreadable error
	r.guarded(func() { unreadable = r.read(stdin, eventName) })
	if !knownHost {
		unreadable = fmt.Errorf("this hookmux does not know the host %q; update it", hostName)
	}
	r.guarded(func() { r.handle(user, unreadable) })
	if r.yielded {
		return
	}
	r.guarded(r.reportLosses)
	r.guarded(func() { r.answer(stdout) })
	r.guarded(r.settle)
	r.guarded(r.record)
}

// guarded turns a panic, which the host would take for a block, into a fault.
func (r *run) guarded(step func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.line.Exit = trace.Panic
			r.unjudged(fmt.Errorf("panic: %v", cause))
		}
	}()
	step()
}

// assume takes the event to be the one for which hookmux was registered.
func (r *run) assume(eventName string) {
	r.event.Kind, _ = r.host.Table().Kind(eventName)
	row, _ := r.host.Table().Row(r.event.Kind)
	r.event.Lacks = row.Lacks
}

func (r *run) read(stdin io.Reader, eventName string) error {
	if file, ok := stdin.(*os.File); ok {
		stdin = interruptibleReader{file, &r.watch}
	}
	raw, err := io.ReadAll(io.LimitReader(stdin, event.MaxPayload+1))
	if len(raw) > event.MaxPayload {
		_, err = io.Copy(io.Discard, stdin)
	}
	text := unsafe.String(unsafe.SliceData(raw), len(raw)) // nothing else holds raw
	e, invalid := r.host.Parse(text, os.Getenv("HOME"))
	if sender := host.Sender(r.host, e); sender.Name() != e.Host {
		r.host = sender
		e, invalid = sender.Parse(text, os.Getenv("HOME"))
	}
	_, known := event.Lookup(e.Name)
	if !known && r.event.Is(event.BeforeCall) && invalid == nil {
		invalid = fmt.Errorf("the payload names the unknown event %q", e.Name)
	}
	r.event = e
	if !known && invalid != nil {
		r.assume(eventName)
	}
	return cmp.Or(err, invalid)
}

func (r *run) handle(user bool, unreadable error) {
	e := r.event
	r.scope = host.Client(r.host).ForEvent(user, e.Cwd)
	if r.line.Exit == trace.Panic {
		return
	}
	r.deadline = r.line.Time.Add(e.Ceiling() - rule.Margin)
	r.session = session.Open(r.scope.State, e.Session)
	r.session.Context = r.wait
	if len(e.Raw) > slowPayload || r.signaled != nil {
		r.wait()
	}
	r.yielded = unreadable == nil && r.yields()
	if r.yielded {
		return
	}

	loaded := config.Load(r.scope, e.Kind)
	r.adopt(loaded)
	r.tellHidden()
	_, known := event.Lookup(e.Name)
	switch {
	case unreadable != nil:
		r.badPayload(unreadable)
		r.queueUnreadable(unreadable)
	case !known:
		r.line.Exit = trace.UnknownEvent
	case r.set != nil && !r.isEcho():
		r.begin()
		r.route()
	}
}

func (r *run) begin() {
	r.call = engine.Begin(r.event, &engine.World{
		Now: r.line.Time, Root: r.scope.Root, Home: r.scope.Home, State: r.scope.Base,
		Memory: r.session, Machine: engine.Live{Context: r.wait},
	})
}

// route does the work of a readable event under a rule set.
func (r *run) route() {
	e := r.event
	if e.Is(event.EndsTurn) {
		r.guarded(r.drain) // first, so that a green run is evidence for the rules
	}
	if e.Is(event.HasOutput) {
		r.guarded(r.queueEdits) // first, since a slow rule may get the hook killed
	}
	r.guarded(r.rules)
	if e.Agent == "" && (e.Is(event.HasTool) || e.Is(event.HasReply)) && e.Name != event.SubagentStop {
		r.note(nudges.Reached(r.session, e.PromptID))
	}
	switch {
	case e.Is(event.EndsTurn):
		r.endTurn()
	case e.Name == event.PreToolUse:
		r.expectEdits()
		r.holdContext()
	case e.Is(event.HasOutput):
		r.releaseContext()
	case e.Name == event.UserPromptSubmit && e.Agent == "":
		r.beginTurn()
		r.deliver()
	case e.Name == event.SessionStart || e.Name == event.SessionEnd:
		r.housekeep()
	}
}

// badPayload fails closed if a gate or a script could have applied to the call.
func (r *run) badPayload(err error) {
	r.line.Exit = trace.BadPayload
	if errors.Is(err, event.ErrLimit) {
		r.line.Exit = trace.Limit
	}
	if r.set == nil {
		r.note(err)
		return
	}
	e := r.event
	guarded := e.Name == ""
	for i := range r.set.Rules {
		g := &r.set.Rules[i]
		routed := g.Mode != rule.Off && g.On&rule.For(e.Kind) != 0
		if !routed || (e.Tool != "" && !g.Matcher.Match(e.Tool) && !g.Matcher.Selects(e)) {
			continue
		}
		r.line.Rules = append(r.line.Rules, entry(g, event.Error, "payload"))
		canRefuse := g.Mode == rule.Enforce && g.Class != rule.Nudge && g.Verb() != rule.Allow
		guarded = guarded || canRefuse
	}
	if guarded {
		r.unjudged(err)
	} else {
		r.note(err)
	}
}

// unjudged answers for a fault that may have cost a gate its say: a tool call
// gets ask, and anything else goes on with a word to the user.
func (r *run) unjudged(err error) {
	r.note(err)
	words := "hookmux could not judge this " + cmp.Or(r.event.Name, "event") + ": " + err.Error()
	if r.event.Is(event.BeforeCall) {
		r.answers = append(r.answers, event.Answer{Decision: event.Ask, Reason: words})
	}
	if !r.event.Is(event.CanAsk) {
		r.tell(words)
	}
}

// note puts a fault that belongs to no rule into the trace.
func (r *run) note(err error) {
	if err != nil {
		r.line.Error = strings.TrimPrefix(r.line.Error+"; "+err.Error(), "; ")
	}
}

func (r *run) tell(message string) { r.answers = append(r.answers, event.Answer{Message: message}) }

// tellOnce tells the user about a subject, once a session.
func (r *run) tellOnce(subject, message string) {
	if r.event.Is(event.CanMessage) && r.session.First(subject) {
		r.tell(message)
	}
}
