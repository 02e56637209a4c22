// Package verify proves a replacement by equivalence: it gives the same events
// to a script and to the rules that stand in for it, and compares their verdicts.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/claude/transcript"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/register"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/script"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/verb/scratch"
)

// subject is a script with what claims to know its verdicts: the rules that
// replace it, taken together, and its own when.
type subject struct {
	script *rule.Rule
	rules  []rule.Rule // enforced, whatever their mode
	// A proof is nil if that claim is not made.
	replaced, narrowed *Proof
}

// Check is one run of verify.
type Check struct {
	sc       scope.Scope
	set      *rule.Set
	subjects []*subject
	env      []string
	copy     *scratch.Copy // where scripts run
	stops    refusedStops
	// run tells this run's sessions from all others, so that a script that keeps
	// state starts afresh and leaves that of real sessions alone.
	run string
}

// New finds what there is to verify in a set. ids, if any, name the scripts or rules to keep to.
func New(sc scope.Scope, set *rule.Set, ids []string) (*Check, error) {
	c := &Check{sc: sc, set: set, env: host.Default().Settings().Environment(sc), stops: refusedStops{}, run: "verify-" + scope.Hash(time.Now().String())}
	var known []string
	for i := range set.Rules {
		s := newSubject(set, &set.Rules[i])
		if s == nil {
			continue
		}
		names := append(ruleIDs(s.rules), s.script.ID)
		known = append(known, names...)
		if len(ids) == 0 || slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(names, id) }) {
			c.subjects = append(c.subjects, s)
		}
	}
	for _, id := range ids {
		if known != nil && !slices.Contains(known, id) {
			return nil, fmt.Errorf("%q neither replaces a script, nor is a script that is replaced or has a when; %s", id, text.Hint(id, known))
		}
	}
	return c, nil
}

func newSubject(set *rule.Set, r *rule.Rule) *subject {
	if r.Class != rule.Script {
		return nil
	}
	s := &subject{script: r}
	for _, other := range set.Rules {
		if other.Replaces == r.ID && other.Mode != rule.Off {
			other.Mode = rule.Enforce
			s.rules = append(s.rules, other)
		}
	}
	if s.rules != nil {
		s.replaced = newProof(r.ID, ruleIDs(s.rules))
	}
	if r.Mode != rule.Off && (r.When != nil || r.Unless != nil) {
		s.narrowed = newProof(r.ID, []string{})
	}
	if s.replaced == nil && s.narrowed == nil {
		return nil
	}
	return s
}

func ruleIDs(rules []rule.Rule) (ids []string) {
	for i := range rules {
		ids = append(ids, rules[i].ID)
	}
	return ids
}

// Scripts lists the ids of the scripts that Feed starts. It starts no other.
func (c *Check) Scripts() (ids []string) {
	for _, s := range c.subjects {
		ids = append(ids, s.script.ID)
	}
	return ids
}

// Sources are the events to compare on, beside the examples.
type Sources struct {
	Payloads    []script.Payload
	Transcripts *transcript.Stream // may be nil
	Warn        func([]string)
}

// Feed compares each script on the examples, then the payloads, then the transcripts.
func (c *Check) Feed(ctx context.Context, from Sources) error {
	var hooks []settings.Handler
	for _, s := range c.subjects {
		hooks = append(hooks, register.Script(host.Default(), s.script)...)
	}
	var err error
	if c.copy, err = scratch.Make(ctx, c.sc, hooks); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer c.copy.Close()
	from.Warn(c.copy.Notes())
	if err := c.feedExamples(ctx); err != nil {
		return err
	}
	sessions := map[string]*engine.Scratch{}
	for _, p := range from.Payloads {
		sessions[p.Session] = cmp.Or(sessions[p.Session], &engine.Scratch{})
		c.feed(ctx, c.trial(p.Event, p.From, c.sc.Root, sessions[p.Session]))
	}
	if from.Transcripts != nil {
		c.feedTranscripts(ctx, from.Transcripts)
	}
	return ctx.Err()
}

