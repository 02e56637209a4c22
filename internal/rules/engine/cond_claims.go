package engine

import (
	"slices"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/claim"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&claimsCondition)

var claimsCondition = condition{
	op:     "claims",
	doc:    "What the model's last message says, in English and in its own voice, of a check.",
	levels: onEvent, needs: event.HasReply, cost: costSearch + 3,
	shape:   func(grammar) *shape { return yamldoc.Choice("claim", claim.Names[:]...).Some() },
	compile: compileClaims,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		if slices.Contains(c.Words, claim.FailingTests) && claim.FallsShort(ev.Event.Reply) {
			return Yes
		}
		return ev.any(c.Sub, nil)
	},
	show: func(c *rule.Cond) string { return Listed(c.Words) },
}

// compileClaims makes a reply condition of each form, so that the compiled rules
// hold their literal tests, and a reply that claims nothing compiles no expression.
func compileClaims(k clause) rule.Cond {
	regexes := func(phrases []claim.Phrase) (all []pattern.Regex) {
		for _, phrase := range phrases {
			regex, err := pattern.Compile(phrase.Pattern)
			if err != nil {
				k.Add(k.value.At, "%v", err)
			}
			all = append(all, regex)
		}
		return all
	}
	cond := rule.Cond{Words: k.value.Texts()}
	for _, name := range cond.Words {
		for _, form := range claim.Forms(name) {
			cond.Sub = append(cond.Sub, rule.Cond{
				Op: rule.Reply, Regex: regexes(form.Phrases),
				Detail: &rule.Detail{Except: regexes(form.Unless), Lines: form.Raw, Prose: !form.Raw},
			})
		}
	}
	return cond
}
