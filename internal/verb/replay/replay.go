// Package replay runs past sessions through the engine, and counts what each
// rule would have done. It runs no action and touches no state.
package replay

import (
	"iter"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/claude/transcript"
	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/scope"
)

// Options say what to count.
type Options struct {
	Scope scope.Scope
	// Since is when counting begins. Earlier events are judged too, so that
	// history, once and count stand as they would have.
	Since   time.Time
	Samples int // hits to keep for each rule
}

// Run replays a stream.
func Run(plan *Plan, stream *transcript.Stream, options Options) *Report {
	r := &run{Plan: plan, Options: options, total: newTally(plan)}
	if sc := options.Scope; !sc.User && sc.Root != sc.Home {
		r.roots = transcript.Roots(sc.Root)
	}
	stream.Each(r.session)
	return r.report(stream.Summary)
}

type run struct {
	*Plan
	Options
	roots []string

	adding sync.Mutex
	total  *tally
}

func (r *run) session(moments iter.Seq[*transcript.Moment]) {
	own := newTally(r.Plan)
	var world *engine.World
	for m := range moments {
		if world == nil {
			world = r.world(m.Start)
		}
		counted := !m.Repeat && !m.Time.Before(r.Since)
		if counted {
			own.events[m.Event]++
		}
		to := r.routes[m.Event]
		if to == nil {
			continue
		}
		world.Now = m.Time.Local() // an exemption ends with the user's day
		call := engine.Begin(to.event(m, world), world)
		if !m.Repeat {
			for _, result := range call.Judge(&to.set) {
				if i, reported := r.index[result.Rule.ID]; reported && counted {
					r.count(&own.rules[i], &r.subjects[i], point{m, call, result})
				}
			}
		}
		_ = call.Remember() // a Scratch cannot fail
	}
	r.adding.Lock()
	defer r.adding.Unlock()
	r.total.add(own, r.Samples)
}

func (r *route) event(m *transcript.Moment, world *engine.World) *event.Event {
	if r.verbatim {
		return claude.Rebuild(&m.Sketch, world.Root, world.Home)
	}
	return claude.Outline(&m.Sketch, world.Root, world.Home)
}

// world returns the world of a session that began in start. One from another
// project is judged as if the rules had been that project's.
func (r *run) world(start string) *engine.World {
	w := &engine.World{Root: r.Scope.Root, Home: r.Scope.Home, State: r.Scope.Base, Memory: &engine.Scratch{}}
	if root := transcript.Within(r.roots, start); root != "" {
		w.Root = root
	} else if filepath.IsAbs(start) {
		w.Root = filepath.Clean(start)
		if _, ours := scope.Below(w.Home, w.Root); !ours {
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
