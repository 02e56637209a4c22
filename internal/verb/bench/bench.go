// Package bench measures what hookmux saves on the user's own set-up: the hooks
// as they were against the hooks as they are, started as the host starts them.
//
// Start at NewPlan, which chooses the calls and what each side starts on them. Plan.Run then
// times the sides in turn (timing.go), and each script alone (scripts.go), in a scratch copy.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/inventory"
	"hookmux/internal/report/scratch"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Options say what to measure.
type Options struct {
	Host     host.Host
	Payloads []script.Payload // in place of the usual calls
	Events   []string         // those, beside PreToolUse, on which anything may be started
	Program  string           // the hookmux to time if none is registered
}

// Plan is the calls to time, with what each of them starts.
type Plan struct {
	sc     scope.Scope
	set    *rule.Set
	agent  host.Host     // whose hooks are timed
	copy   *scratch.Copy // where everything runs
	host   script.Client
	before []settings.Handler
	now    []settings.Handler
	calls  []*call
	notes  []string
	// leftOut holds the hooks that run, but are timed on neither side.
	leftOut []inventory.Hook
}

// call is one event, with what the host starts on it.
type call struct {
	name        string
	event       *event.Event
	before, now []settings.Handler
	started     []string // the scripts that hookmux starts in its turn; known once the call is timed
}

// NewPlan works out what to time. It starts nothing. The set may be empty.
func NewPlan(ctx context.Context, sc scope.Scope, set *rule.Set, o Options) (*Plan, error) {
	before, err := register.Before(o.Host, sc, set)
	if err != nil {
		return nil, err
	}
	p := &Plan{sc: sc, set: set, agent: o.Host}
	p.before = p.timeable(append(before, switchedOff(o.Host, set)...))
	if err := p.readNow(o.Program); err != nil {
		return nil, err
	}
	if p.copy, err = scratch.Make(ctx, sc, slices.Concat(p.before, p.now, commands(set))); err != nil {
		return nil, err
	}
	p.host = p.copy.Host(o.Host)
	p.notes = append(p.notes, p.copy.Notes()...)
	payloads := o.Payloads
	if payloads == nil {
		payloads = p.usualCalls(o.Events)
	}
	for _, payload := range payloads {
		if payload.Event, err = p.copy.Event(payload.Event); err != nil {
			p.Close()
			return nil, fmt.Errorf("%s: %w", payload.From, err)
		}
		p.add(payload, payload.Name == event.PreToolUse || slices.Contains(o.Events, payload.Name))
	}
	p.leaveOutTheRest()
	return p, os.WriteFile(p.transcript(), nil, 0o600)
}

// commands returns every command line of a set, as a hook.
func commands(set *rule.Set) (hooks []settings.Handler) {
	for _, r := range set.Rules {
		for _, action := range r.Actions {
			if exec := action.Exec; exec != nil {
				line := strings.Join(exec.Commands, "\n")
				hooks = append(hooks, settings.Handler{Command: line})
			}
		}
	}
	for _, s := range set.Scripts {
		hooks = append(hooks, settings.Handler{Command: s.Command, Direct: s.Direct, Args: s.Args})
	}
	for _, d := range set.Drains {
		hooks = append(hooks, settings.Handler{Command: d.Run})
	}
	return hooks
}

// switchedOff returns the replaced scripts that are still written down. A fresh
// clone has no other record of them.
func switchedOff(h host.Host, set *rule.Set) (handlers []settings.Handler) {
	for i := range set.Scripts {
		s := &set.Scripts[i]
		if s.Mode != rule.Enforce && set.Replaces(s.ID) {
			handlers = append(handlers, register.Script(h, s)...)
		}
	}
	return handlers
}

// Close removes the plan's temporary files.
func (p *Plan) Close() { p.copy.Close() }

func (p *Plan) transcript() string { return paths.Join(p.copy.Temp, "transcript.jsonl") }

func (p *Plan) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.notes, note) {
		p.notes = append(p.notes, note)
	}
}

// timeable keeps the commands that the host is sure to start and wait for. The
// others stay in the settings, so they cost the same on both sides.
func (p *Plan) timeable(handlers []settings.Handler) []settings.Handler {
	return slices.DeleteFunc(handlers, func(h settings.Handler) bool {
		_, foreign := rule.ParseMatcher(h.Selector())
		unsure := h.Type != "command" || h.Async || h.If != "" || h.Fault != "" || foreign != nil
		if unsure && !h.IsFallback() {
			p.leaveOut(h, "it is async, conditional, malformed or not a command")
		}
		return unsure
	})
}

// leaveOut notes a hook once, though both sides have it.
func (p *Plan) leaveOut(h settings.Handler, why string) {
	file, _, _ := strings.Cut(h.Position, ":")
	hook := inventory.New(p.sc, h, cmp.Or(file, p.sc.Show(p.sc.RuleFile(false))), why)
	if !slices.Contains(p.leftOut, hook) {
		p.leftOut = append(p.leftOut, hook)
	}
}

