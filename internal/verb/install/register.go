package install

import (
	"errors"
	"slices"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// wrappedEvents returns the events on which the user runs hookmux from a line of their own.
func (p *Plan) wrappedEvents(f *settings.File) map[string]bool {
	events := map[string]bool{}
	for _, h := range foreign(f) {
		events[h.Event] = events[h.Event] || h.Serves(p.sc)
	}
	return events
}

// inherit keeps the choices of an earlier install, and returns the events that it
// registered whole. --only-used chooses anew.
func (p *Plan) inherit(t *target) (whole rule.Events) {
	anew := p.opts.OnlyUsed
	for _, h := range own(t.File) {
		call, _ := h.Own()
		if h.Kind().Name == event.PreToolUse && !blocks(h) && (!call.Fallback || p.failsClosed(h)) {
			p.opts.FailOpen = true
		}
		if !anew && h.Selector() == "" {
			whole |= register.Kinds(h.On())
		}
		p.opts.OnlyUsed = true
	}
	return whole
}

func blocks(h settings.Handler) bool { return h.FailClosed || h.BlocksByStatus() }

// failsClosed reports whether the host could be asked to block when an entry fails.
func (p *Plan) failsClosed(entry settings.Handler) bool {
	return p.host.Entry(settings.Call{Program: settings.Name}, entry.On(), true).FailClosed
}

// entries returns the handlers that hookmux needs for a rule set and for events that it
// is to get whole.
func (p *Plan) entries(program string, set *rule.Set, whole rule.Events) (entries []settings.Handler) {
	call := settings.Call{Program: program, User: p.sc.User, Fallback: p.fallback}
	events := whole | register.Needs(p.host, set)
	for _, e := range p.layout.AllEvents() {
		kind := e.Kind()
		// SessionStart is where a later rule on an unregistered event is announced.
		needed := events&register.Kinds(e) != 0 || kind.Name == event.SessionStart
		if kind.Is(event.Hijacks) || (!needed && (p.opts.OnlyUsed || !e.Usual())) {
			continue
		}
		closed := e.Guards() && !p.opts.FailOpen
		entry := p.host.Entry(call, e, closed)
		narrow := p.opts.OnlyUsed && whole&register.Kinds(e) == 0 && !p.layout.IsBridge()
		if kind.Name == event.FileChanged || narrow {
			entry.Matcher = register.Matcher(p.host, set, e)
		}
		entries = append(entries, entry)
	}
	return entries
}

// register leaves the file with exactly one current entry for each event that
// needs one, and without the handlers in moved. It returns the number of events.
func (p *Plan) register(t *target, set *rule.Set, events rule.Events, moved []settings.Handler) (int, error) {
	program, err := program(p.sc)
	if err != nil {
		return 0, err
	}
	entries := p.loadedByClient(t, set, p.entries(program, set, events))
	if err := p.checkOtherFile(entries); err != nil {
		return 0, err
	}
	wrapped := p.wrappedEvents(t.File)
	stale := own(t.File)
	var added []settings.Handler
	for _, entry := range entries {
		switch current := slices.IndexFunc(stale, entry.Equal); {
		case wrapped[entry.Event]:
			p.warn("%s already runs hookmux on %s inside a longer command, which was left as it is",
				t.Name, entry.Event)
		case current >= 0:
			stale = slices.Delete(stale, current, current+1)
		default:
			added = append(added, entry)
		}
	}
	fallbacks, err := p.fallbacks(entries)
	if err != nil {
		return 0, unchanged(err)
	}
	outdated, missing := drift(t.File, fallbacks)
	p.warnOfDropped(outdated, fallbacks)
	if err := t.Add(slices.Concat(added, missing)...); err != nil {
		return 0, unchanged(err)
	}
	// Removing comes last, so that no key vanishes only to come back elsewhere.
	t.Remove(slices.Concat(stale, outdated, moved))
	p.probe = &entries[0]
	p.OldestClient = p.layout.Oldest(t.Demands()).String()
	p.Limits = append(p.Limits, register.Limits(p.host, set)...)
	p.warnOfHost(t)
	if p.layout.RootOnly && !p.sc.User {
		p.suggest(p.layout.Program, "start it in the project's root: in a subdirectory it runs no rule")
	}
	if t.after() != t.before {
		p.warnOfProgram(t, program)
	}
	return len(entries), nil
}

// registrationSummary says what a settings file holds of hookmux's, once that is registered.
func registrationSummary(t *target, events int) string {
	summary := "hookmux runs on " + text.Plural(events, "event")
	if n := len(slices.DeleteFunc(fallbacksIn(t.File), isNotice)); n > 0 {
		summary += "; " + text.Plural(n, "hook") + " kept for clones without it"
	}
	return summary
}

// checkOtherFile looks for hookmux in the scope's other settings file. The host
// starts equal commands once, and unequal ones side by side.
func (p *Plan) checkOtherFile(entries []settings.Handler) error {
	for _, theirs := range own(p.otherFile()) {
		beside := func(h settings.Handler) bool {
			return h.Event == theirs.Event && (p.layout.RunsDuplicates || h.Identity() != theirs.Identity())
		}
		if !slices.ContainsFunc(entries, beside) {
			continue
		}
		if p.layout.RunsDuplicates {
			p.warn("%s starts hookmux too, so every rule runs twice; remove that one", theirs.Position)
			break
		}
		doubled := theirs.Position + " starts hookmux by another command, so every rule "
		if p.opts.Local {
			return errors.New(doubled + "would run twice; " +
				"use that binary, or run hookmux install to bring it up to date")
		}
		p.warn("%sruns twice; run hookmux install --local", doubled)
		break
	}
	return nil
}

// warnOfHost says what will keep the host from running the file's hooks.
func (p *Plan) warnOfHost(t *target) {
	s := p.survey(t)
	p.host.Check(s)
	for _, f := range s.Findings {
		p.warn("%s: %s; %s", f.Where, f.What, f.Fix)
	}
}

func (p *Plan) warnOfProgram(t *target, program string) {
	shared := !p.sc.User && !p.opts.Local
	switch {
	case paths.IsAbs(program) && shared:
		p.warn("PATH does not lead to this binary, so the shared %s now holds this machine's path, %s; "+
			"put hookmux on PATH and install again, or use --local or --user", t.Name, program)
	case paths.IsAbs(program):
		p.warn("PATH does not lead to this binary, so %s holds its path, %s; install again if it moves",
			t.Name, program)
	}
	needs := "hookmux"
	if program == settings.Packaged {
		needs = "npm install"
	}
	switch {
	case p.fallback:
	case shared && !slices.ContainsFunc(own(t.File), blocks):
		p.warn("every clone of this project needs %s: without it no rule or script runs, and nothing is blocked", needs)
	case shared:
		ways := "--fail-open lets them pass"
		if !p.layout.IsBridge() {
			ways += ", and --fallback runs the scripts too"
		}
		p.warn("every clone of this project needs %s: without it tool calls are blocked, "+
			"with a line on how to install it (%s)", needs, ways)
	}
}
