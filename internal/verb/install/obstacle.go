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
	present   []settings.Handler // of the file that is migrated
	rules     *ruleFile
	set       *rule.Set
	elsewhere []settings.Handler // of the other files that the host loads beside this one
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
	for _, other := range m.elsewhere {
		if other.Identity() == h.Identity() {
			return other.Position + " registers the same command; the host runs the two once, and would then run both"
		}
	}
	for _, twin := range m.present {
		if twin.Identity() == h.Identity() && !twin.Equal(h) && overlap(twin, h) {
			return twin.Position + " has the same command with other settings; the host runs the two once, so merge them"
		}
	}
	if m.adopted(h) != "" {
		return ""
	}
	for i := range m.set.Rules {
		r := &m.set.Rules[i]
		if r.Class == rule.Script && slices.ContainsFunc(settings.Script(r), func(s settings.Handler) bool { return s.Identity() == h.Identity() && overlap(s, h) }) {
			return fmt.Sprintf("the script %s has the same command with other settings; keep one of the two", r.ID)
		}
	}
	if _, _, err := m.rules.with(script{newIDs(m.set, m.opts.Local).next(h), h}); err != nil {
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
		{regexp.MustCompile(`async\\?["']?\s*:\s*[Tt]rue`).MatchString(code), `it may answer {"async": true}, and what it says after that would be lost`},
		{h.Event == event.SessionStart && strings.Contains(code, "CLAUDE_ENV_FILE"), "it writes CLAUDE_ENV_FILE, of which the host gives each hook its own"},
		{regexp.MustCompile(`\bPPID\b|getppid|\.ppid\b`).MatchString(code), "it asks for its parent process, which would be a new hookmux each time; use CLAUDE_PID"},
		{h.If != "", `it has an "if", which only the host can judge; remove that and give the script a when`},
		{h.Status != "", `its "statusMessage" would be lost; remove that to move it`},
		{len(h.Other) > 0, fmt.Sprintf("a script has nothing for %q; remove that to move it", strings.Join(h.Other, ", "))},
		{badMatcher != nil, fmt.Sprint("hookmux cannot reproduce its ", badMatcher)},
		{h.Event == event.StopFailure && strings.ContainsAny(h.Matcher, ", -"), "the host splits this event's matchers at | only"},
		{h.Timeout > kind.Ceiling()-rule.Margin, fmt.Sprintf("its timeout of %.0f s does not fit in hookmux's own %.0f s; timeouts are seconds", h.Timeout.Seconds(), kind.Ceiling().Seconds())},
		{h.FailClosed && (h.Event != event.PreToolUse || m.opts.FailOpen), "it blocks when it cannot run, and hookmux's own entry for " + h.Event + " does not"},
		{m.wraps(m.present, h.Event), "hookmux runs on " + h.Event + " inside a longer command, which may not pass every call on"},
	} {
		if check.holds {
			return check.reason
		}
	}
	return ""
}

// adopted returns the id of a script that already does what a handler does, or "".
func (m migration) adopted(h settings.Handler) string {
	for _, r := range scripts(m.set) {
		if r.Local == m.opts.Local && does(r, h) {
			return r.ID
		}
	}
	return ""
}

// overlap reports whether one event might start both handlers.
func overlap(a, b settings.Handler) bool {
	first, errFirst := rule.ParseMatcher(a.Selector())
	second, errSecond := rule.ParseMatcher(b.Selector())
	if errFirst != nil || errSecond != nil || len(first.Names()) == 0 || len(second.Names()) == 0 {
		return true
	}
	return slices.ContainsFunc(first.Names(), second.Match) || slices.ContainsFunc(second.Names(), first.Match)
}
