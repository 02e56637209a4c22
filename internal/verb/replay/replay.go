// Package replay runs past sessions through the engine, and counts what each
// rule would have done. It runs no action and touches no state. It starts scripts only
// if asked to, and then in a scratch copy (scripts.go).
package replay

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/rules/engine"
	"hookmux/internal/script"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Options say what to count.
type Options struct {
	Scope scope.Scope
	// Since is when counting begins. Earlier events are judged too, so that
	// history, once and count stand as they would have.
	Since   time.Time
	Samples int      // hits to keep for each rule
	Scripts *Scripts // nil if only their conditions are judged
}

// Run replays a stream.
func Run(plan *Plan, stream *past.Stream, options Options) *Report {
	r := newReplayer(plan, stream.Format, options)
	stream.Each(r.countSession)
	return r.report(stream.Summary)
}

type replayer struct {
	*Plan
	Options
	format past.Format
	roots  []string

	adding sync.Mutex
	total  *tally
}

func newReplayer(plan *Plan, format past.Format, options Options) *replayer {
	r := &replayer{Plan: plan, Options: options, format: format, total: newTally(plan)}
	if sc := options.Scope; !sc.User && sc.Root != sc.Home {
		r.roots = past.Roots(sc.Root)
	}
	return r
}

func (r *replayer) countSession(moments iter.Seq[*past.Moment]) {
	own := newTally(r.Plan)
	r.judge(moments, func(m *past.Moment, call *engine.Situation, results []engine.Result) {
		own.events[m.Event]++
		for _, result := range results {
			i := r.index[result.Trigger.ID]
			r.count(&own.rules[i], &r.subjects[i], point{m, call, result})
		}
	})
	r.adding.Lock()
	defer r.adding.Unlock()
	r.total.add(own, r.Samples)
}

// visitor gets a moment that counts, with the results of the plan's subjects. call is nil if
// no rule is routed to it.
type visitor func(m *past.Moment, call *engine.Situation, results []engine.Result)

// judge takes one session through the engine.
func (r *replayer) judge(moments iter.Seq[*past.Moment], visit visitor) {
	unreported := func(result engine.Result) bool {
		_, reported := r.index[result.Trigger.ID]
		return !reported
	}
	var scripts *scriptSession
	if r.Scripts != nil {
		scripts = r.Scripts.begin()
		defer scripts.end()
	}
	var world *engine.World
	for m := range moments {
		if world == nil {
			world = r.world(m.Start)
		}
		var call *engine.Situation
		var results []engine.Result
		if to := r.routes[m.Event]; to != nil {
			world.Now = m.Time.Local() // an exemption ends with the user's day
			call = engine.Begin(r.event(to, m, world), world)
			if !m.Repeat {
				results = slices.DeleteFunc(to.judge(call), unreported)
			}
		}
		if scripts != nil {
			scripts.reach(m)
		}
		if !m.Repeat && !m.Time.Before(r.Since) {
			if scripts != nil {
				scripts.carryOut(m, r.scripts, results)
			}
			visit(m, call, results)
		}
		if call != nil {
			_ = call.Remember() // a Scratch cannot fail
		}
	}
}

func (r *replayer) event(to *route, m *past.Moment, world *engine.World) *event.Event {
	if to.verbatim {
		return r.format.Rebuild(&m.Sketch, world.Root, world.Home)
	}
	return r.format.Outline(&m.Sketch, world.Root, world.Home)
}

// world returns the world of a session that began in start. One from another
// project is judged as if the rules had been that project's.
func (r *replayer) world(start string) *engine.World {
	w := &engine.World{
		Root: r.Scope.Root, Home: r.Scope.Home, State: r.Scope.Base,
		Memory: &engine.Scratch{},
		Hosts:  host.Catalog{},
	}
	if root := past.Within(r.roots, start); root != "" {
		w.Root = root
	} else if paths.IsAbs(start) {
		w.Root = paths.Clean(start)
		if !paths.Inside(w.Home, w.Root) {
			w.Home = homeOf(w.Root, w.Home)
		}
	}
	return w
}

// homeOf returns the home directory that a path from another machine lies in.
func homeOf(path, otherwise string) string {
	for _, homes := range [...]string{"/home/", "/Users/"} {
		if rest, ok := strings.CutPrefix(path, homes); ok {
			user, _, _ := strings.Cut(rest, "/")
			return homes + user
		}
	}
	return otherwise
}

// judge returns the results of the rules and then, with no Rule, those of the scripts' conditions.
func (r *route) judge(call *engine.Situation) []engine.Result {
	results := call.Judge(&r.set)
	for _, choice := range script.Judge(r.set.Scripts, call) {
		results = append(results, engine.Result{Match: choice.Match, Verb: choice.Verb()})
	}
	return results
}
