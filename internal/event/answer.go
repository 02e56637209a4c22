package event

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decision is a verdict on an event. Where several meet, the greatest wins.
type Decision uint8

// The decisions, in the host's order of precedence. None is silence.
const (
	None Decision = iota
	Allow
	Ask
	Defer
	Deny
)

func (d Decision) String() string {
	return [...]string{"", "allow", "ask", "defer", "deny"}[d]
}

// ContextCap is the most context that the host takes from one hook, in UTF-16
// units. Past it the model gets only a preview.
const ContextCap = 10_000

// Units measures text as the host does.
func Units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Answer is what a hook says about one event.
type Answer struct {
	Decision Decision
	Reason   string
	Input    string // a JSON object that replaces the tool's input
	Context  string // for the model
	Message  string // for the user

	Halt       bool // continue: false
	HaltReason string

	// Further members that only scripts give. Each has been checked against its event.
	Top      []Member // of the answer itself
	Specific []Member // of hookSpecificOutput
	Verdict  []Member // of a permission request's decision
}

// Member is a name with its value as JSON.
type Member struct{ Name, Value string }

// Encode returns the answer as the event's JSON and a newline, or nothing if
// there is nothing to say. One invalid field makes the host discard a whole
// answer, so whatever the event does not honour is left out. In particular no
// stop ever carries context, which would make the model answer again.
func (a *Answer) Encode(k *Kind) []byte {
	var top, specific object
	switch {
	case k.Name == PreToolUse:
		specific.text("permissionDecision", a.Decision.String())
		if a.Decision != None {
			specific.text("permissionDecisionReason", a.Reason)
		}
		if a.Decision != Deny {
			specific.json("updatedInput", a.Input)
		}
	case k.Name == PermissionRequest:
		specific.json("decision", a.permission())
	case k.Is(CanDeny) && a.Decision == Deny:
		top.text("decision", "block")
		top.text("reason", a.Reason)
	}
	if k.Is(CanContext) {
		specific.text("additionalContext", a.Context)
	}
	specific.members(a.Specific)
	if specific != nil {
		specific.text("hookEventName", k.Name)
		top.json("hookSpecificOutput", specific.String())
	}
	if k.Is(CanMessage) {
		top.text("systemMessage", a.Message)
	}
	if a.Halt {
		top.json("continue", "false")
		top.text("stopReason", a.HaltReason)
	}
	top.members(a.Top)
	if top == nil {
		return nil
	}
	return append(top, '}', '\n')
}

func (a *Answer) permission() string {
	if a.Decision != Allow && a.Decision != Deny {
		return ""
	}
	var decision object
	decision.text("behavior", a.Decision.String())
	if a.Decision == Deny {
		decision.text("message", a.Reason)
	} else {
		decision.json("updatedInput", a.Input)
	}
	decision.members(a.Verdict)
	return decision.String()
}

// object is a JSON object that still lacks its closing brace. Empty values are left out.
type object []byte

func (o *object) json(name, value string) {
	if value == "" {
		return
	}
	separator := byte(',')
	if *o == nil {
		separator = '{'
	}
	*o = append(append(AppendString(append(*o, separator), name), ':'), value...)
}

func (o *object) text(name, value string) {
	if value != "" {
		o.json(name, Quote(value))
	}
}

func (o *object) members(members []Member) {
	for _, m := range members {
		o.json(m.Name, m.Value)
	}
}

func (o *object) String() string { return string(*o) + "}" }

// Quote returns s as a JSON string.
func Quote(s string) string { return string(AppendString(nil, s)) }

// AppendString appends s as a JSON string. Invalid text becomes U+FFFD. It
// stands in for an encoder, whose reflection would cost more than the hook's work.
func AppendString(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, "\uFFFD")
	}
	dst = append(dst, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case c == '\n':
			dst = append(dst, '\\', 'n')
		case c < ' ':
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		default:
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}
