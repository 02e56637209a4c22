package dispatch

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/script/predict"
	"hookmux/internal/state/trace"
)

// launched is the scripts of one event. It is nil if there are none.
type launched struct {
	client    script.Host
	predictor predict.Predictor
	awaited   bool // some were started, and will be waited for
	running   sync.WaitGroup
	jobs      []*job
}

type job struct {
	rule   *rule.Rule
	result script.Result
	err    error
}

// Start implements engine.Actor. The scripts run side by side.
func (a *actor) Start(results []engine.Result) {
	a.remember() // before anything that can be slow, and so be killed
	for i := range results {
		result := &results[i]
		if result.Rule.Class != rule.Script || result.Outcome != event.Fired {
			continue
		}
		if place := a.unloadedIn(result.Rule); place != "" {
			result.Outcome, result.At, result.Verb = event.Skipped, place, ""
			continue
		}
		if isRepeat(result.Rule, results, a.event) {
			result.Outcome, result.At, result.Verb = event.Skipped, "registered twice", ""
			continue
		}
		a.launch(result.Rule)
	}
	if a.scripts != nil && a.scripts.awaited {
		a.checkEarly(results)
	}
}

// launch starts one script, unless it would provably be silent.
func (a *actor) launch(s *rule.Rule) {
	if a.scripts == nil {
		a.scripts = &launched{client: script.Live(a.event)}
	}
	l, j := a.scripts, &job{rule: s}
	l.jobs = append(l.jobs, j)
	if result, skipped := l.client.Skip(&l.predictor, s, a.event); skipped {
		j.result = result
		return
	}
	if s.Actions[0].Exec.Background {
		e := a.event
		call := trace.Line{Session: e.Session, Event: e.Name, Tool: e.Tool, ToolUseID: e.ToolUseID}
		j.result = l.client.Detach(s, e, script.Report{State: a.scope.State, Home: a.scope.Home, Line: call})
		return
	}
	ctx := a.wait()
	l.awaited = true
	l.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				j.err = fmt.Errorf("panic: %v", cause)
			}
		}()
		j.result = l.client.Run(ctx, s, a.event)
	})
}

// isRepeat reports whether a script would get a recast call although the same
// command gets the real one. The host runs it once.
func isRepeat(s *rule.Rule, results []engine.Result, e *event.Event) bool {
	exec := s.Actions[0].Exec
	return s.Offered(e) != e && slices.ContainsFunc(results, func(other engine.Result) bool {
		if other.Rule.Class != rule.Script || other.Outcome != event.Fired || other.Rule.Offered(e) != e {
			return false
		}
		theirs := other.Rule.Actions[0].Exec
		return slices.Equal(exec.Commands, theirs.Commands) && slices.Equal(exec.Args, theirs.Args)
	})
}

func (l *launched) started(result *engine.Result) bool {
	return l != nil && slices.ContainsFunc(l.jobs, func(j *job) bool { return j.rule == result.Rule })
}

// finished waits for the scripts.
func (l *launched) finished() []*job {
	if l == nil {
		return nil
	}
	l.running.Wait()
	return l.jobs
}

// Rewritten implements engine.Actor.
func (a *actor) Rewritten() (input string) {
	for _, j := range a.scripts.finished() {
		input = cmp.Or(j.result.Answer.Input, input)
	}
	return input
}

// Finish implements engine.Actor.
func (a *actor) Finish() (answers []event.Answer) {
	for _, j := range a.scripts.finished() {
		line, said := j.result.Trace, a.budgeted(j.rule.ID, a.hear(j.result.Answer))
		if j.err != nil {
			line = entry(j.rule, event.Error, "")
			said = a.fault(j.rule, j.err, &line)
		}
		a.line.Rules = append(a.line.Rules, line)
		answers = append(answers, said)
	}
	return answers
}
