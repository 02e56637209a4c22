package install

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
)

// migration is all that decides whether a handler can move.
type migration struct {
	*Plan
	wrapped    map[string]bool              // the events on which a line of the user's runs hookmux
	present    commandIndex                 // in the file that is migrated
	scripts    commandIndex                 // in the rule files, with the id as their position
	elsewhere  map[settings.Identity]string // positions in the other files that the host loads
	ids        map[settings.Behavior]string // of the scripts in the file that hooks move to
	asksParent *regexp.Regexp
	exposure   exposure
}

func (p *Plan) newMigration(t *target, rules *ruleFile, set *rule.Set) migration {
	m := migration{
		Plan:       p,
		wrapped:    p.wrappedEvents(t.File),
		present:    newCommandIndex(p.host, t.Handlers()),
		elsewhere:  p.elsewhere(t),
		exposure:   p.exposure(t, rules),
		ids:        map[settings.Behavior]string{},
		asksParent: regexp.MustCompile(`\bPPID\b|getppid|\.ppid\b`),
	}
	var scripted []settings.Handler
	for i := range set.Scripts {
		r := &set.Scripts[i]
		for _, h := range register.Script(p.host, r) {
			h.Position = r.ID
			scripted = append(scripted, h)
			if r.Mode == rule.Enforce && r.Local == p.opts.Local && unconditional(r) {
				m.ids[movedBehavior(h)] = r.ID
			}
		}
	}
	m.scripts = newCommandIndex(p.host, scripted)
	return m
}

// elsewhere returns where each command stands in the user's and the present project's other files.
func (p *Plan) elsewhere(t *target) map[settings.Identity]string {
	positions := map[settings.Identity]string{}
	project := p.layout.Nearest(p.sc.Other(false))
	for _, f := range slices.Backward(p.layout.Files(project, p.layout.Loaded(project))) {
		if disk.Resolve(f.Path) == disk.Resolve(t.Path) {
			continue
		}
		for _, h := range f.Handlers() {
			positions[h.Identity()] = h.Position
		}
	}
	return positions
}

// obstacles says, for each hook, why it would not behave the same as a script, or "".
func (m migration) obstacles(s *settings.Survey) []string {
	reasons := m.host.Obstacles(s)
	var movable []movedHook
	for i, h := range s.Hooks {
		reasons[i] = cmp.Or(m.ownObstacle(h), reasons[i], m.duplicateObstacle(h.Handler),
			m.exposure.obstacle(h.Handler))
		if reasons[i] == "" {
			movable = append(movable, movedHook{"trial-" + strconv.Itoa(i), clamped(h.Handler, sharedTimeout)})
		}
	}
	if m.invalid(movable...) == "" { // one trial for all is much the cheapest
		return reasons
	}
	for i, h := range s.Hooks {
		if reasons[i] == "" {
			reasons[i] = m.invalid(movedHook{"trial", clamped(h.Handler, sharedTimeout)})
		}
	}
	return reasons
}

// ownObstacle is an obstacle that no other handler has a part in.
func (m migration) ownObstacle(h settings.Hook) string {
	on, known := m.layout.Event(h.Event)
	matcher, badMatcher := rule.ParseMatcher(h.Selector())
	switch {
	case !known:
		return "this is no event that hookmux knows"
	case h.Fault != "":
		return "the host rejects it: " + h.Fault
	case h.Type != settings.Command:
		return "its type is " + h.Type + ", and only commands can be scripts"
	case h.Dispatches():
		return "it runs hookmux itself"
	case !on.Kind().Is(event.Scripted):
		return "hookmux does not model every answer to " + h.Event
	case h.Async:
		return "it is async, and hookmux waits for its scripts"
	case m.asksParent.MatchString(h.Code):
		return "it asks for its parent process, which would be a new hookmux each time"
	case h.If != "" && !on.Kind().Is(event.HasTool):
		return `it has an "if", with which it never runs on ` + h.Event
	case h.If != "" && !m.reproducesIf(h.If):
		return `it has an "if" that only the host can judge; remove that and give the script a when`
	case len(h.Other) > 0:
		return fmt.Sprintf("a script cannot keep its %q as written; mend or remove that to move it",
			h.Other[0].Name)
	case badMatcher != nil:
		return fmt.Sprint("hookmux cannot reproduce its ", badMatcher)
	case on.Kind().Is(event.HasTool) && !register.Reproduces(m.host, h.Handler, matcher):
		return "its matcher names tools that " + m.layout.Title +
			" calls otherwise; as a script it would run on them"
	case h.FailClosed && (!on.Guards() || m.opts.FailOpen):
		return "it blocks when it cannot run, and hookmux's own entry for " + h.Event + " does not"
	case m.wrapped[h.Event]:
		return "hookmux runs on " + h.Event + " inside a longer command, which may not pass every call on"
	}
	return ""
}

func (m migration) reproducesIf(condition string) bool {
	_, reproducible := m.layout.Condition(condition)
	return reproducible
}

// duplicateObstacle finds the handler's command elsewhere.
func (m migration) duplicateObstacle(h settings.Handler) string {
	if m.layout.RunsDuplicates {
		return ""
	}
	if position, found := m.elsewhere[h.Identity()]; found {
		return position + " registers the same command; the host runs the two once, and would then run both"
	}
	if duplicate, found := m.present.unequal(h); found {
		return duplicate.Position + " has the same command with other settings; " +
			"the host runs the two once, so merge them"
	}
	if duplicate, found := m.scripts.beside(h); found && m.ids[movedBehavior(h)] == "" {
		return "the script " + duplicate.Position +
			" has the same command with other settings; keep one of the two"
	}
	return ""
}

// invalid says why scripts would not compile in a file of their own, or returns "".
func (m migration) invalid(scripts ...movedHook) string {
	alone := ruleFile{host: m.host, name: "trial"}
	_, _, err := alone.with(scripts...)
	if err == nil {
		return ""
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	_, cause, _ = strings.Cut(cause, ": ") // the position is in a file that is never written
	return "it is no valid script: " + cause
}
