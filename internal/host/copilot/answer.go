package copilot

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// progress is the type of a line that the host takes out of a hook's output, and shows the
// user. It shows a systemMessage to nobody.
const progress = "progress"

// Encode implements host.Protocol. A message gets a line of its own, before the answer.
func (Host) Encode(a *event.Answer, e *event.Event) []byte {
	var top, shown event.Object
	reason := ""
	message := a.Message
	if a.Decision == event.Deny && e.Is(event.CanDeny) {
		reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	if a.Halt && e.Is(event.BeforeCall|event.HasPrompt) { // no hook can end a turn
		reason = cmp.Or(reason, a.HaltReason, "Blocked by hook")
	} else if a.Halt {
		message = wire.Joined(message, a.HaltReason)
	}
	replacesResult := a.Hides && e.Is(event.HasOutput) && hasResult(e)
	switch {
	case e.Name == event.PreToolUse:
		top.JSON("hookSpecificOutput", decide(a, e, reason))
	case e.Name == event.PermissionRequest && reason != "":
		top.Text("behavior", "deny")
		top.Text("message", reason)
	case e.Name == event.PermissionRequest:
		if a.Decision == event.Allow && a.Input == "" && e.Is(event.CanAllow) {
			top.Text("behavior", "allow")
		}
	case reason != "" && replacesResult:
		top.Text("decision", "block")
		top.Text("reason", wire.Joined(reason, a.Context))
	case reason != "" && !e.Is(event.HasOutput):
		top.Text("decision", "block")
		top.Text("reason", reason)
	case e.Is(event.CanContext):
		top.Text("additionalContext", wire.Joined(reason, a.Context))
	}
	if message != "" {
		shown.Text("type", progress)
		shown.Text("message", message)
	}
	return append(shown.Line(), top.Line()...)
}

// hasResult reports whether the host takes a finished call for a success, as it does any command.
func hasResult(e *event.Event) bool { return !e.Failed() || e.Class == event.Shell }

// decide returns the verdict on a call that has yet to run. The host drops context beside a
// refusal, so that goes into the reason.
func decide(a *event.Answer, e *event.Event, refusal string) string {
	var verdict event.Object
	if refusal != "" {
		verdict.Text("permissionDecision", "deny")
		verdict.Text("permissionDecisionReason", wire.Joined(refusal, a.Context))
	} else {
		input := a.Input
		if e.Class == event.Read || e.Class == event.Write {
			input = ownInput(input)
		}
		if a.Decision != event.None {
			verdict.Text("permissionDecision", min(a.Decision, event.Ask).String()) // it ignores defer
			verdict.Text("permissionDecisionReason", a.Reason)
		}
		verdict.JSON("updatedInput", input)
		verdict.Text("additionalContext", a.Context)
	}
	if verdict != nil {
		verdict.Text("hookEventName", e.Name)
	}
	return verdict.String()
}
