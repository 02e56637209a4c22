package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Blocking is the exit status with which a script refuses.
const Blocking = 2

// Why a script has failed.
var (
	ErrTimedOut = errors.New("timed out")
	ErrTooLarge = errors.New("limit passed: its answer is too large to read")
	ErrNotJSON  = errors.New("its answer is discarded: it is not one valid JSON object")
)

// Closes reports whether a script's failure is to count as a refusal.
func Closes(n *event.Ending, k *event.Kind) bool {
	return n.FailClosed && k.Is(event.CanDeny) && !k.Is(event.EndsTurn)
}

// Status is the failure of a script that ended with a status that means nothing.
func Status(n *event.Ending) error {
	const longest = 500
	how := fmt.Sprintf("exit status %d", n.Code)
	if n.Code < 0 {
		how = "no exit status"
	}
	return errors.New(how + ": " + text.Tail(cmp.Or(Trim(n.Stderr), "No stderr output"), longest))
}

// Failed returns what follows from a script's failure: a word to the user or,
// for one that fails closed, a refusal.
func Failed(n *event.Ending, k *event.Kind, cause error) (event.Answer, error) {
	said := "[" + n.Command + "]: "
	switch {
	case Closes(n, k):
		const why = `failed; blocking because onFailure is "block"`
		return event.Answer{Decision: event.Deny, Reason: said + why + "\n" + cause.Error()}, cause
	case errors.Is(cause, ErrTooLarge) && k.Is(event.BeforeCall): // the host might have read a refusal there
		return event.Answer{Decision: event.Ask, Reason: said + cause.Error()}, cause
	}
	return event.Answer{Message: k.Name + " hook error: " + said + cause.Error()}, cause
}

// Object returns a script's output if it is one JSON object.
func Object(n *event.Ending, output string) (none gjson.Result, err error) {
	if n.Cut || event.TooDeep(output) {
		return none, ErrTooLarge
	}
	output = strings.ToValidUTF8(output, "\uFFFD")
	if !strings.HasPrefix(output, "{") || !gjson.Valid(output) {
		return none, ErrNotJSON
	}
	return gjson.Parse(output), nil
}

// Member returns an object's member. Of two with one name the last counts, as in JavaScript.
func Member(object gjson.Result, name string) (found gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		if key.Str == name {
			found = value
		}
		return true
	})
	return found
}

// Compact returns a value as JSON on one line, or "" if there is none.
func Compact(v gjson.Result) string { return string(pretty.Ugly([]byte(v.Raw))) }

// Refusal is the answer of a script that refuses. After a call, its reason hides the result.
func Refusal(k *event.Kind, reason string) event.Answer {
	return event.Answer{
		Decision: event.Deny, Reason: cmp.Or(reason, "Blocked by hook"), Hides: k.Is(event.HasOutput),
	}
}

// ReadLeniently takes from a script's answer what grants nothing. A refusal counts
// in any host's spelling, also where its own would let the call through.
func ReadLeniently(k *event.Kind, top gjson.Result) (a event.Answer) {
	specific := Member(top, "hookSpecificOutput")
	reason := cmp.Or(Member(specific, "permissionDecisionReason").Str, Member(top, "reason").Str)
	word := Member(top, "decision").Str
	decision := max(event.DecisionNamed(word),
		event.DecisionNamed(Member(specific, "permissionDecision").Str))
	switch {
	case k.Is(event.CanDeny) && (word == "block" || decision == event.Deny):
		a = Refusal(k, reason)
	case k.Is(event.BeforeCall) && decision >= event.Ask:
		a.Decision = event.Ask
		a.Reason = reason
	}
	a.Message = Member(top, "systemMessage").Str
	if k.Is(event.CanContext | event.EndsTurn) {
		a.Context = Member(specific, "additionalContext").Str
	}
	if Member(top, "continue").Type == gjson.False {
		a.Halt = true
		a.HaltReason = Member(top, "stopReason").Str
	}
	return a
}

// Joined returns the texts that are not empty, one a line.
func Joined(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(s string) bool { return s == "" }), "\n")
}
