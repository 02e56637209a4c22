// Package script runs users' existing hooks as the host would have run them, and
// skips those that package predict proves silent.
//
// For one event, Judge chooses the scripts and Start runs them as a Batch. The
// verbs run a single one through a Client. skip.go says what counts as silence, and
// confirm.go holds each proof to a real run.
package script

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/paths"
)

// Result is what one script did.
type Result struct {
	Answer event.Answer // only what the host would have honoured
	Trace  trace.Rule
}

// Failed reports whether the script crashed, timed out or gave an answer that was discarded.
func (r *Result) Failed() bool {
	return r.Trace.Outcome == event.Error || r.Trace.Outcome == event.Timeout
}

// Client is what a script inherits from the client that starts it.
type Client struct {
	Project string   // the directory in which the client was started
	State   string   // the scope's state directory, if predictions are to heed what it records
	Env     []string // NAME=value, on top of hookmux's own environment
}

// Live returns the client that has sent an event.
func Live(e *event.Event) Client {
	project := cmp.Or(host.Of(e).Project(), e.Cwd)
	if project == "" {
		project = paths.Abs(".") // the rules were found from there too
	}
	return Client{Project: project}
}

func newEntry(s *rule.Script) trace.Rule {
	return trace.Rule{ID: s.ID, Kind: trace.ScriptKind, Rev: s.Rev}
}

// Run starts a script on an event and waits for it. It is safe to run several at once.
func (c Client) Run(ctx context.Context, s *rule.Script, e *event.Event) Result {
	offered := cmp.Or(Offer(s, e), e)
	began := time.Now()
	ending := c.start(ctx, &s.Invocation, offered)
	entry := newEntry(s)
	entry.Micros = time.Since(began).Microseconds()
	entry.Code = ending.Code
	switch {
	case ending.detached:
		entry.Outcome, entry.At = event.Silent, "async"
		return Result{Trace: entry}
	case ending.Code < 0 && ctx.Err() != nil:
		ending.TimedOut = true // our own time ran out first
	}
	ending.Command = strings.Join(s.Words(), " ")
	ending.FailClosed = s.FailClosed

	a, err := host.Of(e).Read(&ending.Ending, offered)
	if offered != e {
		a.WithoutGrants()
	}
	switch {
	case err != nil:
		entry.Outcome, entry.Action, entry.Reason = event.Error, a.Decision.String(), err.Error()
		if ending.TimedOut {
			entry.Outcome = event.Timeout
		}
	case a.Action() == "":
		entry.Outcome = event.Silent
	default:
		entry.Outcome, entry.Action = event.Fired, a.Action()
		entry.Reason = cmp.Or(a.Reason, a.HaltReason, a.Context, a.Message)
	}
	return Result{Answer: a, Trace: entry}
}

// Spec says how the host starts a command hook on an event.
func (c Client) Spec(inv *rule.Invocation, e *event.Event) child.Spec {
	h := host.Of(e)
	process := h.Start(inv.Words(), inv.Direct, e, c.Project)
	return child.Spec{
		Argv:    process.Argv,
		Dir:     firstDirectory(process.Dir, c.Project), // the agent may have removed the first
		Env:     slices.Concat(os.Environ(), process.Env, c.Env),
		Stdin:   e.Raw,
		Timeout: cmp.Or(inv.Timeout, h.ScriptTimeout(e.Kind)),
	}
}

func firstDirectory(paths ...string) string {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return path
		}
	}
	return ""
}
