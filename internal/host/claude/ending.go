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
	"hookmux/internal/text"
)

// blocking is the exit status with which a script refuses.
const blocking = 2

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
		return n.failed(k, errors.New("timed out"))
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
	case n.Code == blocking && k.Name == event.PermissionRequest && err == nil:
		return a, nil // the status means nothing here
	case n.Code == blocking && k.Is(event.CanDeny) && k.Name != event.PermissionRequest && !n.looksMissing(k):
		a.Decision, a.Reason = event.Deny, "["+n.Command+"]: "+cmp.Or(n.Stderr, "No stderr output")
		return a, nil
	case err != nil:
		return n.failed(k, err)
	case n.Code != 0 && (a.Action() == "" || n.closes(k)):
		return n.failed(k, n.status())
	case !object.Exists() && listed(takesText, k.Name):
		a.Context = out
	}
	return a, nil
}

// Detaches implements host.Protocol: the output begins with {"async":true}.
func (Host) Detaches(stdout string) bool {
	line, _, _ := strings.Cut(stdout, "\n")
	line = wire.Trim(line)
	return strings.Contains(line, "async") && !event.TooDeep(line) && gjson.Valid(line) && isAsync(gjson.Parse(line))
}

func isAsync(object gjson.Result) bool { return member(object, "async").Type == gjson.True }

// parse returns the output as a valid answer, or nothing if it is plain text.
func (n ending) parse(k *event.Kind, out string) (none gjson.Result, err error) {
	if !strings.HasPrefix(out, "{") || !strings.HasSuffix(out, "}") {
		return none, nil
	}
	if n.Cut || event.TooDeep(out) {
		return none, fmt.Errorf("%w: its answer is too large to read", event.ErrLimit)
	}
	out = strings.ToValidUTF8(out, "\uFFFD")
	if !gjson.Valid(out) {
		if isLog(out) {
			return none, nil
		}
		return none, errors.New("its answer is discarded: it is not one valid JSON object")
	}
	object := gjson.Parse(out)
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

// closes reports whether a failure is to count as a refusal.
func (n ending) closes(k *event.Kind) bool {
	return n.FailClosed && k.Is(event.CanDeny) && !k.Is(event.EndsTurn)
}

func (n ending) status() error {
	const longest = 500
	how := fmt.Sprintf("exit status %d", n.Code)
	if n.Code < 0 {
		how = "no exit status"
	}
	return errors.New(how + ": " + text.Tail(cmp.Or(wire.Trim(n.Stderr), "No stderr output"), longest))
}

func (n ending) failed(k *event.Kind, cause error) (event.Answer, error) {
	said := "[" + n.Command + "]: "
	switch {
	case n.closes(k):
		const why = `failed; blocking because onFailure is "block"`
		return event.Answer{Decision: event.Deny, Reason: said + why + "\n" + cause.Error()}, cause
	case errors.Is(cause, event.ErrLimit) && k.Is(event.BeforeCall): // the host might have read a refusal there
		return event.Answer{Decision: event.Ask, Reason: said + cause.Error()}, cause
	}
	return event.Answer{Message: k.Name + " hook error: " + said + cause.Error()}, cause
}

// readAnswer takes from a valid answer what its event honours.
func readAnswer(k *event.Kind, top gjson.Result) event.Answer {
	specific := member(top, "hookSpecificOutput")
	a := event.Answer{
		Message:  member(top, "systemMessage").Str,
		Top:      carry(topLevel, top),
		Specific: carry(k.Name, specific),
	}
	if member(top, "continue").Type == gjson.False {
		a.Halt, a.HaltReason = true, member(top, "stopReason").Str
	}
	if k.Is(event.CanContext | event.EndsTurn) {
		a.Context = member(specific, "additionalContext").Str
	}
	if k.Name == event.PermissionRequest {
		readVerdict(&a, member(specific, "decision"))
		return a
	}
	reason := member(top, "reason").Str
	switch old := member(top, "decision").Str; {
	case old == "block" && k.Is(event.CanDeny):
		a.Decision, a.Reason = event.Deny, reason
	case old == "approve" && k.Is(event.CanAllow):
		a.Decision, a.Reason = event.Allow, reason
	}
	if k.Is(event.BeforeCall) {
		if d := event.DecisionNamed(member(specific, "permissionDecision").Str); d != event.None && d >= a.Decision {
			a.Decision, a.Reason = d, cmp.Or(member(specific, "permissionDecisionReason").Str, reason)
		}
		a.Input = compact(member(specific, "updatedInput"))
	}
	if a.Decision == event.Deny {
		a.Reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	return a
}

func readVerdict(a *event.Answer, verdict gjson.Result) {
	behavior := member(verdict, "behavior").Str
	a.Decision, a.Verdict = event.DecisionNamed(behavior), carry(behavior, verdict)
	if a.Decision == event.Deny {
		a.Reason = cmp.Or(member(verdict, "message").Str, "Permission denied by hook")
	} else {
		a.Input = compact(member(verdict, "updatedInput"))
	}
}
