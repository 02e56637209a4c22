package gemini

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Encode implements host.Protocol. The host drops context beside a refusal, so it goes
// into the reason.
func (Host) Encode(a *event.Answer, e *event.Event) []byte {
	var top, specific event.Object
	reason := ""
	context := a.Context
	if a.Decision == event.Deny && e.Is(event.CanDeny) {
		reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	if e.Is(event.HasOutput) && !a.Hides {
		reason, context = besideResult(e, wire.Joined(reason, context))
	}
	switch {
	case reason != "" && e.Is(event.HasTool):
		reason = wire.Joined(reason, context)
	case reason != "":
	case e.Is(event.CanContext):
		specific.Text("additionalContext", context)
	case e.Is(event.CanRewrite):
		specific.JSON("tool_input", a.Input)
	}
	if reason != "" {
		top.Text("decision", "deny")
		top.Text("reason", reason)
	}
	if a.Decision != event.Deny || !e.Is(event.HasOutput) { // a tail call would replace the refusal
		specific.Members(a.Specific)
	}
	if specific != nil {
		row, _ := table.Row(e.Kind)
		specific.Text("hookEventName", row.HostName())
		top.JSON("hookSpecificOutput", specific.String())
	}
	if e.Is(event.CanMessage) {
		top.Text("systemMessage", a.Message)
	}
	if a.Halt {
		top.JSON("continue", "false")
		top.Text("stopReason", a.HaltReason)
	}
	return top.Line()
}

// besideResult gets words to the model without costing it a call's result. A
// refusal replaces the result, and context is dropped from one that is an error.
func besideResult(e *event.Event, words string) (reason, context string) {
	if p, ours := e.Details.(*payload); ours && p.erred() && words != "" {
		return wire.Joined(p.result(), words), ""
	}
	return "", words
}
