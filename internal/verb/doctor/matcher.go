package doctor

import (
	"slices"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// checkRuleMatchers reports the gates and nudges that no event can reach.
func (e *examiner) checkRuleMatchers() {
	for i := range e.set.Rules {
		r := &e.set.Rules[i]
		kinds := r.On.Kinds()
		differs := func(k *event.Kind) bool {
			return !slices.Equal(host.RuleSubjects(k), host.RuleSubjects(kinds[0]))
		}
		alike := !slices.ContainsFunc(kinds, differs)
		if r.Mode != rule.Off && !r.Source.Builtin && alike {
			e.checkMatcher(r.Source.Position, kinds[0], r.Matcher.Source, host.RuleSubjects(kinds[0]))
		}
	}
}

func (e *examiner) checkMatcher(where string, kind *event.Kind, source string, known []string) {
	if m, err := rule.ParseMatcher(source); kind.Subject == "" && (err != nil || m.Source != "") {
		e.advise("matcher-ignored", where,
			kind.Name+" ignores matchers, so this runs every time", "remove the matcher")
	} else if what, fix := register.DeadMatcher(kind, source, known); what != "" {
		e.problem("dead-matcher", where, what, fix)
	}
}
