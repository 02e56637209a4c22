package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// triage returns the handlers that leave the settings file, and of those the
// ones that the rule file does not hold yet.
func (p *Plan) triage(t *target, rules *ruleFile, set *rule.Set) (moved []settings.Handler, added []movedHook, err error) {
	m := p.newMigration(t, rules, set)
	s := p.surveyHooks(t)
	reasons := m.obstacles(s)
	ids := m.name(s.Hooks, reasons, newIDs(set, p.opts.Local))
	if err := p.checkChoice(ids, set); err != nil {
		return nil, nil, err
	}
	written := map[string]bool{}
	for i, reason := range reasons {
		h := s.Hooks[i].Handler
		id := ids[i]
		reason = cmp.Or(reason, p.notChosen(id))
		if reason != "" {
			p.Kept = append(p.Kept, hook(id, h, reason))
			continue
		}
		p.warnOfHook(h)
		if m.ids[movedBehavior(h)] == "" && !written[id] { // written twice, run once
			written[id] = true
			added = append(added, movedHook{id, h})
		}
		moved = append(moved, h)
		p.Moved = append(p.Moved, hook(id, h, ""))
	}
	return moved, added, nil
}

// name gives each hook an id, whatever the choice. Those that can move come first.
func (m migration) name(hooks []settings.Hook, obstacles []string, names ids) []string {
	named := make([]string, len(hooks))
	given := maps.Clone(m.ids)
	for _, movable := range []bool{true, false} {
		for i, h := range hooks {
			if movable != (obstacles[i] == "") {
				continue
			}
			key := movedBehavior(h.Handler)
			if given[key] == "" {
				given[key] = names.next(h.Handler)
			}
			named[i] = given[key]
		}
	}
	return named
}

// checkChoice refuses an id that names neither a hook nor one that has moved before.
func (p *Plan) checkChoice(ids []string, set *rule.Set) error {
	for _, id := range slices.Concat(p.opts.Only, p.opts.Except) {
		switch {
		case slices.Contains(ids, id):
		case slices.ContainsFunc(set.Scripts, func(s rule.Script) bool { return s.ID == id }):
			p.warn("%s has moved already; %s puts every script back", id, p.command("uninstall"))
		case len(ids) == 0:
			return unchanged(fmt.Errorf("no hook has the id %q; none is left to move", id))
		default:
			return unchanged(fmt.Errorf("no hook has the id %q; %s", id, text.Hint(id, slices.Compact(ids))))
		}
	}
	return nil
}

// notChosen says why the user's choice leaves a hook, or returns "".
func (p *Plan) notChosen(id string) string {
	switch {
	case slices.Contains(p.opts.Except, id):
		return "--except names " + id
	case len(p.opts.Only) > 0 && !slices.Contains(p.opts.Only, id):
		return "--only does not name " + id
	}
	return ""
}

// warnOfHook says what is amiss with a hook that moves all the same.
func (p *Plan) warnOfHook(h settings.Handler) {
	if p.client.DropsArgs(h) {
		p.warn("%s: %s ran this hook without its args; as a script it gets them", h.Position, p.client)
	}
	if what, fix := register.DeadMatcher(h.Kind(), h.Selector(), p.layout.Subjects(h.Kind())); what != "" {
		p.warn("%s: %s, under hookmux as before; %s", h.Position, what, fix)
	}
	for _, needed := range h.Needs() {
		path := settings.Locate(p.sc, needed.Word)
		elsewhere := p.sc.User && path != settings.Locate(scope.Scope{Home: p.sc.Home}, needed.Word)
		if elsewhere || strings.Contains(strings.TrimPrefix(path, p.sc.Root), "$") {
			continue // it depends on the project, or on the environment
		}
		var fault *fs.PathError
		if _, err := disk.Read(path, 1); errors.As(err, &fault) && !errors.Is(err, disk.ErrTooLarge) {
			p.warn("%s: %s cannot be read (%v), so the hook moves unchecked, and may fail", h.Position,
				p.sc.Show(path), fault.Err)
		}
	}
}
