package host

import (
	"context"

	"hookmux/internal/event"
)

// Completer is a host whose model can end its turn by calling a tool. The stop that follows
// may be past refusing, but the call is not.
type Completer interface {
	// Completion returns the payload of the stop for which a call stands, or "".
	Completion(e *event.Event) string
}

// Completion returns the payload of the stop for which a call stands, or "".
func Completion(h Host, e *event.Event) string {
	if !h.Table().Completes {
		return ""
	}
	return h.(Completer).Completion(e)
}

// lateReplier is a Host whose stops come without the model's reply.
type lateReplier interface {
	AwaitReply(wait func() context.Context, e *event.Event) error
}

// AwaitReply fills in the reply at a stop that came without it. That can take a moment.
func AwaitReply(wait func() context.Context, e *event.Event) error {
	if h, late := Of(e).(lateReplier); late {
		return h.AwaitReply(wait, e)
	}
	return nil
}
