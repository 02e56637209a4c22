// Package nudges owns what only speaks: the actions context, message, log and
// run, and the built-in nudges. Speak carries them out.
package nudges

import (
	"errors"

	"hookmux/internal/event"
	"hookmux/internal/rules/action"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Speak carries out those actions of a fired rule that decide nothing. One that
// fails does not keep the others from running.
func Speak(wait action.Wait, sc scope.Scope, hit *engine.Result) (said event.Answer, faults error) {
	for i := range hit.Rule.Actions {
		var err error
		switch a := &hit.Rule.Actions[i]; a.Verb {
		case rule.Context:
			said.Context, err = action.Words(wait, hit, a)
		case rule.Message:
			said.Message, err = action.Words(wait, hit, a)
		case rule.Log:
			err = log(sc, hit, a)
		case rule.Run:
			_, err = action.Run(wait, hit, a.Exec, nil)
		}
		faults = errors.Join(faults, err)
	}
	return said, faults
}
