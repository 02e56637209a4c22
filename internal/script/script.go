// Package script runs an existing hook as the host would have run it.
package script

import (
	"context"

	"hookmux/internal/rule"
	"hookmux/internal/trace"
	"hookmux/internal/wire"
)

// Result is what one script did.
type Result struct {
	Answer wire.Answer // only what the host would have honoured
	Trace  trace.Rule
}

// Run starts a script on an event and waits for it. It is safe to run several at once.
func Run(ctx context.Context, r *rule.Rule, e *wire.Event) Result { return Result{} }
