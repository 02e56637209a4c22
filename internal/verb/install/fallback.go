package install

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/git"
	"hookmux/internal/text"
)

// noticeStart begins the line that tells a user without hookmux what they lack.
const noticeStart = `echo '{"systemMessage": "hookmux is not installed, so these rules are not in force: `

// hasFallback reports whether a file was registered with --fallback.
func hasFallback(f *settings.File) bool {
	return slices.ContainsFunc(f.Handlers(), func(h settings.Handler) bool {
		call, _ := h.Own()
		return call.Fallback || h.IsFallback()
	})
}

func fallbacksIn(f *settings.File) []settings.Handler {
	return slices.DeleteFunc(f.Handlers(), func(h settings.Handler) bool { return !h.IsFallback() })
}

func isNotice(h settings.Handler) bool {
	line, _ := h.Guarded()
	return strings.HasPrefix(line, noticeStart)
}

// fallbacks returns the handlers that stand in for hookmux's entries. Nothing of a local
// rule file reaches the shared settings.
func (p *Plan) fallbacks(entries []settings.Handler) (handlers []settings.Handler, err error) {
	if !p.fallback || len(entries) == 0 {
		return nil, nil
	}
	rules, err := p.openRules()
	if err != nil {
		return nil, err
	}
	if !p.opts.Local && p.layout.Unshared(p.sc) {
		return nil, fmt.Errorf("git ignores %s, and --fallback would copy its scripts into settings "+
			"that git commits; add !%[1]s to .gitignore, or pass --fallback=false", rules.name)
	}
	set, err := config.Compile(slices.Concat(rules.main, rules.as(p.planned(rules.path).Text))...)
	if err != nil {
		return nil, err
	}
	var hooks []settings.Handler
	for i := range set.Scripts {
		// Without hookmux a script is all that there is of the rule that replaced it.
		s := &set.Scripts[i]
		if s.Source.File == rules.name && (s.Mode == rule.Enforce || set.Replaces(s.ID)) {
			hooks = append(hooks, register.Script(p.host, s)...)
		}
	}
	call, _ := entries[0].Own()
	for _, h := range append(hooks, p.notice(set)...) {
		if slices.ContainsFunc(entries, func(e settings.Handler) bool { return e.Event == h.Event }) {
			handlers = append(handlers, p.layout.Fallback(call, h))
		}
	}
	return handlers, nil
}

// notice returns the hook that names a set's rules when a new session starts, if it has any.
func (p *Plan) notice(set *rule.Set) []settings.Handler {
	var ids []string
	for _, r := range set.Rules {
		if r.Mode == rule.Enforce {
			ids = append(ids, r.ID)
		}
	}
	for _, d := range set.Drains {
		if d.Mode == rule.Enforce {
			ids = append(ids, d.ID)
		}
	}
	if ids == nil || (p.opts.Local && hasFallback(p.otherFile())) { // one notice is enough
		return nil
	}
	// An id holds nothing that the shell or JSON would read.
	h := p.layout.Handler(event.SessionStart, noticeStart+strings.Join(ids, ", ")+`."}'`)
	h.Matcher = "startup"
	return []settings.Handler{h}
}

// drift returns the fallbacks that a file should not have, and those that it lacks.
func drift(f *settings.File, wanted []settings.Handler) (stale, missing []settings.Handler) {
	stale = fallbacksIn(f)
	for _, h := range wanted {
		if i := slices.IndexFunc(stale, h.Equal); i >= 0 {
			stale = slices.Delete(stale, i, i+1)
		} else {
			missing = append(missing, h)
		}
	}
	return stale, missing
}

// warnOfDropped names the fallbacks whose line goes for good. Someone without hookmux may
// have edited one.
func (p *Plan) warnOfDropped(stale, added []settings.Handler) {
	for _, h := range stale {
		line, _ := h.Guarded()
		stays := slices.ContainsFunc(added, func(o settings.Handler) bool {
			other, _ := o.Guarded()
			return other == line
		})
		if p.fallback && !stays && !isNotice(h) {
			p.warn("%s: no script of the rule file runs %s, so that fallback is taken out",
				h.Position, text.Head(line, 64))
		}
	}
}

// suggestFallback names the flag, if others will get the settings.
func (p *Plan) suggestFallback(t *target) {
	if !p.fallback && !p.sc.User && git.Holds(context.Background(), t.Path) {
		p.suggest(p.command("migrate --fallback"), "keep the hooks working in a clone without hookmux")
	}
}
