package dispatch

import (
	"errors"
	"path/filepath"
	"strings"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/drain"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/text"
)

// adopt takes the rules in force, and says what is wrong with the rule files.
func (r *run) adopt(loaded config.Loaded) {
	for _, name := range loaded.Deleted {
		r.tell("hookmux: " + name + " was deleted, so its rules are off.")
	}
	if r.set = loaded.Set; r.set == nil {
		r.line.Exit = trace.NoConfig
		return
	}
	if r.line.RuleSet = r.set.Hash; loaded.Problem == "" {
		return
	}
	problem := text.Head(loaded.Problem, 2000)
	r.line.Exit = trace.BadConfig
	r.note(errors.New(problem))
	if !loaded.Blind {
		r.tellOnce(loaded.Edit, "hookmux keeps the last good rules in force until this is mended:\n"+problem)
		return
	}
	r.tellOnce(loaded.Edit, "hookmux has no good copy of its rules, and asks before each tool call until this is mended:\n"+problem)
	if r.event.Is(event.BeforeCall) && !r.mending() {
		r.answers = append(r.answers, event.Answer{Decision: event.Ask, Reason: "hookmux cannot judge this call, because its rules do not load: " + problem})
	}
}

// mending reports whether a file tool reads or edits one of the rule files.
func (r *run) mending() bool {
	if e := r.event; e.Reads() || e.Writes() {
		for _, stem := range r.scope.Stems() {
			if ext := filepath.Ext(e.Path); (ext == ".yaml" || ext == ".yml") && disk.Resolve(stem+ext) == disk.Resolve(e.Path) {
				return true
			}
		}
	}
	return false
}

// housekeep runs when a session starts or ends.
func (r *run) housekeep() {
	r.note(drain.Carry(r.scope, r.event))
	if r.event.Name != event.SessionStart {
		return
	}
	session.Expire(r.scope.State, r.line.Time)
	names := r.unregistered()
	if names == nil {
		return
	}
	install := "hookmux install"
	if r.scope.User {
		install += " --user"
	}
	events := strings.Join(names, ", ")
	r.tellOnce(events, "hookmux is not registered for "+events+", which your rules need. Run `"+install+"`.")
}

// unregistered names the events that the rules need, and will not get.
func (r *run) unregistered() (names []string) {
	missing := settings.Unregistered(r.scope, r.set)
	if missing == 0 {
		return nil
	}
	// If not even this event is in the settings, a plugin or a flag has registered
	// hookmux, presumably for the events that install takes by default.
	elsewhere := settings.Unregistered(r.scope, &rule.Set{Rules: []rule.Rule{{On: rule.Only(r.event.Kind)}}}) != 0
	for _, kind := range missing.Kinds() {
		if !elsewhere || kind.Is(event.Costly) {
			names = append(names, kind.Name)
		}
	}
	return names
}
