package install

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// migration is all that decides whether a handler can move.
type migration struct {
	*Plan
	wrapped   map[string]bool              // the events on which a line of the user's runs hookmux
	present   twins                        // in the file that is migrated
	scripts   twins                        // in the rule files, with the id as their position
	elsewhere map[settings.Identity]string // positions in the other files that the host loads beside this one
	ids       map[settings.Behavior]string // of the scripts in the file that hooks move to

	asksAsync, asksParent *regexp.Regexp
}

func (p *Plan) newMigration(t *target, set *rule.Set) migration {
	m := migration{
		Plan: p, wrapped: p.wrapped(t.File), present: newTwins(t.Handlers()),
		elsewhere: map[settings.Identity]string{}, ids: map[settings.Behavior]string{},

		asksAsync:  regexp.MustCompile(`async\\?["']?\s*:\s*[Tt]rue`),
		asksParent: regexp.MustCompile(`\bPPID\b|getppid|\.ppid\b`),
	}
	for _, h := range slices.Backward(p.elsewhere(t)) {
		m.elsewhere[h.Identity()] = h.Position
	}
	var scripted []settings.Handler
	for i := range set.Rules {
		r := &set.Rules[i]
		if r.Class != rule.Script {
			continue
		}
		for _, h := range settings.Script(r) {
			h.Position = r.ID
			scripted = append(scripted, h)
			if r.Mode == rule.Enforce && r.Local == p.opts.Local && unconditional(r) {
				m.ids[h.Behavior()] = r.ID
			}
		}
	}
	m.scripts = newTwins(scripted)
	return m
}

func (p *Plan) elsewhere(t *target) (handlers []settings.Handler) {
	for _, sc := range []scope.Scope{scope.Find(true, p.sc.Start), Locate(scope.Find(false, p.sc.Start))} {
		for _, path := range settings.Paths(sc) {
			if f, err := settings.Read(sc, path); err == nil && disk.Resolve(path) != disk.Resolve(t.path) {
				handlers = append(handlers, f.Handlers()...)
			}
		}
	}
	return handlers
}

// obstacle says why a handler would not behave the same as a script, or returns "".
func (m migration) obstacle(h settings.Handler) string {
	if reason := m.ownObstacle(h); reason != "" {
		return reason
	}
	if position, found := m.elsewhere[h.Identity()]; found {
		return position + " registers the same command; the host runs the two once, and would then run both"
	}
	if twin, found := m.present.unequal(h); found {
		return twin.Position + " has the same command with other settings; the host runs the two once, so merge them"
	}
	if m.ids[h.Behavior()] != "" {
		return ""
	}
	if twin, found := m.scripts.beside(h); found {
		return "the script " + twin.Position + " has the same command with other settings; keep one of the two"
	}
	alone := ruleFile{name: "trial"}
	if _, _, err := alone.with(script{"trial", h}); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		_, cause, _ = strings.Cut(cause, ": ") // the position is in a file that is never written
		return "it is no valid script: " + cause
	}
	return ""
}

// ownObstacle is an obstacle that no other handler has a part in.
func (m migration) ownObstacle(h settings.Handler) string {
	kind, known := event.Lookup(h.Event)
	_, badMatcher := rule.ParseMatcher(h.Selector())
	code := h.Code(m.sc)
	for _, check := range []struct {
		holds  bool
		reason string
	}{
		{!known, "this is no event that hookmux knows"},
		{h.Fault != "", "the host rejects it: " + h.Fault},
		{h.Type != "command", "its type is " + h.Type + ", and only commands can be scripts"},
		{h.Dispatches(), "it runs hookmux itself"},
		{!kind.Is(event.Scripted), "hookmux does not model every answer to " + h.Event},
		{h.Async, "it is async, and hookmux waits for its scripts"},
		{m.asksAsync.MatchString(code), `it may answer {"async": true}, and what it says after that would be lost`},
		{h.Event == event.SessionStart && strings.Contains(code, "CLAUDE_ENV_FILE"), "it writes CLAUDE_ENV_FILE, of which the host gives each hook its own"},
		{m.asksParent.MatchString(code), "it asks for its parent process, which would be a new hookmux each time; use CLAUDE_PID"},
		{h.If != "", `it has an "if", which only the host can judge; remove that and give the script a when`},
		{h.Status != "", `its "statusMessage" would be lost; remove that to move it`},
		{len(h.Other) > 0, fmt.Sprintf("a script has nothing for %q; remove that to move it", strings.Join(h.Other, ", "))},
		{badMatcher != nil, fmt.Sprint("hookmux cannot reproduce its ", badMatcher)},
		{h.Event == event.StopFailure && strings.ContainsAny(h.Matcher, ", -"), "the host splits this event's matchers at | only"},
		{h.Timeout > kind.Ceiling()-rule.Margin, fmt.Sprintf("its timeout of %.0f s does not fit in hookmux's own %.0f s; timeouts are seconds", h.Timeout.Seconds(), kind.Ceiling().Seconds())},
		{h.FailClosed && (!settings.Guards(kind) || m.opts.FailOpen), "it blocks when it cannot run, and hookmux's own entry for " + h.Event + " does not"},
		{m.wrapped[h.Event], "hookmux runs on " + h.Event + " inside a longer command, which may not pass every call on"},
	} {
		if check.holds {
			return check.reason
		}
	}
	return ""
}
