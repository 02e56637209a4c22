package opencode

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Encode implements host.Protocol. The bridge throws a refusal. After a call that would cost
// the model its result, so there the reason goes with the context.
func (Host) Encode(a *event.Answer, e *event.Event) []byte {
	var top, specific event.Object
	context := a.Context
	message := a.Message
	reason := ""
	if a.Decision == event.Deny {
		reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	halts := a.Halt && !e.Is(event.EndsTurn)
	if halts {
		reason = cmp.Or(reason, a.HaltReason, "Stopped by hook")
		message = wire.Joined(a.HaltReason, message)
	}
	switch {
	case reason == "" || !e.Is(event.CanDeny):
	case e.Is(event.HasOutput):
		context = wire.Joined(reason, context)
	case e.Is(event.HasPrompt): // the client drops it without saying why
		top.Text("decision", "deny")
		top.Text("reason", reason)
		message = wire.Joined(a.Reason, message)
	default:
		top.Text("decision", "deny")
		top.Text("reason", wire.Joined(reason, context))
	}
	if e.Is(event.CanContext) {
		specific.Text("additionalContext", context)
	}
	if e.Is(event.CanRewrite) {
		specific.JSON("updatedInput", a.Input)
	}
	top.JSON("hookSpecificOutput", specific.String())
	if e.Is(event.CanMessage) {
		top.Text("systemMessage", message)
	}
	if halts {
		top.JSON("continue", "false")
	}
	return top.Line()
}
