package replay

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
	"hookmux/internal/report/label"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/trace"
)

// Runs replays a stream, and returns what the trace would have held, for labelling.
func Runs(plan *Plan, stream *past.Stream, options Options) (runs []label.Run) {
	r := newReplayer(plan, stream.Format, options)
	stream.Each(func(moments iter.Seq[*past.Moment]) {
		var own []label.Run
		r.judge(moments, func(m *past.Moment, call *engine.Situation, results []engine.Result) {
			own = append(own, r.rebuild(m, call, results))
		})
		r.adding.Lock()
		defer r.adding.Unlock()
		runs = append(runs, own...)
	})
	return runs
}

// rebuild returns the run of the hook at a moment. call is nil if no rule is routed to it.
func (r *replayer) rebuild(m *past.Moment, call *engine.Situation, results []engine.Result) label.Run {
	var e *event.Event
	if call != nil {
		e = call.Event
	} else {
		e = r.format.Outline(&m.Sketch, r.Scope.Root, r.Scope.Home)
	}
	line := trace.Line{
		Time: m.Time, Session: m.Session, Agent: m.Agent,
		Event: m.Event, Tool: m.Tool, ToolUseID: m.ToolUseID,
		Subject: cmp.Or(e.Label(), e.Prompt, e.Reply),
	}
	identity := fmt.Append(nil, m.Time.UnixMilli(), m.Line,
		" ", m.Session, m.Agent, m.Event, m.ToolUseID)
	for _, result := range results {
		line.Rules = append(line.Rules, traced(&result))
	}
	line.Shorten(r.Scope.Home)

	// A moment's strings would keep a block of its file in memory.
	for _, s := range []*string{&line.Session, &line.Agent, &line.Tool, &line.ToolUseID, &line.Subject} {
		*s = strings.Clone(*s)
	}
	place := past.Place{File: r.Scope.Show(m.File), Line: m.Line}
	return label.Run{Entry: &trace.Entry{Line: line, Raw: identity}, Transcript: place.String()}
}

func traced(result *engine.Result) trace.Rule {
	outcome, at := landing(result)
	line := trace.Rule{ID: result.Trigger.ID, Rev: result.Trigger.Rev, Outcome: outcome, At: at}
	if outcome.Hit() {
		line.Action = string(result.Verb)
		line.Reason = result.Text
		line.Sentence = strings.Clone(result.Sentence())
	}
	return line
}
