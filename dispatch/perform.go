package dispatch

import (
	"errors"
	"time"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/turn"
	"hookmux/nudges"
)

// performer really does what the rules say, and traces it.
type performer struct {
	*turn.Turn
	checked map[*rule.Rule]gates.Result // by checkEarly
}

// checkEarly runs the gates' checks on the original input, while the scripts that
// may rewrite it are still running.
func (p *performer) checkEarly(results []engine.Result) {
	p.checked = map[*rule.Rule]gates.Result{}
	for i := range results {
		hit := &results[i]
		if hit.Verb != rule.Check || hit.Outcome != event.Fired {
			continue
		}
		began := time.Now()
		original := *hit
		original.Rewritten = nil
		p.Guard(func() { p.checked[hit.Rule] = gates.Decide(p.Wait, &original) })
		hit.Took += time.Since(began)
	}
}

// perform carries out one rule's result.
func (p *performer) perform(result *engine.Result) (said event.Answer) {
	r := result.Rule
	entry := trace.Rule{
		ID: r.ID, Rev: r.Rev, Replaces: r.Replaces, Outcome: result.Outcome, At: result.At,
		Action: string(result.Verb), Reason: result.Text, Sentence: result.Sentence(),
		Micros: result.Took.Microseconds(),
	}
	switch {
	case r.Mode != rule.Enforce:
	case result.Outcome == event.Error:
		said = p.fault(r, result.Err, &entry)
	case result.Outcome == event.Fired:
		began := time.Now()
		p.Guard(func() { p.fire(result, &entry, &said) })
		entry.Micros += time.Since(began).Microseconds()
	}
	p.Trace(entry)
	return said
}

// fire carries out a rule's actions. A gate's decision is in said before its
// other actions run, so that no fault of theirs can cost it.
func (p *performer) fire(hit *engine.Result, entry *trace.Rule, said *event.Answer) {
	r := hit.Rule
	var faults error
	if r.Class == rule.Gate {
		verdict := p.verdict(hit)
		entry.Outcome = verdict.Outcome
		if verdict.Outcome != event.Fired {
			entry.Action = ""
			if verdict.Err != nil {
				*said = p.fault(r, verdict.Err, entry)
			}
			return
		}
		if verdict.Decision != event.None {
			entry.Action, entry.Reason = verdict.Decision.String(), verdict.Reason
		}
		*said = p.answerFor(hit, verdict)
		faults = verdict.Err
	}
	spoken, err := nudges.Speak(p.Wait, p.Scope, hit)
	*said = event.Merge(*said, p.Postpone(spoken))
	if faults = errors.Join(faults, err); faults == nil {
		return
	}
	if r.Class == rule.Nudge {
		entry.Outcome, entry.Reason = event.Error, faults.Error()
	} else {
		p.Note(faults)
	}
	p.TellOnce(r.ID+r.Rev, "hookmux: rule "+r.ID+" failed: "+faults.Error())
}

// verdict carries out a gate's main action, or what is left of it after an early check.
func (p *performer) verdict(hit *engine.Result) gates.Result {
	early, checked := p.checked[hit.Rule]
	switch {
	case !checked:
		return gates.Decide(p.Wait, hit)
	case early.Outcome == event.Passed && hit.Rewritten != nil:
		return gates.Decide(p.Wait, hit.Rewritten)
	}
	return early
}

// answerFor turns a gate's verdict into an answer. At a stop it goes to the budget instead.
func (p *performer) answerFor(hit *engine.Result, verdict gates.Result) event.Answer {
	if p.Event.Is(event.EndsTurn) {
		p.Refuse(turn.Refusing(hit, verdict.Reason))
		return event.Answer{}
	}
	reason := engine.Signed(hit.Rule.ID, verdict.Reason)
	return event.Answer{Decision: verdict.Decision, Reason: reason}
}

// fault answers for a rule that could not be judged. If that is no refusal, the user is told.
func (p *performer) fault(r *rule.Rule, err error, entry *trace.Rule) event.Answer {
	entry.Reason = engine.Unjudged(err)
	doubt := p.Situation.Doubt(r, err)
	if doubt.Decision != event.None {
		entry.Action = doubt.Decision.String()
		return doubt
	}
	subject := r.ID + r.Rev
	if r.Class == rule.Gate { // each turn that it goes unenforced is worth a word
		subject += p.Situation.Turn()
	}
	p.TellOnce(subject, "hookmux: rule "+r.ID+" "+entry.Reason)
	return doubt
}
