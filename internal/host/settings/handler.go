package settings

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/event"
)

// Command is the type of a handler that starts a program.
const Command = "command"

// Handler is one hook in a settings file.
type Handler struct {
	Event      string // as the host calls it
	Matcher    string
	HasMatcher bool // be it empty
	Type       string
	Command    string
	Direct     bool // Command is a program with Args: no shell is started
	Args       []string
	Timeout    time.Duration // 0 is the host's default
	FailClosed bool          // its failure blocks the event
	FailOpen   bool          // it says that it does not, which is also the default
	Status     string        // what the host shows in place of the command
	About      string        // what it is for, in its author's words
	If         string        // a permission rule that a call must fit
	Async      bool
	Other      []event.Member // its own members, and its group's, that no field above stands for
	Fault      string         // why the host rejects it; "" if it is well formed
	Position   string         // file:line

	layout       *Layout
	group, index int
}

// Handler returns a handler that runs a line on one of the host's events.
func (l *Layout) Handler(event, line string) Handler {
	return Handler{Event: event, Type: Command, Command: line, layout: l}
}

// Slot returns the index of the handler's group within its event, and its own within the group.
func (h Handler) Slot() (group, index int) { return h.group, h.index }

// Member returns the JSON of one of the handler's Other members, or "".
func (h Handler) Member(name string) string {
	if i := slices.IndexFunc(h.Other, func(m event.Member) bool { return m.Name == name }); i >= 0 {
		return h.Other[i].Value
	}
	return ""
}

// On returns the handler's event.
func (h Handler) On() Event {
	e, _ := h.layout.Event(h.Event)
	return e
}

// Kind returns the rules' row for the handler's event, which has no traits if there is none.
func (h Handler) Kind() *event.Kind { return h.On().Kind() }

// Line returns the command with its arguments, for people to read.
func (h Handler) Line() string { return strings.Join(append([]string{h.Command}, h.Args...), " ") }

// Identity is equal for handlers of which the host starts only one on an event.
func (h Handler) Identity() Identity {
	return Identity{
		h.Event, h.Type, h.Command, h.If, strings.Join(h.Args, "\x00"), len(h.Args), h.Direct,
	}
}

// Identity is the part of a handler by which the host tells it from others.
type Identity struct {
	event, kind, command, condition, args string
	count                                 int
	direct                                bool
}

// Selector is the matcher in effect, as a rule would write it: "" if the handler is
// started for every subject.
func (h Handler) Selector() string {
	switch {
	case h.Kind().Subject == "" || h.On().Unmatched || h.Matcher == "*" || h.Matcher == ".*":
		return ""
	case h.searches() && IsNameList(h.Matcher):
		return "(" + strings.TrimSpace(h.Matcher) + ")"
	}
	return h.Matcher
}

// Select sets the matcher to one whose Selector is a rule's.
func (h *Handler) Select(selector string) {
	h.Matcher = selector
	inner := strings.TrimSuffix(strings.TrimPrefix(selector, "("), ")")
	if h.searches() && IsNameList(inner) {
		h.Matcher = inner
	}
}

func (h Handler) searches() bool {
	return h.layout != nil && h.layout.Unanchored && h.Kind().Is(event.HasTool)
}

// IsNameList reports whether rules read a matcher as exact names, and not as a regular expression.
func IsNameList(matcher string) bool {
	return matcher != "" && !strings.ContainsFunc(matcher, func(r rune) bool {
		plain := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
		return !plain && !strings.ContainsRune("_- ,|", r)
	})
}

// Behavior is equal for handlers that behave alike, wherever they are written.
type Behavior struct {
	Identity
	selector, status, other string
	timeout                 time.Duration
	failClosed, async       bool
}

// Behavior returns all of the handler that matters to the host.
func (h Handler) Behavior() Behavior {
	other := fmt.Sprint(h.Other)
	return Behavior{h.Identity(), h.Selector(), h.Status, other, h.Timeout, h.FailClosed, h.Async}
}

// Equal reports whether two handlers behave alike.
func (h Handler) Equal(o Handler) bool { return h.Behavior() == o.Behavior() }

// Doubles reports whether two handlers start one command on the same occasions.
func (h Handler) Doubles(o Handler) bool {
	return h.Identity() == o.Identity() && h.Selector() == o.Selector()
}
