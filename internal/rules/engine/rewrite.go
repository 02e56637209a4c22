package engine

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

// lastInput returns the tool's input after every enforced rewrite, or "" if there is none.
func lastInput(results []Result) (input string) {
	for i := range results {
		if results[i].Input != "" && results[i].Rule.Mode == rule.Enforce {
			input = results[i].Input
		}
	}
	return input
}

// review judges the gates again on a rewritten input, and keeps the stricter
// result of each: a rewrite can neither slip past a refusal nor inherit an allow.
func (s *Situation) review(results []Result, input string) {
	rewritten := s.with(s.Event.WithInput(input))
	parts := rewritten.parts()
	if parts == nil {
		parts = []*Situation{rewritten}
	}
	for i := range results {
		first := &results[i]
		switch verb := first.Rule.Verb(); {
		case verb == rule.Allow && first.Outcome.Hit():
			if again := rewritten.weighRule(first.Rule); again.hit == nil {
				*first = again
			}
		case verb == rule.Check && first.Outcome.Hit():
			if again := rewritten.weighRule(first.Rule); again.hit != nil {
				first.Rewritten = &again
			}
		case (verb == rule.Deny || verb == rule.Ask || verb == rule.Check) && first.hit == nil:
			if again := judgeParts(first.Rule, parts)[0]; again.Verb != "" {
				*first = again
			}
		}
	}
}

// rewriteAgain applies the gates' rewrites on top of the input that a script
// gave, which saw only the original. Where the two collide, the gate wins.
func (s *Situation) rewriteAgain(results []Result, input string) string {
	theirs := s.with(s.Event.WithInput(input))
	for i := range results {
		result := &results[i]
		switch {
		case result.Rule.Verb() != rule.Rewrite || result.Rule.Mode != rule.Enforce:
			continue
		case result.Outcome == event.Fired:
			result.hit = &evaluation{Situation: theirs, findings: result.hit.findings}
			result.Input = result.reapply(input)
		case result.hit == nil:
			if again := theirs.judge(result.Rule, input); again.Verb != "" {
				*result = again
			}
		}
		if result.Input != "" {
			input = result.Input
		}
	}
	return input
}

// reapply makes a rewrite that has fired on another input. A replacement that no
// longer finds its text gives the field the value that it gave before.
func (r *Result) reapply(input string) string {
	for _, setting := range r.settings() {
		if setting.Replace.Source == "" || setting.Replace.Match(event.InputField(input, setting.Name)) {
			input = set(input, setting, r.Lookup(""))
		} else {
			input = event.SetField(input, setting.Name, event.Quote(event.InputField(r.Input, setting.Name)))
		}
	}
	return input
}

// settings returns what a rewrite sets, under the host's names.
func (r *Result) settings() []rule.Setting {
	settings := slices.Clone(r.Rule.Actions[0].Fields)
	for i := range settings {
		settings[i].Name = r.hit.Event.InputName(settings[i].Name)
	}
	return settings
}

// rewrite applies a rule's settings to a tool's input.
func rewrite(input string, settings []rule.Setting, lookup template.Lookup) string {
	for _, setting := range settings {
		input = set(input, setting, lookup)
	}
	return input
}

func set(input string, setting rule.Setting, lookup template.Lookup) string {
	value := setting.Value
	switch {
	case setting.Replace.Source != "":
		with := template.Text(value, func(name string) (template.Value, bool) {
			v, ok := lookup(name)
			literal := strings.ReplaceAll(strings.Join(v.Words, " "), "$", "$$")
			return template.Value{Words: []string{literal}}, ok
		})
		value = setting.Replace.Regexp().ReplaceAllString(event.InputField(input, setting.Name), with)
	case setting.Name == "command":
		value = template.Line(value, lookup)
	case !setting.JSON:
		value = template.Text(value, lookup)
	}
	if !setting.JSON {
		value = event.Quote(value)
	}
	return event.SetField(input, setting.Name, value)
}
