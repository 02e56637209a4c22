package dispatch

import (
	"errors"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/outbox"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// longestNotice bounds, in bytes, what a message quotes from the rule files.
const longestNotice = 2000

// load takes the rules in force, and says what is wrong with the rule files.
func (r *run) load() {
	e := r.Event
	loaded := config.Load(r.scope, e.Kind)
	r.set = loaded.Set
	if r.registration.Plugin {
		r.restrain(loaded.Digest)
		r.leaveToFallbacks()
	}
	tellRemovals(&r.Box, loaded)
	if r.set == nil {
		r.Line.Exit = trace.NoConfig
	} else {
		r.Line.RuleSet = r.set.Hash
		showOverrides(&r.Box, r.set)
		if loaded.Rebuilt && e.Is(event.CanMessage) && e.Name != event.SessionStart {
			r.setup().checkRegistration()
		}
		r.reportProblem(loaded)
	}
	if e.Name == event.SessionStart {
		r.setup().tellHiddenRules()
	}
}

// reportProblem speaks for rule files that do not compile.
func (r *run) reportProblem(loaded config.Loaded) {
	if loaded.Problem == "" {
		return
	}
	problem := text.Head(loaded.Problem, longestNotice)
	r.Line.Exit = trace.BadConfig
	r.Note(errors.New(problem))
	if !loaded.Blind {
		const keeps = "hookmux keeps the last good rules in force until this is mended:\n"
		r.TellOnce(loaded.Edit, keeps+problem)
		return
	}
	const asks = "hookmux has no good copy of its rules, " +
		"and asks before each tool call until this is mended:\n"
	r.TellOnce(loaded.Edit, asks+problem)
	if r.Event.Is(event.BeforeCall) && !mendsRules(r.Event, r.scope, r.set) {
		reason := "hookmux cannot judge this call, because its rules do not load: " + problem
		r.Add(event.Answer{Decision: event.Ask, Reason: reason})
	}
}

// tellRemovals says what an edit took away. An event that can tell nothing leaves that to the next.
func tellRemovals(out *outbox.Box, loaded config.Loaded) {
	if loaded.Told == nil || !out.Event.Is(event.CanMessage) {
		return
	}
	for _, name := range loaded.Deleted {
		out.Tell("hookmux: " + name + " was deleted, so its rules are off.")
	}
	if loaded.Removed != nil {
		ids := text.Head(strings.Join(loaded.Removed, ", "), longestNotice)
		out.Tell("hookmux: an edit of the rules removed " + ids + ". " +
			"If that was not meant, restore the file.")
	}
	out.Session.Later(func() error {
		loaded.Told()
		return nil
	})
}

// showOverrides traces what later files did to the rules for this event, and
// tells the user what they tried to do to a locked one.
func showOverrides(out *outbox.Box, set *rule.Set) {
	for _, o := range set.Overrides {
		if o.On&rule.For(out.Event.Kind) != 0 || out.Event.Name == event.SessionStart {
			override := trace.Override{ID: o.ID, Change: string(o.Change), By: o.By}
			out.Line.Overrides = append(out.Line.Overrides, override)
		}
	}
	if set.Ignored != nil {
		attempts := text.Head(strings.Join(set.Ignored, "\n"), longestNotice)
		out.TellOnce("locked "+attempts, "hookmux keeps its locked rules in force:\n"+attempts)
	}
}

// mendsRules reports whether a file tool reads or edits rule files, and no others.
func mendsRules(e *event.Event, sc scope.Scope, set *rule.Set) bool {
	ruleFiles := slices.Clone(set.Extended)
	for _, source := range sc.Sources() {
		ruleFiles = append(ruleFiles, disk.Resolve(source.Path))
		if source.Rival != "" {
			ruleFiles = append(ruleFiles, disk.Resolve(source.Rival))
		}
	}
	isOther := func(f event.File) bool { return !slices.Contains(ruleFiles, disk.Resolve(f.Path)) }
	return (e.Reads() || e.Writes()) && !slices.ContainsFunc(e.Files, isOther)
}
