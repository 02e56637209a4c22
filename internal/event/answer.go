package event

import "unicode/utf16"

// Decision is what an answer settles about an event. Where several meet, the greatest wins.
type Decision uint8

// The decisions, in order of precedence. None is silence.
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

// DecisionNamed is the inverse of String. An unknown name is None.
func DecisionNamed(name string) Decision {
	for d := Allow; d <= Deny; d++ {
		if d.String() == name {
			return d
		}
	}
	return None
}

// ContextCap is the most context that every host takes whole from one hook, in
// UTF-16 units.
const ContextCap = 10_000

// Units measures text for ContextCap.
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

	// Hides is set if, after a call, the reason is to stand in place of its result.
	Hides bool

	Halt       bool // the turn is to end
	HaltReason string

	// Further members that only scripts give. Each has been checked against its event.
	Top        []Member // of the answer itself
	Specific   []Member // of its part that is particular to the event
	Permission []Member // of a permission request's decision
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

// WithoutGrants takes out of an answer its allow and its rewrite.
func (a *Answer) WithoutGrants() {
	a.Input = ""
	if a.Decision == Allow {
		a.Decision = None
		a.Reason = ""
		a.Permission = nil
	}
}

// Fit makes an answer one that the host honours on this event. What it cannot
// honour becomes stricter, never weaker.
func (e *Event) Fit(a Answer) Answer {
	if !e.Is(BeforeCall) {
		return a
	}
	// On a permission request the host is about to ask anyway.
	if e.Name == PermissionRequest {
		return a
	}
	switch {
	case a.Decision == Deny:
	case a.Decision >= Ask && !e.Is(CanAsk):
		a.Decision = Deny
		addLine(&a.Reason, "This needs the user's approval, which cannot be asked for here. "+
			"Stop, and ask the user.")
	case a.Input != "" && !e.Is(CanRewrite):
		if a.Decision < Ask {
			a.Reason = ""
		}
		a.Decision = Deny
		addLine(&a.Reason, "A rule changes this call, which cannot be done here. Its input should be: "+a.Input)
	case a.Decision == Allow && !e.Is(CanAllow):
		a.Decision = None
		a.Reason = ""
	}
	return a
}
