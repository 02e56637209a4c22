package dispatch

import (
	"fmt"
	"slices"
	"sync"

	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/script"
	"hookmux/internal/state/trace"
)

// launched is the scripts of one event. It is nil if none was started.
type launched struct {
	running sync.WaitGroup
	jobs    []*job
}

type job struct {
	rule   *rule.Rule
	result script.Result
	err    error
}

// launch starts, side by side, the scripts whose conditions held.
func (r *run) launch(results []engine.Result) (l *launched) {
	for i := range results {
		result := &results[i]
		if result.Rule.Class != rule.Script || result.Outcome != trace.Fired {
			continue
		}
		if place := r.unloadedIn(result.Rule); place != "" {
			result.Outcome, result.At, result.Verb = trace.Skipped, place, ""
			continue
		}
		if l == nil {
			l = &launched{}
		}
		ctx, j := r.wait(), &job{rule: result.Rule}
		l.jobs = append(l.jobs, j)
		l.running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					j.err = fmt.Errorf("panic: %v", cause)
				}
			}()
			j.result = script.Run(ctx, j.rule, r.event)
		})
	}
	return l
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

// input waits for the scripts, and returns the tool's input if one rewrote it.
func (l *launched) input() (input string) {
	for _, j := range l.finished() {
		if j.result.Answer.Input != "" {
			input = j.result.Answer.Input
		}
	}
	return input
}

func (r *run) collect(l *launched) {
	for _, j := range l.finished() {
		line := j.result.Trace
		if j.err != nil {
			line = entry(j.rule, trace.Error, "")
			r.fault(j.rule, j.err, &line)
		}
		r.line.Rules = append(r.line.Rules, line)
		r.hear(j.result.Answer)
	}
}
