// Package script runs an existing hook as the host would have run it.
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

// Host is what a script inherits from the client that starts it.
type Host struct {
	Project string   // the directory in which the client was started
	Env     []string // NAME=value, on top of hookmux's own environment
}

// Live returns the client that has sent an event.
func Live(e *event.Event) Host {
	project := cmp.Or(host.Of(e).Project(), e.Cwd)
	if project == "" {
		project, _ = os.Getwd() // the rules were found from there too
	}
	return Host{Project: project}
}

func newEntry(r *rule.Rule) trace.Rule {
	return trace.Rule{ID: r.ID, Kind: trace.ScriptKind, Rev: r.Rev}
}

// Run starts a script on an event and waits for it. It is safe to run several at once.
func (h Host) Run(ctx context.Context, r *rule.Rule, e *event.Event) Result {
	exec, offered := r.Actions[0].Exec, cmp.Or(r.Offered(e), e)
	began := time.Now()
	ending := h.start(ctx, exec, offered)
	entry := newEntry(r)
	entry.Micros, entry.Code = time.Since(began).Microseconds(), ending.Code
	switch {
	case ending.detached:
		entry.Outcome, entry.At = event.Silent, "async"
		return Result{Trace: entry}
	case ending.Code < 0 && ctx.Err() != nil:
		ending.TimedOut = true // our own time ran out first
	}
	ending.Command = strings.Join(append([]string{exec.Commands[0]}, exec.Args...), " ")
	ending.FailClosed = exec.FailClosed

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
func (h Host) Spec(exec *rule.Exec, e *event.Event) child.Spec {
	client := host.Of(e)
	process := client.Start(append([]string{exec.Commands[0]}, exec.Args...), exec.Direct, e, h.Project)
	return child.Spec{
		Argv:    process.Argv,
		Dir:     firstDirectory(process.Dir, h.Project), // the agent may have removed the first
		Env:     slices.Concat(os.Environ(), process.Env, h.Env),
		Stdin:   e.Raw,
		Timeout: cmp.Or(exec.Timeout, client.ScriptTimeout(e.Kind)),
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
