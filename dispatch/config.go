package dispatch

import (
	"errors"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/turn/drain"
)

// adopt takes the rules in force, and says what is wrong with the rule files.
func (r *run) adopt(loaded config.Loaded) {
	r.tellLosses(loaded)
	if r.set = loaded.Set; r.set == nil {
		r.line.Exit = trace.NoConfig
		return
	}
	r.line.RuleSet = r.set.Hash
	r.showOverrides()
	if loaded.Rebuilt && r.event.Is(event.CanMessage) && r.event.Name != event.SessionStart {
		r.checkRegistration()
	}
	if loaded.Problem == "" {
		return
	}
	problem := text.Head(loaded.Problem, 2000)
	r.line.Exit = trace.BadConfig
	r.note(errors.New(problem))
	if !loaded.Blind {
		r.tellOnce(loaded.Edit, "hookmux keeps the last good rules in force until this is mended:\n"+problem)
		return
	}
	const blind = "hookmux has no good copy of its rules, and asks before each tool call until this is mended:\n"
	r.tellOnce(loaded.Edit, blind+problem)
	if r.event.Is(event.BeforeCall) && !r.mending() {
		reason := "hookmux cannot judge this call, because its rules do not load: " + problem
		r.answers = append(r.answers, event.Answer{Decision: event.Ask, Reason: reason})
	}
}

// tellLosses says what an edit took away. An event that can tell nothing leaves that to the next.
func (r *run) tellLosses(loaded config.Loaded) {
	if loaded.Told == nil || !r.event.Is(event.CanMessage) {
		return
	}
	for _, name := range loaded.Deleted {
		r.tell("hookmux: " + name + " was deleted, so its rules are off.")
	}
	if loaded.Removed != nil {
		ids := text.Head(strings.Join(loaded.Removed, ", "), 2000)
		r.tell("hookmux: an edit of the rules removed " + ids + ". If that was not meant, restore the file.")
	}
	r.session.Later(func() error {
		loaded.Told()
		return nil
	})
}

// showOverrides traces what later files did to the rules for this event, and
// tells the user what they tried to do to a locked one.
func (r *run) showOverrides() {
	for _, o := range r.set.Overrides {
		if o.On&rule.For(r.event.Kind) != 0 || r.event.Name == event.SessionStart {
			r.line.Overrides = append(r.line.Overrides, trace.Override{ID: o.ID, Change: string(o.Change), By: o.By})
		}
	}
	if r.set.Ignored != nil {
		attempts := text.Head(strings.Join(r.set.Ignored, "\n"), 2000)
		r.tellOnce("locked "+attempts, "hookmux keeps its locked rules in force:\n"+attempts)
	}
}

// mending reports whether a file tool reads or edits rule files, and no others.
func (r *run) mending() bool {
	e := r.event
	isOther := func(file event.File) bool { return !r.isRuleFile(disk.Resolve(file.Path)) }
	return (e.Reads() || e.Writes()) && !slices.ContainsFunc(e.Files, isOther)
}

func (r *run) isRuleFile(path string) bool {
	return slices.Contains(r.set.Extended, path) || slices.ContainsFunc(r.scope.Sources(), func(s scope.Source) bool {
		return disk.Resolve(s.Path) == path || (s.Rival != "" && disk.Resolve(s.Rival) == path)
	})
}

// unloadedIn names the kind of place in which the session began, if the host would
// not have run a script there. One that has local settings always loads those, but
// the shared ones only from the directory in which it starts.
func (r *run) unloadedIn(script *rule.Rule) string {
	switch sc := r.scope; {
	case script.Local || sc.User || r.host.Settings().Local == "":
	case sc.Start != sc.Root && disk.Resolve(sc.Start) != disk.Resolve(sc.Root):
		return "subdirectory"
	case !disk.Exists(r.host.Settings().Place(sc, false).Path) && sc.Borrows(sc.RuleFile(false)):
		return "worktree"
	}
	return ""
}

// housekeep runs when a session starts or ends.
func (r *run) housekeep() {
	if r.event.Name == event.SessionEnd && r.event.Cleared && r.set.Draining() {
		r.scanEdits() // of a turn that was interrupted
	}
	r.note(drain.Carry(r.scope, r.event))
	if r.event.Name != event.SessionStart {
		return
	}
	session.Expire(r.scope.State, r.line.Time)
	session.Expire(r.scope.Base, r.line.Time) // of the asks
	r.checkRegistration()
}
