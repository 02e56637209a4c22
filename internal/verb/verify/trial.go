package verify

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/agreement"
	"hookmux/internal/report/scratch"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// trial is an event with its surroundings. Both sides get the machine as it is
// now, also for an event of the past: that is all that a script can see. The
// rules only read it, and the script gets the scratch copy.
type trial struct {
	event *event.Event
	from  string
	copy  *scratch.Copy
	host  script.Client
	world engine.World
}

func (c *Check) trial(e *event.Event, from, root string, memory *engine.Scratch, env ...string) *trial {
	sender := host.Of(e)
	t := &trial{event: e, from: from, copy: c.copy, host: c.copy.Host(sender, env...)}
	if paths.Inside(c.copy.Temp, root) {
		t.host.Project = root
		t.host.Env = append(t.host.Env, settings.Placement(c.copy.Scope.At(root))...)
	}
	t.world = engine.World{
		Now: time.Now(), Root: root, Home: c.sc.Home, State: c.sc.Base,
		Memory: memory, Machine: machine{env: slices.Concat(c.env[sender], env)},
		Hosts: host.Catalog{},
	}
	return t
}

// machine is the real one, with the environment that the script gets.
type machine struct {
	engine.Live
	env []string
}

func (m machine) Env(name string) string {
	for _, setting := range slices.Backward(m.env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return m.Live.Env(name)
}

// feed shows one event to every subject that its host runs. As there, the scripts run side by side.
func (c *Check) feed(ctx context.Context, t *trial) {
	var running sync.WaitGroup
	comparisons := map[*subject]*comparison{}
	for _, s := range c.subjects {
		if s.script.RunsUnder(t.event.Host) {
			comparisons[s] = s.prepare(t)
		} else {
			s.leaveOut("the event is of a host that does not run the script")
		}
	}
	for s, x := range comparisons {
		running.Go(func() { s.record(x.run(ctx)) })
	}
	running.Wait()
	_ = engine.Begin(t.event, &t.world).Remember() // a Scratch cannot fail
}

// comparison is what a script, its rules and its when make of one event.
type comparison struct {
	*trial
	bare      rule.Script // the script, switched on
	routed    bool        // to the script
	starts    bool        // its when holds
	judged    bool        // one of the rules is routed
	claimed   bool        // see subject.claimed
	predicted bool        // the hook would have skipped the script
	started   string      // or else why not
	agreement.Pair
}

// prepare asks the engine, before any script can change the machine.
func (s *subject) prepare(t *trial) *comparison {
	x := &comparison{trial: t, bare: *s.script, claimed: s.claimed()}
	x.bare.Mode = rule.Enforce
	x.routed = script.Offer(&x.bare, t.event) != nil
	x.Pair = agreement.Pair{From: t.from, Event: t.event.Name, Subject: describe(t.event), Continued: t.event.Continued}

	call := engine.Begin(t.event, &t.world)
	decision := call.Decide(&rule.Set{Rules: s.rules})
	x.Engine, x.judged = agreement.Decided(decision, t.event), len(decision.Results) > 0
	for _, choice := range script.Judge([]rule.Script{x.bare}, call) {
		x.starts = choice.Outcome.Hit()
	}
	return x
}

// run adds the script's verdict. It returns nil if the event concerns neither
// side, or if the run was cut short, which is no fault of the script.
func (x *comparison) run(ctx context.Context) *comparison {
	if x.routed && ctx.Err() == nil {
		x.Script = x.start(ctx)
	}
	if ctx.Err() != nil || !x.routed && !x.judged {
		return nil
	}
	return x
}

// start runs the script in the scratch copy, and words its verdict as if it had run in the project.
func (x *comparison) start(ctx context.Context) agreement.Reaction {
	e, err := x.copy.Event(x.event)
	if err != nil {
		return agreement.Reaction{Fault: err.Error()}
	}
	moved := x.bare
	moved.Invocation = x.copy.Invocation(x.bare.Invocation)
	x.predict(&moved, e)
	if !x.predicted && !x.claimed {
		return agreement.Reaction{}
	}
	ran := x.host.Run(ctx, &moved, e)
	v := agreement.Reaction{Answer: ran.Answer}
	if ran.Failed() {
		v.Fault = ran.Trace.Reason
	}
	for _, words := range []*string{&v.Fault, &v.Input, &v.Reason, &v.HaltReason, &v.Context, &v.Message} {
		*words = x.copy.Restore(*words)
	}
	return v
}

// pairFor returns the two verdicts that bear on one of a subject's claims.
func (s *subject) pairFor(claim *Proof, x *comparison) (p agreement.Pair, bears bool) {
	p = x.Pair
	switch {
	case claim == s.replaced:
		return p, true
	case x.starts:
		p.Engine = p.Script
	default:
		p.Engine = agreement.Reaction{Why: "not started"}
	}
	return p, x.routed
}

// record adds a comparison, if there is one, to the evidence.
func (s *subject) record(x *comparison) {
	if x == nil {
		return
	}
	s.note(x)
	for _, claim := range s.proofs() {
		if p, bears := s.pairFor(claim, x); bears {
			claim.add(p)
		}
	}
}

// note keeps what a comparison shows of the script alone.
func (s *subject) note(x *comparison) {
	s.skips.add(x)
	if words := x.Script.Words(); x.Script.Refuses() && !slices.Contains(s.heard, words) {
		s.heard = append(s.heard, words)
	}
}

// describe says in a few words what an event is about.
func describe(e *event.Event) string {
	return strings.TrimSpace(e.Tool + " " + cmp.Or(e.Label(), e.Prompt, text.Tail(e.Reply, longest)))
}

// leaveOut counts an event that cannot be shown to the script.
func (s *subject) leaveOut(reason string) {
	if s.claimed() {
		cmp.Or(s.replaced, s.narrowed).LeftOut[reason]++
	}
}
