// Package inventory lists the hooks that a host will run, each with its source and with why
// it stays there. doctor, bench and migrate show it, so that they give one view.
//
// Start at Elsewhere, which finds the hooks outside a scope's own files. Rows lays a list out.
package inventory

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// Hook is one handler or script, with its secrets masked.
type Hook struct {
	Source   string `json:"source"` // a file, a plugin, a skill or an agent
	Position string `json:"position"`
	Event    string `json:"event"`
	Matcher  string `json:"matcher,omitempty"`
	Command  string `json:"command"`
	Why      string `json:"why"` // it stays where it is
}

// Review is what install and migrate would make of one of a scope's settings files.
type Review struct {
	Hooks []Hook // its own, each with why it has not moved
	// Stale are fallbacks that no script stands for, and Missing those that it lacks.
	Stale, Missing []settings.Handler
	OldNotice      bool // it tells a user without hookmux of other rules than there are
}

// New describes a handler.
func New(sc scope.Scope, h settings.Handler, source, why string) Hook {
	return Hook{
		Source: source, Position: h.Position, Event: h.Event, Matcher: h.Matcher,
		Command: secret.Mask(cmp.Or(h.Line(), "("+h.Type+")"), sc.Home), Why: why,
	}
}

// Scripts lists those that a rule set runs under a host.
func Scripts(h host.Host, sc scope.Scope, set *rule.Set) (hooks []Hook) {
	for i := range set.Scripts {
		s := &set.Scripts[i]
		if s.Mode == rule.Off {
			continue
		}
		for _, handler := range register.Script(h, s) {
			handler.Position = s.Source.Position
			hooks = append(hooks, New(sc, handler, s.Source.File, "hookmux runs it as a script"))
		}
	}
	return hooks
}

// Bundles lists the plugins, skills and agents that bring hooks to a scope.
func Bundles(h host.Host, sc scope.Scope) []settings.Bundle {
	layout := h.Settings()
	if layout.Bundles == nil {
		return nil
	}
	return layout.Bundles(layout, sc, layout.Files(sc, layout.Loaded(sc)))
}

// Elsewhere lists the hooks that run in a scope, but are in none of its own files.
func Elsewhere(h host.Host, sc scope.Scope) (hooks []Hook) {
	if !sc.User {
		hooks = ofUser(h, sc)
	}
	for _, b := range Bundles(h, sc) {
		for _, handler := range b.Handlers {
			hooks = append(hooks, New(sc, handler, b.Name, b.Why))
		}
	}
	return hooks
}

// ofUser lists the hooks that the user has in every project.
func ofUser(h host.Host, project scope.Scope) (hooks []Hook) {
	layout := h.Settings()
	user := project.Other(true)
	why := "it is yours in every project; hookmux migrate" + layout.Flag + " --user takes those"
	registered := false
	for _, f := range layout.Files(user, layout.Places(user)) {
		for _, handler := range f.Handlers() {
			registered = registered || handler.Serves(user)
			if !handler.IsOwn() && !handler.IsFallback() {
				hooks = append(hooks, New(user, handler, f.Name, why))
			}
		}
	}
	if set, err := config.Read(user); err == nil && registered {
		hooks = append(hooks, Scripts(h, user, set)...)
	}
	return hooks
}

// Rows lays hooks out for a tabwriter, below a heading for each source and reason.
func Rows(hooks []Hook) (rows []string) {
	const longest = 64
	var headings []string
	below := map[string][]string{}
	for _, h := range hooks {
		heading := "  " + text.Line(h.Source+": "+h.Why)
		if !slices.Contains(headings, heading) {
			headings = append(headings, heading)
		}
		on := text.Head(text.Line(strings.TrimSpace(h.Event+" "+h.Matcher)), longest/2)
		below[heading] = append(below[heading], "    "+on+"\t"+text.Ends(text.Line(h.Command), longest))
	}
	for _, heading := range headings {
		rows = append(append(rows, heading), below[heading]...)
	}
	return rows
}
