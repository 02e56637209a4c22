package settings

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// Handler is one hook in a settings file.
type Handler struct {
	Event      string
	Matcher    string
	Type       string
	Command    string
	Direct     bool // the args form: no shell is started
	Args       []string
	Timeout    time.Duration // 0 is the host's default
	FailClosed bool          // onFailure: block
	Status     string        // statusMessage
	If         string
	Async      bool     // async or asyncRewake
	Other      []string // the keys, its own or its group's, that no field above stands for
	Fault      string   // why the host rejects it; "" if it is well formed
	Position   string   // file:line

	group, index int
}

// Script returns the handlers that do what a script does: one for each of its events.
func Script(r *rule.Rule) []Handler {
	var handlers []Handler
	exec := r.Action(rule.Launch).Exec
	for _, kind := range r.On.Kinds() {
		handlers = append(handlers, Handler{
			Event: kind.Name, Matcher: r.Matcher.Source, Type: "command", Command: exec.Commands[0],
			Direct: exec.Direct, Args: exec.Args, Timeout: exec.Timeout, FailClosed: exec.FailClosed,
		})
	}
	return handlers
}

// Kind returns the row of the handler's event, which has no traits if the event is unknown.
func (h Handler) Kind() *event.Kind {
	kind, _ := event.Lookup(h.Event)
	return kind
}

// Line returns the command with its arguments, for people to read.
func (h Handler) Line() string { return strings.Join(append([]string{h.Command}, h.Args...), " ") }

// Identity is equal for handlers of which the host starts only one on an event.
func (h Handler) Identity() Identity {
	return Identity{h.Event, h.Type, h.Command, h.If, strings.Join(h.Args, "\x00"), len(h.Args), h.Direct}
}

// Identity is the part of a handler by which the host tells it from others.
type Identity struct {
	event, kind, command, condition, args string
	count                                 int
	direct                                bool
}

// Selector is the matcher in effect: "" if the handler is started for every subject.
func (h Handler) Selector() string {
	if h.Kind().Subject == "" || h.Matcher == "*" || h.Matcher == ".*" {
		return ""
	}
	return h.Matcher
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
	other := strings.Join(h.Other, "\x00")
	return Behavior{h.Identity(), h.Selector(), h.Status, other, h.Timeout, h.FailClosed, h.Async}
}

// Equal reports whether two handlers behave alike.
func (h Handler) Equal(o Handler) bool { return h.Behavior() == o.Behavior() }

// Behaviors returns the set of the handlers' behaviours.
func Behaviors(handlers []Handler) map[Behavior]bool {
	set := make(map[Behavior]bool, len(handlers))
	for _, h := range handlers {
		set[h.Behavior()] = true
	}
	return set
}

// Handlers lists the file's hooks in the order written.
func (f *File) Handlers() []Handler {
	var handlers []Handler
	hooks := f.root.member("hooks")
	if !hooks.isObject() {
		return nil
	}
	for _, event := range hooks.items {
		for g, group := range event.elements() {
			for i, n := range group.member("hooks").elements() {
				h := Handler{Event: event.key, group: g, index: i, Position: f.position(n)}
				h.read(group, n)
				handlers = append(handlers, h)
			}
		}
	}
	return handlers
}

func (h *Handler) read(group, n *node) {
	if !n.isObject() {
		h.Fault = "it is not an object"
		return
	}
	for _, m := range group.items {
		if m.key == "matcher" {
			h.Matcher = h.text(m)
		} else if m.key != "hooks" {
			h.Other = append(h.Other, m.key)
		}
	}
	for _, m := range n.items {
		h.set(m)
	}
	needs := ""
	switch h.Type {
	case "command":
		needs = "command"
	case "prompt", "agent":
		needs = "prompt"
	case "http":
		needs = "url"
	case "mcp_tool":
		needs = "tool"
	default:
		h.Fault = `its "type" is not command, prompt, agent, http or mcp_tool`
		return
	}
	h.require(n.member(needs).isString(), needs, "given, as a string")
}

func (h *Handler) set(m *node) {
	value := m.value()
	switch m.key {
	case "type":
		h.Type = h.text(m)
	case "command":
		h.Command = h.text(m)
	case "statusMessage":
		h.Status = h.text(m)
	case "if":
		h.If = h.text(m)
	case "args":
		h.Direct = h.require(m.isArray(), m.key, "a list of strings")
		for _, arg := range m.elements() {
			h.require(arg.isString(), m.key, "a list of strings")
			h.Args = append(h.Args, arg.value().Str)
		}
	case "timeout":
		const longest = 1e9 // seconds; more would overflow
		if h.require(value.Type == gjson.Number && value.Num > 0, m.key, "a number of seconds above 0") {
			h.Timeout = time.Duration(min(value.Num, longest) * float64(time.Second))
		}
	case "async", "asyncRewake":
		h.require(value.IsBool(), m.key, "true or false")
		h.Async = h.Async || value.Bool()
	case "onFailure":
		h.FailClosed = value.Str == "block"
		h.require(h.FailClosed || value.Str == "continue", m.key, `"block" or "continue"`)
	default:
		h.Other = append(h.Other, m.key)
	}
}

func (h *Handler) text(m *node) string {
	h.require(m.isString(), m.key, "a string")
	return m.value().Str
}

func (h *Handler) require(holds bool, key, what string) bool {
	if !holds {
		h.Fault = fmt.Sprintf("%q must be %s", key, what)
	}
	return holds
}

// groupJSON returns a group that holds only this handler.
func (h Handler) groupJSON() string {
	matcher := ""
	if h.Matcher != "" {
		matcher = `"matcher":` + quote(h.Matcher) + ","
	}
	return "{" + matcher + `"hooks":[` + h.json() + "]}"
}

// json returns the handler as the host wants it, with the fields that hookmux ever writes.
func (h Handler) json() string {
	out := `{"type":"command","command":` + quote(h.Command)
	if h.Direct {
		args := make([]string, len(h.Args))
		for i, arg := range h.Args {
			args[i] = quote(arg)
		}
		out += `,"args":[` + strings.Join(args, ",") + "]"
	}
	if h.Timeout > 0 {
		out += `,"timeout":` + strconv.FormatFloat(h.Timeout.Seconds(), 'f', -1, 64)
	}
	if h.FailClosed {
		out += `,"onFailure":"block"`
	}
	if h.Status != "" {
		out += `,"statusMessage":` + quote(h.Status)
	}
	return out + "}"
}

func quote(s string) string { return string(event.AppendString(nil, s)) }
