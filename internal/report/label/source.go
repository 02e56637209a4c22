package label

import "hookmux/internal/state/trace"

// Run is one run of the hook: a line of the trace, or one that a replay has rebuilt.
type Run struct {
	*trace.Entry
	// Transcript is the file and line from which it was rebuilt. Raw then only identifies the event.
	Transcript string
}

// ID returns the id of the point that a rule makes on this run.
func (r Run) ID(rule *trace.Rule) string { return newCandidate(r, rule).id() }

// Source visits runs, each agent's in their order. It starts afresh each time that it is called.
type Source func(visit func(Run)) error

// Traced returns the runs of a trace.
func Traced(r *trace.Reader) Source {
	return func(visit func(Run)) error {
		r.Rewind()
		return r.Each(func(e *trace.Entry) error {
			visit(Run{Entry: e})
			return nil
		})
	}
}

// Replayed returns the runs that a replay has rebuilt.
func Replayed(runs []Run) Source {
	return func(visit func(Run)) error {
		for _, run := range runs {
			visit(run)
		}
		return nil
	}
}
