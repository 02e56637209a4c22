package install

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
)

// target is the settings file that a plan edits.
type target struct {
	*settings.File
	path     string
	before   backup.Content
	original string // the File's text before any edit
}

func (p *Plan) openSettings() (*target, error) {
	t := &target{path: settings.Path(p.sc, p.opts.Local)}
	var err error
	if t.before, err = backup.Read(t.path); err == nil {
		t.File, err = settings.Parse(p.sc.Show(t.path), t.before.Text)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (nothing was changed)", err)
	}
	t.original = t.Text()
	return t, nil
}

func (t *target) after() backup.Content {
	if t.Text() == t.original {
		return t.before
	}
	return backup.Text(t.Text())
}

// loadable refuses a file in which the host would never run hookmux.
func (t *target) loadable() error {
	for _, flaw := range t.Flaws() {
		if flaw.Fatal() {
			return fmt.Errorf("%s: %s, so Claude Code ignores this whole file; mend that first (nothing was changed)", flaw.Position, flaw.Cause)
		}
	}
	return nil
}

func own(f *settings.File) []settings.Handler {
	return slices.DeleteFunc(f.Handlers(), func(h settings.Handler) bool { return !h.IsOwn() })
}

func foreign(f *settings.File) []settings.Handler {
	return slices.DeleteFunc(f.Handlers(), settings.Handler.IsOwn)
}

// wrapped returns the events on which the user runs hookmux from a line of their own.
func (p *Plan) wrapped(f *settings.File) map[string]bool {
	events := map[string]bool{}
	for _, h := range foreign(f) {
		events[h.Event] = events[h.Event] || h.Serves(p.sc)
	}
	return events
}

// inherit keeps the choices of an earlier install, and returns the events that it registered.
func (p *Plan) inherit(t *target) (events rule.Events) {
	for _, h := range own(t.File) {
		events |= rule.Only(h.Kind())
		p.opts.OnlyUsed = true
		p.opts.FailOpen = p.opts.FailOpen || h.Event == event.PreToolUse && !h.FailClosed && !h.BlocksByStatus()
	}
	return events
}

// entries returns the handlers that hookmux needs for a rule set and for further events.
func (p *Plan) entries(program string, set *rule.Set, events rule.Events) (entries []settings.Handler) {
	events |= set.Needs()
	for i := range event.Kinds {
		kind := &event.Kinds[i]
		// SessionStart is where a later rule on an unregistered event is announced.
		wanted := events.Has(kind) || kind.Name == event.SessionStart || !p.opts.OnlyUsed && !kind.Is(event.Costly)
		if !wanted || kind.Is(event.Hijacks) {
			continue
		}
		entry := settings.Entry(program, p.sc.User, kind)
		if settings.Guards(kind) && !p.opts.FailOpen {
			entry = entry.Closed()
		}
		if kind.Name == event.FileChanged {
			entry.Matcher = strings.Join(settings.Watched(set), "|")
		}
		entries = append(entries, entry)
	}
	return entries
}

// register leaves the file with exactly one current entry for each event that
// needs one, and without the handlers in moved. It returns the number of events.
func (p *Plan) register(t *target, set *rule.Set, events rule.Events, moved []settings.Handler) (int, error) {
	program, err := program()
	if err != nil {
		return 0, err
	}
	entries, wrapped, stale := p.entries(program, set, events), p.wrapped(t.File), own(t.File)
	entries = p.loadedByClient(t, set, entries)
	var added []settings.Handler
	if err := p.checkTwin(entries); err != nil {
		return 0, err
	}
	for _, entry := range entries {
		if wrapped[entry.Event] {
			p.warn("%s already runs hookmux on %s inside a longer command, which was left as it is", t.Name, entry.Event)
		} else if i := slices.IndexFunc(stale, entry.Equal); i >= 0 {
			stale = slices.Delete(stale, i, i+1)
		} else {
			added = append(added, entry)
		}
	}
	if err := t.Add(added...); err != nil {
		return 0, fmt.Errorf("%w (nothing was changed)", err)
	}
	// Removing comes last, so that no key vanishes only to come back elsewhere.
	t.Remove(slices.Concat(stale, moved))
	p.probe = &entries[0]
	p.warnOfWiring(t, program)
	p.OldestClient = settings.Oldest(t.Demands()).String()
	return len(entries), nil
}

// checkTwin looks for hookmux in the project's other settings file. The host
// starts equal commands once, and unequal ones side by side.
func (p *Plan) checkTwin(entries []settings.Handler) error {
	twin := p.twin()
	for _, theirs := range own(twin) {
		if !slices.ContainsFunc(entries, func(h settings.Handler) bool { return h.Event == theirs.Event && h.Identity() != theirs.Identity() }) {
			continue
		}
		if p.opts.Local {
			return fmt.Errorf("%s starts hookmux by another command, so every rule would run twice; use that binary, or run hookmux install to bring it up to date", theirs.Position)
		}
		p.warn("%s starts hookmux by another command, so every rule runs twice; run hookmux install --local", theirs.Position)
		break
	}
	return nil
}

// twin returns the project's other settings file. One that the host cannot read is empty.
func (p *Plan) twin() *settings.File {
	f, err := settings.Read(p.sc, settings.Path(p.sc, !p.opts.Local))
	if err != nil || p.sc.User {
		return settings.None()
	}
	return f
}

func (p *Plan) warnOfWiring(t *target, program string) {
	if t.Get("disableAllHooks").Bool() || p.twin().Get("disableAllHooks").Bool() {
		p.warn("disableAllHooks is set, so Claude Code runs no hook, hookmux included; remove that setting")
	}
	if t.after() == t.before {
		return
	}
	shared := !p.sc.User && !p.opts.Local
	switch {
	case filepath.IsAbs(program) && shared:
		p.warn("PATH does not lead to this binary, so the shared %s now holds this machine's path, %s; put hookmux on PATH and install again, or use --local", t.Name, program)
	case filepath.IsAbs(program):
		p.warn("PATH does not lead to this binary, so %s holds its path, %s; install again if it moves", t.Name, program)
	}
	switch {
	case shared && !slices.ContainsFunc(own(t.File), func(h settings.Handler) bool { return h.FailClosed }):
		p.warn("every clone of this project needs hookmux: without it no rule or script runs, and nothing is blocked")
	case shared:
		p.warn("every clone of this project needs hookmux: without it tool calls are blocked, with a line on how to install it (--fail-open lets them pass)")
	}
}
