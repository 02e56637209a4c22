package claude

import "hookmux/internal/event"

// Encode implements host.Protocol. One invalid field makes the host discard a
// whole answer, so whatever the event does not honour is left out. In particular
// no stop ever carries context, which would make the model answer again.
func (Host) Encode(a *event.Answer, e *event.Event) []byte {
	var top, specific event.Object
	switch {
	case e.Name == event.PreToolUse:
		specific.Text("permissionDecision", a.Decision.String())
		if a.Decision != event.None {
			specific.Text("permissionDecisionReason", a.Reason)
		}
		if a.Decision != event.Deny {
			specific.JSON("updatedInput", a.Input)
		}
	case e.Name == event.PermissionRequest:
		specific.JSON("decision", permission(a))
	case e.Is(event.CanDeny) && a.Decision == event.Deny:
		top.Text("decision", "block")
		top.Text("reason", a.Reason)
	}
	if e.Is(event.CanContext) {
		specific.Text("additionalContext", a.Context)
	}
	specific.Members(a.Specific)
	if specific != nil {
		specific.Text("hookEventName", e.Name)
		top.JSON("hookSpecificOutput", specific.String())
	}
	if e.Is(event.CanMessage) {
		top.Text("systemMessage", a.Message)
	}
	if a.Halt {
		top.JSON("continue", "false")
		top.Text("stopReason", a.HaltReason)
	}
	top.Members(a.Top)
	return top.Line()
}

// permission returns the answer to the host's dialog, or "" to leave that to the user.
func permission(a *event.Answer) string {
	var decision event.Object
	switch a.Decision {
	case event.Deny:
		decision.Text("behavior", "deny")
		decision.Text("message", a.Reason)
	case event.Allow:
		decision.Text("behavior", "allow")
		decision.JSON("updatedInput", a.Input)
	default:
		return ""
	}
	decision.Members(a.Permission)
	return decision.String()
}
