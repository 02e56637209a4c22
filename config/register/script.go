package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/host/wire"
	"hookmux/internal/rules/rule"
)

// Script returns the handlers that do under a host what a script does: one for
// each of its events, and none if the script was written for other hosts.
func Script(h host.Host, s *rule.Script) (handlers []settings.Handler) {
	layout := h.Settings()
	unserved := s.On
	for _, e := range layout.AllEvents() {
		if unserved&Kinds(e) == 0 || !s.RunsUnder(h.Name()) {
			continue
		}
		unserved &^= Kinds(e)
		handler := layout.Handler(e.Name, s.Command)
		handler.Direct = s.Direct
		handler.Args = s.Args
		handler.If = s.If
		handler.Timeout, handler.FailClosed = s.Timeout, s.FailClosed
		if s.Source != nil {
			handler.About, handler.Status = s.Source.Why, s.Source.Status
		}
		handler.Select(s.Matcher.Source)
		if e.Kind().Is(event.HasTool) && !Reproduces(h, handler, s.Matcher) {
			var tools selection
			tools.add(h, s.Matcher)
			handler.Matcher = tools.matcher(h, e)
		}
		handlers = append(handlers, handler)
	}
	return handlers
}

// Reproduces reports whether a script's matcher selects the same tools as a handler's
// does under the host.
func Reproduces(h host.Host, handler settings.Handler, m rule.Matcher) bool {
	if h.Settings().Unanchored && settings.IsNameList(m.Source) {
		return false
	}
	theirs, err := rule.ParseMatcher(handler.Selector())
	return err == nil && !slices.ContainsFunc(h.Table().Tools, func(tool wire.Tool) bool {
		return selects(m, tool) != hostSelects(h, theirs, tool)
	})
}

// Starts reports whether a host starts a handler on an event, as far as its matcher decides.
func Starts(h host.Host, handler settings.Handler, e *event.Event) bool {
	m, err := rule.ParseMatcher(handler.Selector())
	switch {
	case err != nil || !Kinds(handler.On()).Has(e.Kind):
		return false
	case !e.Is(event.HasTool):
		return m.Selects(e)
	case h.Settings().Unanchored && settings.IsNameList(m.Source) && m.Source != "":
		inTool := func(name string) bool { return strings.Contains(e.Tool, name) }
		return slices.ContainsFunc(m.Names(), inTool)
	}
	return hostSelects(h, m, wire.Tool{Name: e.Tool, ToolType: e.ToolType})
}
