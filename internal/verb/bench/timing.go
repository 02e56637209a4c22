package bench

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/child"
)

// series is the samples of one set of handlers, in the order taken.
type series struct {
	handlers  []settings.Handler
	wall, cpu []time.Duration
	failure   string // how the last handler that failed ended
	answered  bool   // a handler printed or refused
}

// interleave samples the series in turn, so that whatever else the machine does
// falls on all alike. The first round only warms the caches.
func (p *Plan) interleave(ctx context.Context, c *call, runs int, all ...*series) {
	for round := 0; round <= runs && ctx.Err() == nil; round++ {
		for i := range all {
			s := all[(i+round)%len(all)]
			if wall, cpu := p.sample(ctx, c, s); round > 0 {
				s.wall = append(s.wall, wall)
				s.cpu = append(s.cpu, cpu)
			}
		}
	}
}

// sample starts a series' handlers all at once and waits for the last, as the host does.
func (p *Plan) sample(ctx context.Context, c *call, s *series) (wall, cpu time.Duration) {
	if len(s.handlers) == 0 {
		return 0, 0
	}
	specs := make([]child.Spec, len(s.handlers))
	printed := make([]child.Capture, len(s.handlers))
	for i, h := range s.handlers {
		printed[i].Keep = 1
		specs[i] = p.host.Spec(new(p.copy.Invocation(invocationOf(h))), c.event)
		specs[i].Stdout = &printed[i]
		specs[i].Stderr = &child.Capture{}
	}
	results := make([]child.Result, len(specs))
	var running sync.WaitGroup
	began := time.Now()
	for i := range specs {
		running.Go(func() { results[i] = child.Run(ctx, specs[i]) })
	}
	running.Wait()
	wall = time.Since(began)
	for i, result := range results {
		s.answered = s.answered || result.Code == 2 || printed[i].String() != ""
		if cpu += result.CPU; !result.OK() && result.Code != 2 {
			s.failure = result.Ending()
		}
	}
	return wall, cpu
}

func invocationOf(h settings.Handler) rule.Invocation {
	return rule.Invocation{Command: h.Command, Direct: h.Direct, Args: h.Args, Timeout: h.Timeout}
}

func (p *Plan) timeCall(ctx context.Context, c *call, runs int) (Call, error) {
	before := &series{handlers: c.before}
	now := &series{handlers: c.now}
	began := time.Now().Truncate(time.Millisecond)
	p.interleave(ctx, c, runs, before, now)
	if ctx.Err() != nil {
		return Call{}, ctx.Err()
	}
	if slices.ContainsFunc(c.now, settings.Handler.Dispatches) {
		if err := p.readStarted(c, began); err != nil {
			return Call{}, err
		}
	}
	row := Call{
		Name: c.name, Event: c.event.Name, Tool: c.event.Tool,
		Before: before.figures(), Now: now.figures(), Change: compare(before, now),
	}
	row.Now.Processes += len(c.started)
	row.Saving = row.Before.Median - row.Now.Median
	return row, nil
}

// readStarted learns from the trace of the hookmux that was timed which scripts
// it started. One that did not do its work must not pass for a fast one.
func (p *Plan) readStarted(c *call, since time.Time) error {
	reader, err := trace.Open(p.copy.Scope.State)
	if err != nil {
		return err
	}
	defer reader.Close()
	ofStarted := []event.Outcome{event.Fired, event.Silent, event.Error, event.Timeout}
	var exit trace.Exit
	err = reader.Each(func(line *trace.Entry) error {
		if line.Time.Before(since) || line.Event != c.event.Name || line.Exit == trace.Late {
			return nil
		}
		exit = line.Exit
		c.started = nil
		for _, r := range line.Rules {
			met := slices.Contains(ofStarted, r.Outcome)
			if r.Kind == trace.ScriptKind && met && r.At != trace.Predicted && r.At != trace.Confirmed {
				c.started = append(c.started, r.ID)
			}
		}
		return nil
	})
	if err == nil && exit != trace.OK && exit != trace.NoConfig {
		const hint = "`hookmux doctor` says why"
		err = fmt.Errorf("the registered hookmux did not judge %s, so its time would mean nothing; %s",
			c.name, hint)
	}
	return err
}

func (s *series) figures() Figures {
	return Figures{
		Processes: len(s.handlers),
		Median:    micros(quantile(s.wall, 50)),
		P95:       micros(quantile(s.wall, 95)),
		CPU:       micros(quantile(s.cpu, 50)),
	}
}

// quantile returns the sample of nearest rank.
func quantile(samples []time.Duration, percent int) time.Duration {
	if len(samples) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(samples))[(len(samples)*percent+99)/100-1]
}

// compare calls a change real only if three rounds in four show it.
func compare(before, now *series) Change {
	saved := make([]time.Duration, len(before.wall))
	for i := range saved {
		saved[i] = before.wall[i] - now.wall[i]
	}
	switch {
	case quantile(saved, 25) > 0:
		return Faster
	case quantile(saved, 76) < 0:
		return Slower
	}
	return Same
}