// trial is an event with its surroundings. Both sides get the machine as it is
// now, also for an event of the past: that is all that a script can see.
type trial struct {
	event *event.Event
	from  string
	copy  *scratch.Copy
	host  script.Host
	world engine.World
}

func (c *Check) trial(e *event.Event, from, root string, memory *engine.Scratch, env ...string) *trial {
	host := c.copy.Host(env...)
	if _, staged := scope.Below(c.copy.Temp, root); staged {
		host.Project = root
		host.Env = append(host.Env, settings.Placement(c.copy.Scope.At(root))...)
	}
	env = slices.Concat(c.env, env)
	return &trial{
		event: e, from: from,
		copy: c.copy, host: host,
		world: engine.World{Now: time.Now(), Root: root, Home: c.sc.Home, State: c.sc.Base, Memory: memory, Machine: machine{env: env}},
	}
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

// feed shows one event to every subject. As under the host, their scripts run side by side.
func (c *Check) feed(ctx context.Context, t *trial) {
	var running sync.WaitGroup
	var comparisons []func()
	for _, s := range c.subjects {
		comparisons = append(comparisons, s.prepare(ctx, t))
	}
	for _, compare := range comparisons {
		running.Go(compare)
	}
	running.Wait()
	_ = engine.Begin(t.event, &t.world).Remember() // a Scratch cannot fail
}

// prepare asks the engine, before any script can change the machine. What it
// returns runs the script and compares.
func (s *subject) prepare(ctx context.Context, t *trial) (compare func()) {
	bare := *s.script
	bare.Mode = rule.Enforce
	call := engine.Begin(t.event, &t.world)
	judged := call.Judge(&rule.Set{Rules: s.rules})
	starts := slices.ContainsFunc(call.Judge(&rule.Set{Rules: []rule.Rule{bare}}), func(r engine.Result) bool { return r.Outcome.Hit() })
	routed := bare.Routed(t.event)

	return func() {
		if !routed && len(judged) == 0 || ctx.Err() != nil {
			return
		}
		p := pair{from: t.from, event: t.event.Name, subject: describe(t.event), continued: t.event.Continued}
		if routed {
			p.script = t.run(ctx, bare)
			if ctx.Err() != nil {
				return // cut short, which is no fault of the script
			}
		}
		if s.replaced != nil {
			p.engine = judge(judged, t.event)
			s.replaced.add(p)
		}
		if s.narrowed != nil && routed {
			if p.engine = (verdict{why: "not started"}); starts {
				p.engine = p.script
			}
			s.narrowed.add(p)
		}
	}
}

// run starts a script in the scratch copy, and words its verdict as if it had run in the project.
func (t *trial) run(ctx context.Context, r rule.Rule) verdict {
	e, err := t.copy.Event(t.event)
	if err != nil {
		return verdict{fault: err.Error()}
	}
	r.Actions = []rule.Action{{Verb: rule.Launch, Exec: t.copy.Exec(*r.Actions[0].Exec)}}
	ran := t.host.Run(ctx, &r, e)
	v := verdict{Answer: ran.Answer}
	if ran.Failed() {
		v.fault = ran.Trace.Reason
	}
	for _, words := range []*string{&v.fault, &v.Input, &v.Reason, &v.HaltReason, &v.Context, &v.Message} {
		*words = t.copy.Restore(*words)
	}
	return v
}

// describe says in a few words what an event is about.
func describe(e *event.Event) string {
	return strings.TrimSpace(e.Tool + " " + cmp.Or(e.Label(), e.Prompt, text.Tail(e.Reply, longest)))
}

// Report returns what has been found so far.
func (c *Check) Report() Report {
	report := Report{V: 1, Proofs: []*Proof{}}
	for _, s := range c.subjects {
		for _, p := range []*Proof{s.replaced, s.narrowed} {
			if p != nil {
				p.conclude(func(words string) string { return text.Head(trace.Mask(words, c.sc.Home), longest) })
				report.Proofs = append(report.Proofs, p)
				report.Disagreements += len(p.Disagreements)
			}
		}
	}
	return report
}
