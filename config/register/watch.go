package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Matcher returns the narrowest matcher by which a host's event brings a set all
// that it needs. If the set needs nothing of the event, that is "" too.
func Matcher(h host.Host, set *rule.Set, e settings.Event) string {
	return watched(h, rulesFor(h, set), e).matcher(h, e)
}

// watched returns the files or the tools that a set needs of an event.
func watched(h host.Host, set *rule.Set, e settings.Event) selection {
	kind := e.Kind()
	if kind.Name == event.FileChanged {
		return watchedFiles(set, kind)
	}
	if !kind.Is(event.HasTool) || kind.CountsAs() != nil {
		return selection{all: true}
	}
	var s selection
	followsChanges := set.Draining()
	followsShells := set.Draining()
	for r, alone := range set.Singly() {
		if alone.Needs()&Kinds(e) == 0 {
			continue
		}
		if r.On&Kinds(e) != 0 {
			s.add(h, r.Matcher)
			s.addRenamed(h, r.Matcher)
			if r.SecondHand && len(alone.Rules) > 0 {
				s.patterns = append(s.patterns, "mcp_.*") // any server's tool may run a command
			}
			// Whatever is refused, the agent must not run `hookmux allow` unseen.
			isRefusable := kind.Name == event.PreToolUse && canRefuse(alone)
			if isRefusable || (len(alone.Rules) > 0 && alone.Rules[0].GuardsEveryShell()) {
				s.addShells(h)
			}
		}
		s.all = s.all || (kind.Is(event.HasOutput) && looksBack(alone))
		if r.On&Kinds(e) == 0 {
			followsChanges = true
			followsShells = followsShells || !recallsOnlyFiles(alone)
		}
	}
	if set.Draining() && kind.Is(event.HasOutput) {
		s.patterns = append(s.patterns, "mcp_.*") // any server's tool may change files
	}
	for _, tool := range h.Table().Tools {
		if (followsChanges && tool.Class == event.Write) || (followsShells && tool.Class == event.Shell) {
			s.names = append(s.names, tool.Name)
		}
	}
	return s
}

// recallsOnlyFiles reports whether all that a set needs of the past is what file tools wrote.
func recallsOnlyFiles(set *rule.Set) bool {
	prompt, _ := event.Lookup(event.UserPromptSubmit)
	return set.Recalls()&rule.Paths != 0 && !set.Needs().Has(prompt)
}

func canRefuse(set *rule.Set) bool {
	refuses := func(r rule.Rule) bool { return r.CanRefuse() }
	return len(set.Scripts) > 0 || slices.ContainsFunc(set.Rules, refuses)
}

// looksBack reports whether any earlier call can matter to a set. The Stop budget asks
// whether there was one.
func looksBack(set *rule.Set) bool {
	budgeted := func(r rule.Rule) bool { return r.Class == rule.Gate && r.On.Any(event.EndsTurn) }
	return slices.ContainsFunc(set.Rules, budgeted) || set.Histories() != nil
}

// watchedFiles lists the files that rules name. The host watches only what a matcher spells out.
func watchedFiles(set *rule.Set, kind *event.Kind) (s selection) {
	for r := range set.Triggers() {
		if r.Mode != rule.Off && r.On.Has(kind) && r.Matcher.Source != "" {
			s.names = append(s.names, strings.Split(r.Matcher.Source, "|")...)
		}
	}
	return s
}

// Registration is the entries that run a scope's rules under a host.
type Registration struct {
	host    host.Host
	entries []settings.Handler
}

// Read finds a scope's registration in its settings files.
func Read(h host.Host, sc scope.Scope) Registration {
	r := Registration{host: h}
	layout := h.Settings()
	for _, f := range layout.Files(sc, layout.Places(sc)) {
		for _, entry := range f.Handlers() {
			if entry.Serves(sc) {
				r.entries = append(r.entries, entry)
			}
		}
	}
	return r
}

// Has reports whether there is an entry for an event, however narrow.
func (r Registration) Has(kind *event.Kind) bool {
	return slices.ContainsFunc(r.entries, func(entry settings.Handler) bool {
		return Kinds(entry.On()).Has(kind)
	})
}

// Fix is the command that adds what is missing, and keeps a narrowed registration narrow.
func (r Registration) Fix(sc scope.Scope) string {
	command := "hookmux install" + r.host.Settings().Flag
	if sc.User {
		command += " --user"
	}
	return command + NarrowFlag(r.entries)
}

// NarrowFlag returns the flag of install that keeps entries narrow, or "" if they are not.
func NarrowFlag(entries []settings.Handler) string {
	leavesToolsOut := func(entry settings.Handler) bool {
		return entry.Dispatches() && entry.Kind().Is(event.HasTool) && entry.Selector() != ""
	}
	if slices.ContainsFunc(entries, leavesToolsOut) {
		return " --only-used"
	}
	return ""
}

// Missing returns the events of which a set needs something that no entry passes on.
func (r Registration) Missing(set *rule.Set) (missing rule.Events) {
	set = rulesFor(r.host, set)
	needs := Needs(r.host, set)
	for _, e := range r.host.Settings().AllEvents() {
		if needs&Kinds(e) == 0 {
			continue
		}
		onAnother := func(h settings.Handler) bool { return h.Event != e.Name }
		entries := slices.DeleteFunc(slices.Clone(r.entries), onAnother)
		if len(entries) == 0 || !watched(r.host, set, e).coveredBy(r.host, entries) {
			missing |= needs & Kinds(e)
		}
	}
	return missing
}
