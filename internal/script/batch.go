package script

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

// Batch is the scripts of one event, which run side by side. It is nil if there are none.
type Batch struct {
	results []Result
	awaited bool // some were started, and will be waited for
	running sync.WaitGroup
}

// Start starts the chosen scripts, but for those that would provably be silent
// and whose proof is not due to be confirmed. It asks for a context only if it has to wait.
func Start(wait func() context.Context, choices []Choice, e *event.Event, sc scope.Scope) *Batch {
	if len(choices) == 0 {
		return nil
	}
	b := &Batch{results: make([]Result, len(choices))}
	client := Live(e)
	predictor := predict.Predictor{State: sc.Base}
	ledger := &ledger{dir: sc.State}
	for i := range choices {
		choice, result := &choices[i], &b.results[i]
		s := choice.Script
		if choice.Outcome == event.Fired {
			if why := passedOver(choice, choices, e, sc); why != "" {
				choice.Outcome, choice.At = event.Skipped, why
			}
		}
		if choice.Outcome != event.Fired {
			result.Trace = unstarted(choice)
			continue
		}
		began := time.Now()
		_, proof := client.prove(&predictor, ledger, &s.Invocation, choice.Event)
		if proof != nil && ledger.accepts(proof) {
			result.Trace = skipped(s, time.Since(began))
			continue
		}
		if s.Background {
			call := trace.Line{Session: e.Session, Event: e.Name, Tool: e.Tool, ToolUseID: e.ToolUseID}
			report := Report{State: sc.State, Home: sc.Home, Line: call}
			*result = client.detach(choice, report, proof)
			continue
		}
		ctx := wait()
		b.awaited = true
		b.running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					*result = crashed(s, e, fmt.Errorf("panic: %v", cause))
				}
			}()
			*result = client.Run(ctx, s, choice.sent)
			if choice.sent.Tool != e.Tool { // it has seen only a part of the call
				result.Answer.WithoutGrants()
			}
			if proof != nil {
				result.warn(ledger.settle(proof, &result.Trace), e, sc)
			}
		})
	}
	return b
}

// warn adds words for the user, or keeps them for an event that can carry some.
func (r *Result) warn(words string, e *event.Event, sc scope.Scope) {
	switch {
	case words == "":
	case e.Is(event.CanMessage):
		r.Answer.Message = strings.TrimPrefix(r.Answer.Message+"\n"+words, "\n")
	default:
		_ = leaveNotice(sc.State, words) // the trace has it too
	}
}

func skipped(s *rule.Script, took time.Duration) trace.Rule {
	entry := newEntry(s)
	entry.Outcome, entry.At = event.Silent, trace.Predicted
	entry.Micros = took.Microseconds()
	return entry
}

func unstarted(c *Choice) trace.Rule {
	entry := newEntry(c.Script)
	entry.Outcome, entry.At, entry.Sentence = c.Outcome, c.At, c.Sentence()
	entry.Micros = c.Took.Microseconds()
	entry.Action = string(c.Verb())
	return entry
}

// crashed stands in for a script whose answer a fault of our own has lost. Before
// a call it fails closed.
func crashed(s *rule.Script, e *event.Event, err error) Result {
	result := Result{Trace: newEntry(s)}
	result.Trace.Outcome, result.Trace.Reason = event.Error, engine.Unjudged(err)
	words := engine.Signed(s.ID, result.Trace.Reason)
	if e.Is(event.BeforeCall) {
		result.Answer = event.Answer{Decision: event.Ask, Reason: words}
		result.Trace.Action = event.Ask.String()
	} else {
		result.Answer.Message = "hookmux: " + words
	}
	return result
}

// Running reports whether there is a script to wait for.
func (b *Batch) Running() bool { return b != nil && b.awaited }

// Wait returns what became of each script, in order.
func (b *Batch) Wait() []Result {
	if b == nil {
		return nil
	}
	b.running.Wait()
	return b.results
}

// Rewritten waits for the scripts, and returns the tool's input if one replaced it.
func (b *Batch) Rewritten() (input string) {
	for _, result := range b.Wait() {
		input = cmp.Or(result.Answer.Input, input)
	}
	return input
}
