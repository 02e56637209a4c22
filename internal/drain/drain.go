// Package drain owns the files that a turn edited: it queues them, and runs each
// drain entry over them once, when the turn ends.
package drain

import (
	"context"
	"errors"

	"hookmux/internal/rule"
	"hookmux/internal/scope"
	"hookmux/internal/trace"
	"hookmux/internal/wire"
)

// Result is what one entry did at a stop.
type Result struct {
	Entry   *rule.Drain // nil for a fault that belongs to no entry
	Trace   trace.Rule
	Report  string // for the model, if the run was red
	Message string // for the user, if the run could not judge the code
}

// Queue records that a finished tool call wrote the files at these absolute paths.
func Queue(sc scope.Scope, e *wire.Event, paths []string) error { return errors.ErrUnsupported }

// Pending reports, cheaply, whether Run could have work at this stop.
func Pending(sc scope.Scope, e *wire.Event) bool { return false }

// Run tests the queued edits at a Stop or SubagentStop. It ends early with ctx.
func Run(ctx context.Context, sc scope.Scope, set *rule.Set, e *wire.Event) []Result { return nil }

// Carry is called at SessionStart and SessionEnd. It hands untested edits on
// across /clear, and expires old state.
func Carry(sc scope.Scope, e *wire.Event) error { return nil }
