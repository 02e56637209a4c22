package dispatch

import (
	"errors"
	"slices"
	"time"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/nudges"
)

// rules judges the event, and carries out the gates and nudges while the scripts run.
func (r *run) rules() {
	results := r.call.Judge(r.set)
	scripts := r.launch(results)
	defer r.collect(scripts)
	if r.event.Is(event.CanAllow) {
		if input := scripts.input(); input != "" {
			r.call.Review(results, input)
		}
	}
	r.line.Rules = slices.Grow(r.line.Rules, len(results))
	for i := range results {
		if result := &results[i]; !scripts.started(result) {
			r.guarded(func() { r.act(result) })
		}
	}
}

func entry(r *rule.Rule, outcome trace.Outcome, at string) trace.Rule {
	line := trace.Rule{ID: r.ID, Rev: r.Rev, Replaces: r.Replaces, Outcome: outcome, At: at}
	if r.Class == rule.Script {
		line.Kind = r.Class.String()
	}
	return line
}

// act carries out one rule's result, and traces it.
func (r *run) act(result *engine.Result) {
	r.line.Rules = append(r.line.Rules, entry(result.Rule, result.Outcome, result.At))
	line := &r.line.Rules[len(r.line.Rules)-1]
	line.Action, line.Reason, line.Micros = string(result.Verb), result.Text, result.Took.Microseconds()
	switch {
	case result.Rule.Mode != rule.Enforce:
	case result.Outcome == trace.Error:
		r.fault(result.Rule, result.Err, line)
	case result.Outcome == trace.Fired:
		began := time.Now()
		r.fire(result, line)
		line.Micros += time.Since(began).Microseconds()
	}
}

func (r *run) fire(hit *engine.Result, line *trace.Rule) {
	var faults error
	if hit.Rule.Class == rule.Gate {
		verdict := gates.Decide(r.wait, hit)
		if line.Outcome = verdict.Outcome; verdict.Outcome != trace.Fired {
			if line.Action = ""; verdict.Err != nil {
				r.fault(hit.Rule, verdict.Err, line)
			}
			return
		}
		if faults = verdict.Err; verdict.Decision != event.None {
			line.Action, line.Reason = verdict.Decision.String(), verdict.Reason
		}
		r.decide(hit, verdict)
	}
	said, err := nudges.Speak(r.wait, r.scope, hit)
	r.hear(said)
	if faults = errors.Join(faults, err); faults == nil {
		return
	}
	if hit.Rule.Class == rule.Nudge {
		line.Outcome, line.Reason = trace.Error, faults.Error()
	} else {
		r.note(faults)
	}
	r.tellOnce(hit.Rule.ID+hit.Rule.Rev, "hookmux: rule "+hit.Rule.ID+" failed: "+faults.Error())
}

// decide takes a gate's verdict: at a stop to the budget, else into the answer.
func (r *run) decide(hit *engine.Result, verdict gates.Verdict) {
	if !r.event.Is(event.EndsTurn) {
		r.answers = append(r.answers, event.Answer{Decision: verdict.Decision, Reason: signed(hit.Rule.ID, verdict.Reason), Input: hit.Input})
		return
	}
	refusal := gates.Refusal{ID: hit.Rule.ID, Reason: verdict.Reason}
	if hit.Rule.Find(func(c *rule.Cond) bool { return c.Op == rule.Reply }) != nil {
		refusal.Reply = r.event.Reply
	}
	r.stop.refusals = append(r.stop.refusals, refusal)
}

// signed adds to a reason the rule that gave it.
func signed(id, reason string) string {
	if reason == "" {
		return ""
	}
	return "[" + id + "] " + reason
}

// hear takes an answer. At a stop its context is queued, or the model would answer again.
func (r *run) hear(said event.Answer) {
	if r.event.Is(event.EndsTurn) && said.Context != "" {
		r.stop.notes, said.Context = append(r.stop.notes, nudges.Note{Text: said.Context}), ""
	}
	r.answers = append(r.answers, said)
}

// fault answers for a rule that could not be judged: a gate on a tool call fails
// closed, and of any other the user is told.
func (r *run) fault(g *rule.Rule, err error, line *trace.Rule) {
	line.Reason = "could not be judged: " + err.Error()
	if g.Class != rule.Nudge && g.Verb() != rule.Allow && r.event.Is(event.BeforeCall) {
		line.Action = event.Ask.String()
		r.answers = append(r.answers, event.Answer{Decision: event.Ask, Reason: signed(g.ID, line.Reason)})
		return
	}
	subject := g.ID + g.Rev
	if g.Class == rule.Gate { // each turn that it goes unenforced is worth a word
		subject += r.call.Turn()
	}
	r.tellOnce(subject, "hookmux: rule "+g.ID+" "+line.Reason)
}
