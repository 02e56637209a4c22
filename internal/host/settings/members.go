package settings

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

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
				h := Handler{Event: event.key, layout: f.layout, group: g, index: i, Position: f.position(n)}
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
			h.readMatcher(m)
		} else if m.key != "hooks" {
			h.keep(m)
		}
	}
	for _, m := range n.items {
		switch {
		case m.key == "type":
			h.Type = h.Text(m.key, m.value())
		case m.key == "command":
			h.Command = h.Text(m.key, m.value())
		case !h.layout.Set(h, m.key, m.value()):
			h.keep(m)
		}
	}
	t, known := h.layout.typeNamed(h.Type)
	if !known {
		h.Fault = `its "type" is not ` + h.layout.typeNames()
	} else if t.Needs != "" {
		h.Require(n.member(t.Needs).isString(), t.Needs, "given, as a string")
	}
}

func (h *Handler) readMatcher(m *node) {
	if m.raw != "null" || !h.layout.OptionalMembers {
		h.Matcher = h.Text(m.key, m.value())
		h.HasMatcher = true
	}
}

func (h *Handler) keep(m *node) {
	h.Other = append(h.Other, event.Member{Name: m.key, Value: m.raw})
}

func (l *Layout) typeNamed(name string) (t Type, known bool) {
	if i := slices.IndexFunc(l.Types, func(t Type) bool { return t.Name == name }); i >= 0 {
		return l.Types[i], true
	}
	return Type{}, false
}

func (l *Layout) typeNames() string {
	names := l.Types[0].Name
	for i, t := range l.Types[1:] {
		if i == len(l.Types)-2 {
			names += " or " + t.Name
		} else {
			names += ", " + t.Name
		}
	}
	return names
}

// Require makes it the handler's fault that a member is not what it must be, unless that holds.
func (h *Handler) Require(holds bool, key, what string) bool {
	if !holds {
		h.Fault = fmt.Sprintf("%q must be %s", key, what)
	}
	return holds
}

// Text returns a member that must be a string.
func (h *Handler) Text(key string, value gjson.Result) string {
	h.Require(value.Type == gjson.String, key, "a string")
	return value.Str
}

// Duration returns a number of units as a time. One that would overflow is merely very long.
func Duration(number float64, unit time.Duration) time.Duration {
	const longest = 1e9 * float64(time.Second)
	return time.Duration(min(number*float64(unit), longest))
}

// Number writes a time as a number of units, or as "" if it is 0.
func Number(d, unit time.Duration) string {
	if d == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(d)/float64(unit), 'f', -1, 64)
}

// Quote writes text as a JSON string, or as "" if there is none.
func Quote(text string) string {
	if text == "" {
		return ""
	}
	return event.Quote(text)
}

// groupJSON returns a group that holds only this handler.
func (l *Layout) groupJSON(h Handler) string {
	var group, handler event.Object
	handler.Text("type", Command)
	handler.JSON("command", event.Quote(h.Command))
	handler.Members(l.Members(h))
	handler.Members(h.Other)
	group.Text("matcher", h.Matcher)
	group.JSON("hooks", "["+handler.String()+"]")
	return group.String()
}