// leaveOutTheRest notes the hooks that no planned call starts, and those of other sources.
func (p *Plan) leaveOutTheRest() {
	for _, h := range p.before {
		starts := func(c *call) bool { return slices.ContainsFunc(c.before, same(h)) }
		if !slices.ContainsFunc(p.calls, starts) {
			p.leaveOut(h, "none of the timed calls starts it")
		}
	}
	p.leftOut = append(p.leftOut, inventory.Elsewhere(p.agent, p.sc)...)
}

// readNow finds what the host starts today. If that is no hookmux, it adds one as install would.
func (p *Plan) readNow(program string) error {
	layout := p.agent.Settings()
	call := settings.Call{Program: program, User: p.sc.User}
	for _, place := range layout.Places(p.sc) {
		f, err := layout.Read(p.sc, place)
		if err != nil {
			return err
		}
		for _, h := range p.timeable(f.Handlers()) {
			if h.Dispatches() && !h.Serves(p.sc) {
				continue
			}
			if h.Dispatches() && !h.IsOwn() { // a line of the user's own could name the real state directory
				h.Command = layout.Entry(call, h.On(), false).Command
				h.Direct = false
				h.Args = nil
			}
			p.now = append(p.now, h)
		}
	}
	if slices.ContainsFunc(p.now, settings.Handler.Dispatches) {
		return nil
	}
	if len(p.before)+p.set.Len() == 0 {
		return fmt.Errorf("no hooks in %s and no rules, so nothing to measure; `hookmux install%s` sets some up",
			p.sc.Show(layout.Place(p.sc, false).Path), layout.Flag)
	}
	p.note("hookmux is not registered yet, so NOW is with it added; "+
		"`hookmux migrate%s` takes the hooks over.", layout.Flag)
	for _, e := range layout.AllEvents() {
		if !e.Kind().Is(event.Costly | event.Hijacks) {
			p.now = append(p.now, layout.Entry(call, e, false))
		}
	}
	return nil
}

// add plans a call, unless it would start something that was not asked for.
func (p *Plan) add(payload script.Payload, asked bool) {
	e := payload.Event
	c := &call{
		name: payload.From, event: e, before: p.selected(p.before, e), now: p.selected(p.now, e),
	}
	foreign := func(h settings.Handler) bool { return !h.Dispatches() && !h.IsFallback() }
	switch {
	case len(c.before)+len(c.now) == 0:
	case asked || (c.before == nil && !slices.ContainsFunc(c.now, foreign) && !p.acts(e)):
		p.calls = append(p.calls, c)
	default:
		p.note("%s is not timed where it would run a script or a command; add --event %[1]s.", e.Name)
	}
}

// acts reports whether hookmux could start a command or write a user's file on an event.
func (p *Plan) acts(e *event.Event) bool {
	effect := func(a rule.Action) bool { return a.Exec != nil || a.Verb == rule.Log }
	starts := func(s rule.Script) bool { return script.Offer(&s, e) != nil }
	return (e.Is(event.EndsTurn) && p.set.Draining()) ||
		slices.ContainsFunc(p.set.Scripts, starts) ||
		slices.ContainsFunc(p.set.Rules, func(r rule.Rule) bool {
			return r.Routed(e) && slices.ContainsFunc(r.Actions, effect)
		})
}

// selected returns the handlers that the host starts on an event, each once.
func (p *Plan) selected(handlers []settings.Handler, e *event.Event) (started []settings.Handler) {
	for _, h := range handlers {
		if register.Starts(p.agent, h, e) && !slices.ContainsFunc(started, same(h)) {
			started = append(started, h)
		}
	}
	return started
}

func same(h settings.Handler) func(settings.Handler) bool {
	return func(o settings.Handler) bool { return h.Identity() == o.Identity() }
}

// Starts lists the hooks that Run starts, beside hookmux.
func (p *Plan) Starts() (names []string) {
	for _, s := range p.scripts() {
		names = append(names, s.Name)
	}
	return names
}

// Run times every call that many times on each side, and then each script alone.
func (p *Plan) Run(ctx context.Context, runs int) (*Report, error) {
	if len(p.calls) == 0 {
		return nil, errors.New("no hook is started on any of these calls. " + strings.Join(p.notes, " "))
	}
	report := newReport(runs)
	report.LeftOut = p.leftOut
	for _, c := range p.calls {
		row, err := p.timeCall(ctx, c, runs)
		if err != nil {
			return nil, err
		}
		report.Calls = append(report.Calls, row)
	}
	p.priceFallbacks(ctx, runs)
	scripts := p.scripts()
	for _, s := range scripts {
		p.timeScript(ctx, s, max(runs/2, 1))
		report.Scripts = append(report.Scripts, s.Cost)
	}
	var err error
	if report.Background, err = p.observers(scripts); err != nil {
		return nil, err
	}
	report.conclude(p.notes)
	return report, ctx.Err()
}
