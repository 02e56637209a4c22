package engine

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// parts returns a call that changes several files as one call for each, so that
// what a rule excepts for one file does not excuse another. For any other it is nil.
func (s *Situation) parts() (parts []*Situation) {
	if s.Event.Class != event.Write || len(s.Event.Files) < 2 {
		return nil
	}
	for i, file := range s.Event.Files {
		part := *s.Event
		part.Path, part.Files = file.Path, s.Event.Files[i:i+1]
		parts = append(parts, s.with(&part))
	}
	return parts
}

// judgeParts returns the result of each part on which a rule has something to
// say, or else one miss. An allow must hold for all of them.
func judgeParts(r *rule.Rule, parts []*Situation) (results []Result) {
	var miss Result
	for _, part := range parts {
		result := part.judge(r, part.Event.Input)
		switch {
		case r.Verb() == rule.Allow && !result.Outcome.Hit():
			return []Result{result}
		case !result.Outcome.Hit() && result.Outcome != event.Error:
			miss = result
		case !slices.ContainsFunc(results, result.repeats):
			results = append(results, result)
		}
	}
	if results == nil {
		return []Result{miss}
	}
	return results
}

// repeats reports whether a result of a rule would only say again what another has.
func (r *Result) repeats(other Result) bool {
	onlyWords := len(r.Rule.Actions) == 1 && r.Verb != rule.Log && r.Rule.Actions[0].Exec == nil
	return r.Outcome == other.Outcome && r.Text == other.Text && (onlyWords || r.Outcome == event.Error)
}
