package claude

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// takesText lists the events on which a script's plain output reaches the model.
const takesText = "UserPromptSubmit UserPromptExpansion SessionStart PostModelSwitch"

// ending is an event.Ending, as this host reads it.
type ending struct{ *event.Ending }

// Read implements host.Protocol.
func (Host) Read(n *event.Ending, e *event.Event) (event.Answer, error) {
	return ending{n}.answer(e.Kind)
}

func (n ending) answer(k *event.Kind) (event.Answer, error) {
	if n.TimedOut {
		return wire.Failed(n.Ending, k, wire.ErrTimedOut)
	}
	if (Host{}).Detaches(n.Stdout) {
		return event.Answer{}, nil
	}
	out := wire.Trim(n.Stdout)
	object, err := n.parse(k, out)
	var a event.Answer
	if object.Exists() && !isAsync(object) {
		a = readAnswer(k, object)
	}
	switch {
	case a.Decision == event.Deny:
		return a, nil
	case n.Code == wire.Blocking && k.Name == event.PermissionRequest && err == nil:
		return a, nil // the status means nothing here
	case n.Code == wire.Blocking && k.Is(event.CanDeny) && k.Name != event.PermissionRequest && !n.looksMissing(k):
		a.Decision = event.Deny
		a.Reason = "[" + n.Command + "]: " + cmp.Or(n.Stderr, "No stderr output")
		return a, nil
	case err != nil:
		return wire.Failed(n.Ending, k, err)
	case n.Code != 0 && (a.Action() == "" || wire.Closes(n.Ending, k)):
		return wire.Failed(n.Ending, k, wire.Status(n.Ending))
	case !object.Exists() && listed(takesText, k.Name):
		a.Context = out
	}
	return a, nil
}

// Detaches implements host.Protocol: the output begins with {"async":true}.
func (Host) Detaches(stdout string) bool {
	line, _, _ := strings.Cut(stdout, "\n")
	line = wire.Trim(line)
	return strings.Contains(line, "async") && !event.TooDeep(line) && gjson.Valid(line) &&
		isAsync(gjson.Parse(line))
}

func isAsync(object gjson.Result) bool { return wire.Member(object, "async").Type == gjson.True }

// parse returns the output as a valid answer, or nothing if it is plain text.
func (n ending) parse(k *event.Kind, out string) (none gjson.Result, err error) {
	if !strings.HasPrefix(out, "{") || !strings.HasSuffix(out, "}") {
		return none, nil
	}
	object, err := wire.Object(n.Ending, out)
	if errors.Is(err, wire.ErrNotJSON) && isLog(out) {
		return none, nil
	}
	if err != nil {
		return none, err
	}
	if err := checkAnswer(k, object); err != nil {
		return none, fmt.Errorf("its answer is discarded: %w", err)
	}
	return object, nil
}

// isLog reports whether each line is JSON and none was meant as an answer.
func isLog(out string) bool {
	for line := range strings.Lines(out) {
		answers := func(s slot) bool { return s.owners == topLevel && gjson.Get(line, s.name).Exists() }
		if wire.Trim(line) != "" && (!gjson.Valid(line) || slices.ContainsFunc(slots[:], answers)) {
			return false
		}
	}
	return true
}

// looksMissing reports whether the host takes a refusal at a stop for an
// interpreter that could not find its script.
func (n ending) looksMissing(k *event.Kind) bool {
	if !k.Is(event.EndsTurn) || wire.Trim(n.Stdout) != "" {
		return false
	}
	said := strings.ToLower(n.Stderr)
	return strings.Contains(said, "no such file") || strings.Contains(said, "can't open")
}

// readAnswer takes from a valid answer what its event honours.
func readAnswer(k *event.Kind, top gjson.Result) event.Answer {
	specific := wire.Member(top, "hookSpecificOutput")
	a := event.Answer{
		Message:  wire.Member(top, "systemMessage").Str,
		Top:      carry(topLevel, top),
		Specific: carry(k.Name, specific),
	}
	if wire.Member(top, "continue").Type == gjson.False {
		a.Halt = true
		a.HaltReason = wire.Member(top, "stopReason").Str
	}
	if k.Is(event.CanContext | event.EndsTurn) {
		a.Context = wire.Member(specific, "additionalContext").Str
	}
	if k.Name == event.PermissionRequest {
		readVerdict(&a, wire.Member(specific, "decision"))
		return a
	}
	reason := wire.Member(top, "reason").Str
	switch old := wire.Member(top, "decision").Str; {
	case old == "block" && k.Is(event.CanDeny):
		a.Decision = event.Deny
		a.Reason = reason
	case old == "approve" && k.Is(event.CanAllow):
		a.Decision = event.Allow
		a.Reason = reason
	}
	if k.Is(event.BeforeCall) {
		if d := event.DecisionNamed(wire.Member(specific, "permissionDecision").Str); d != event.None && d >= a.Decision {
			a.Decision = d
			a.Reason = cmp.Or(wire.Member(specific, "permissionDecisionReason").Str, reason)
		}
		a.Input = wire.Compact(wire.Member(specific, "updatedInput"))
	}
	if a.Decision == event.Deny {
		a.Reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	return a
}

func readVerdict(a *event.Answer, verdict gjson.Result) {
	behavior := wire.Member(verdict, "behavior").Str
	a.Decision = event.DecisionNamed(behavior)
	a.Permission = carry(behavior, verdict)
	if a.Decision == event.Deny {
		a.Reason = cmp.Or(wire.Member(verdict, "message").Str, "Permission denied by hook")
	} else {
		a.Input = wire.Compact(wire.Member(verdict, "updatedInput"))
	}
}
