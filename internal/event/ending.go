package event

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/text"
)

// blocking is the exit status with which a script refuses.
const blocking = 2

// Ending is what a script left behind.
type Ending struct {
	Command        string // as the host names the script in a refusal
	Code           int    // -1 if it never started or died of a signal
	Stdout, Stderr string
	Cut            bool // Stdout lacks its middle
	TimedOut       bool
	FailClosed     bool // onFailure: block
}

// Answer returns what the host would make of the ending on a Scripted event. The
// error is a failure of the script's own; the answer then holds what follows from
// it, which is a word to the user or, for a script that fails closed, a refusal.
// At a stop the answer may hold context, which Encode leaves out.
func (n *Ending) Answer(k *Kind) (Answer, error) {
	if n.TimedOut {
		return n.failed(k, errors.New("timed out"))
	}
	if Detaches(n.Stdout) {
		return Answer{}, nil
	}
	out := trim(n.Stdout)
	object, err := n.parse(k, out)
	var a Answer
	if object.Exists() && !isAsync(object) {
		a = readAnswer(k, object)
	}
	switch {
	case a.Decision == Deny:
		return a, nil
	case n.Code == blocking && k.Name == PermissionRequest && err == nil:
		return a, nil // the status means nothing here
	case n.Code == blocking && k.Is(CanDeny) && k.Name != PermissionRequest && !n.looksMissing(k):
		a.Decision, a.Reason = Deny, "["+n.Command+"]: "+cmp.Or(n.Stderr, "No stderr output")
		return a, nil
	case err != nil:
		return n.failed(k, err)
	case n.Code != 0 && (a.Action() == "" || n.closes(k)):
		return n.failed(k, n.status())
	case !object.Exists() && k.Is(PlainText):
		a.Context = out
	}
	return a, nil
}

// trim removes what JavaScript takes for white space.
func trim(s string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(s), "\uFEFF"))
}

// Detaches reports whether a script's output begins with {"async":true}, which
// tells the host not to wait for it.
func Detaches(stdout string) bool {
	line, _, _ := strings.Cut(stdout, "\n")
	line = trim(line)
	return strings.Contains(line, "async") && !TooDeep(line) && gjson.Valid(line) && isAsync(gjson.Parse(line))
}

func isAsync(object gjson.Result) bool { return member(object, "async").Type == gjson.True }

// parse returns the output as a valid answer, or nothing if it is plain text.
func (n *Ending) parse(k *Kind, out string) (none gjson.Result, err error) {
	if !strings.HasPrefix(out, "{") || !strings.HasSuffix(out, "}") {
		return none, nil
	}
	if n.Cut || TooDeep(out) {
		return none, fmt.Errorf("%w: its answer is too large to read", ErrLimit)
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
		if trim(line) != "" && (!gjson.Valid(line) || slices.ContainsFunc(slots[:], answers)) {
			return false
		}
	}
	return true
}

// looksMissing reports whether the host takes a refusal at a stop for an
// interpreter that could not find its script.
func (n *Ending) looksMissing(k *Kind) bool {
	if !k.Is(EndsTurn) || trim(n.Stdout) != "" {
		return false
	}
	said := strings.ToLower(n.Stderr)
	return strings.Contains(said, "no such file") || strings.Contains(said, "can't open")
}

// closes reports whether a failure is to count as a refusal.
func (n *Ending) closes(k *Kind) bool { return n.FailClosed && k.Is(CanDeny) && !k.Is(EndsTurn) }

func (n *Ending) status() error {
	const longest = 500
	how := fmt.Sprintf("exit status %d", n.Code)
	if n.Code < 0 {
		how = "no exit status"
	}
	return errors.New(how + ": " + text.Tail(cmp.Or(trim(n.Stderr), "No stderr output"), longest))
}

func (n *Ending) failed(k *Kind, cause error) (Answer, error) {
	said := "[" + n.Command + "]: "
	switch {
	case n.closes(k):
		return Answer{Decision: Deny, Reason: said + `failed; blocking because onFailure is "block"` + "\n" + cause.Error()}, cause
	case errors.Is(cause, ErrLimit) && k.Is(CanAsk): // the host might have read a refusal there
		return Answer{Decision: Ask, Reason: said + cause.Error()}, cause
	}
	return Answer{Message: k.Name + " hook error: " + said + cause.Error()}, cause
}

// readAnswer takes from a valid answer what its event honours.
func readAnswer(k *Kind, top gjson.Result) Answer {
	specific := member(top, "hookSpecificOutput")
	a := Answer{
		Message:  member(top, "systemMessage").Str,
		Top:      carry(topLevel, top),
		Specific: carry(k.Name, specific),
	}
	if member(top, "continue").Type == gjson.False {
		a.Halt, a.HaltReason = true, member(top, "stopReason").Str
	}
	if k.Is(CanContext | EndsTurn) {
		a.Context = member(specific, "additionalContext").Str
	}
	if k.Name == PermissionRequest {
		a.readVerdict(member(specific, "decision"))
		return a
	}
	reason := member(top, "reason").Str
	switch old := member(top, "decision").Str; {
	case old == "block" && k.Is(CanDeny):
		a.Decision, a.Reason = Deny, reason
	case old == "approve" && k.Is(CanAllow):
		a.Decision, a.Reason = Allow, reason
	}
	if k.Name == PreToolUse {
		if d := decisionNamed(member(specific, "permissionDecision").Str); d != None && d >= a.Decision {
			a.Decision, a.Reason = d, cmp.Or(member(specific, "permissionDecisionReason").Str, reason)
		}
		a.Input = compact(member(specific, "updatedInput"))
	}
	if a.Decision == Deny {
		a.Reason = cmp.Or(a.Reason, "Blocked by hook")
	}
	return a
}

func (a *Answer) readVerdict(verdict gjson.Result) {
	behavior := member(verdict, "behavior").Str
	a.Decision, a.Verdict = decisionNamed(behavior), carry(behavior, verdict)
	if a.Decision == Deny {
		a.Reason = cmp.Or(member(verdict, "message").Str, "Permission denied by hook")
	} else {
		a.Input = compact(member(verdict, "updatedInput"))
	}
}

func decisionNamed(name string) Decision {
	for d := Allow; d <= Deny; d++ {
		if d.String() == name {
			return d
		}
	}
	return None
}

// Action names the weightiest thing that the answer does, or is "" for silence:
// a decision, halt, rewrite, context, message, or other.
func (a *Answer) Action() string {
	switch {
	case a.Decision >= Ask:
		return a.Decision.String()
	case a.Halt:
		return "halt"
	case a.Input != "":
		return "rewrite"
	case a.Decision == Allow:
		return a.Decision.String()
	case a.Context != "":
		return "context"
	case a.Message != "":
		return "message"
	case len(a.Top)+len(a.Specific) > 0:
		return "other"
	}
	return ""
}
