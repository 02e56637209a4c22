package codex

import (
	"cmp"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Encode implements host.Protocol. A key that the event does not know, or a blank
// reason, voids a whole answer and lets the call run, so each event gets only its own.
func (Host) Encode(a *event.Answer, e *event.Event) []byte {
	var top, specific event.Object
	reason := cmp.Or(strings.TrimSpace(a.Reason), "Blocked by hook")
	context := a.Context
	refuses := a.Decision == event.Deny && e.Is(event.CanDeny)
	halts := a.Halt
	switch {
	case e.Is(event.BeforeCall):
		if halts && !refuses { // it cannot end the turn here, but it can keep the call from running
			refuses = true
			reason = cmp.Or(a.HaltReason, reason)
		}
		halts = false
		decide(&specific, a, e, refuses, reason)
	case !refuses:
	case e.Name == "PreCompact":
		halts = true
	case e.Is(event.HasOutput) && !a.Hides: // a block would hide the result
		context = wire.Joined(reason, context)
	default:
		top.Text("decision", "block")
		top.Text("reason", reason)
	}
	if e.Is(event.CanContext) {
		specific.Text("additionalContext", context)
	}
	if specific != nil {
		row, _ := table.Row(e.Kind)
		specific.Text("hookEventName", row.HostName())
		top.JSON("hookSpecificOutput", specific.String())
	}
	if e.Is(event.CanMessage) {
		top.Text("systemMessage", a.Message)
	}
	if halts {
		top.JSON("continue", "false")
		top.Text("stopReason", cmp.Or(a.HaltReason, a.Reason))
	}
	return top.Line()
}

// decide adds the verdict on a call that has yet to run.
func decide(specific *event.Object, a *event.Answer, e *event.Event, refuses bool, reason string) {
	inDialog := e.Name == event.PermissionRequest
	switch {
	case inDialog && refuses:
		specific.JSON("decision", `{"behavior":"deny","message":`+event.Quote(reason)+"}")
	case inDialog && a.Decision == event.Allow:
		specific.JSON("decision", `{"behavior":"allow"}`)
	case inDialog:
	case refuses:
		specific.Text("permissionDecision", "deny")
		specific.Text("permissionDecisionReason", reason)
	case a.Input != "": // the host takes a rewrite only with allow, and allow only with a rewrite
		specific.Text("permissionDecision", "allow")
		specific.JSON("updatedInput", a.Input)
	}
}
