package dispatch

import (
	"errors"
	"slices"
	"time"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/nudges"
)

// actor is the engine.Actor that really runs what the rules say, and traces it.
type actor struct {
	*run
	scripts *launched
	checked map[*rule.Rule]gates.Verdict // by checkEarly
}

// rules decides the event.
func (r *run) rules() {
	r.line.Rules = slices.Grow(r.line.Rules, len(r.set.Rules))
	decision := r.call.Decide(r.set, &actor{run: r})
	if decision.Answer.Action() != "" {
		r.answers = append(r.answers, decision.Answer)
	}
}

func (r *run) asks() session.Asks { return session.OpenAsks(r.scope.Base, r.event.Session) }

// Asked implements engine.Actor. With no record, any call may have been.
func (a *actor) Asked() bool { return a.asks().Has(a.event) || !a.asks().Kept() }

// recordAsk notes that an answer puts the call to the user.
func (r *run) recordAsk(answer *event.Answer) {
	if answer.Decision != event.Ask || !r.event.Is(event.CanAsk) || r.scope.Base == "" {
		return
	}
	asked := r.event
	if answer.Input != "" {
		asked = asked.WithInput(answer.Input)
	}
	if asked.Details != nil {
		r.note(r.asks().Add(asked))
	}
}

func entry(r *rule.Rule, outcome event.Outcome, at string) trace.Rule {
	line := trace.Rule{ID: r.ID, Rev: r.Rev, Replaces: r.Replaces, Outcome: outcome, At: at}
	if r.Class == rule.Script {
		line.Kind = r.Class.String()
	}
	return line
}

// Perform implements engine.Actor.
func (a *actor) Perform(result *engine.Result) (said event.Answer) {
	if a.scripts.started(result) {
		return said
	}
	line := entry(result.Rule, result.Outcome, result.At)
	line.Action, line.Reason, line.Micros = string(result.Verb), result.Text, result.Took.Microseconds()
	line.Sentence = result.Sentence()
	switch {
	case result.Rule.Mode != rule.Enforce:
	case result.Outcome == event.Error:
		said = a.fault(result.Rule, result.Err, &line)
	case result.Outcome == event.Fired:
		began := time.Now()
		a.guarded(func() { a.fire(result, &line, &said) })
		line.Micros += time.Since(began).Microseconds()
	}
	a.line.Rules = append(a.line.Rules, line)
	return said
}

// fire carries out a rule's actions. A gate's decision is in said before its
// other actions run, so that no fault of theirs can cost it.
func (a *actor) fire(hit *engine.Result, line *trace.Rule, said *event.Answer) {
	var faults error
	if hit.Rule.Class == rule.Gate {
		verdict := a.verdict(hit)
		line.Outcome = verdict.Outcome
		if verdict.Outcome != event.Fired {
			line.Action = ""
			if verdict.Err != nil {
				*said = a.fault(hit.Rule, verdict.Err, line)
			}
			return
		}
		if verdict.Decision != event.None {
			line.Action, line.Reason = verdict.Decision.String(), verdict.Reason
		}
		*said, faults = a.decide(hit, verdict), verdict.Err
	}
	spoken, err := nudges.Speak(a.wait, a.scope, hit)
	*said = event.Merge(*said, a.hear(spoken))
	faults = errors.Join(faults, err)
	if faults == nil {
		return
	}
	if hit.Rule.Class == rule.Nudge {
		line.Outcome, line.Reason = event.Error, faults.Error()
	} else {
		a.note(faults)
	}
	a.tellOnce(hit.Rule.ID+hit.Rule.Rev, "hookmux: rule "+hit.Rule.ID+" failed: "+faults.Error())
}

// decide turns a gate's verdict into an answer. At a stop it goes to the budget instead.
func (r *run) decide(hit *engine.Result, verdict gates.Verdict) event.Answer {
	if !r.event.Is(event.EndsTurn) {
		return event.Answer{Decision: verdict.Decision, Reason: engine.Signed(hit.Rule.ID, verdict.Reason)}
	}
	r.stop.refusals = append(r.stop.refusals, gates.Refusing(hit, verdict.Reason))
	return event.Answer{}
}

// hear returns what can be said now. At a stop context is queued, or the model would answer again.
func (r *run) hear(said event.Answer) event.Answer {
	if r.event.Is(event.EndsTurn) && said.Context != "" {
		r.stop.notes = append(r.stop.notes, nudges.Note{Text: said.Context})
		said.Context = ""
	}
	return said
}

// fault answers for a rule that could not be judged. If that is no refusal, the user is told.
func (r *run) fault(g *rule.Rule, err error, line *trace.Rule) event.Answer {
	line.Reason = "could not be judged: " + err.Error()
	doubt := r.call.Doubt(g, err)
	if doubt.Decision != event.None {
		line.Action = doubt.Decision.String()
		return doubt
	}
	subject := g.ID + g.Rev
	if g.Class == rule.Gate { // each turn that it goes unenforced is worth a word
		subject += r.call.Turn()
	}
	r.tellOnce(subject, "hookmux: rule "+g.ID+" "+line.Reason)
	return doubt
}
