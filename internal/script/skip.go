package script

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
)

// Predict says whether a script need not be started on an event, or why it must be.
func (c Client) Predict(p *predict.Predictor, s *rule.Script, e *event.Event) predict.Prediction {
	return c.PredictInvocation(p, &s.Invocation, cmp.Or(Offer(s, e), e))
}

// PredictInvocation is Predict, for a program and the event as the program would get it.
// It heeds what real runs have shown in the client's State.
func (c Client) PredictInvocation(
	p *predict.Predictor, inv *rule.Invocation, e *event.Event,
) predict.Prediction {
	prediction, _ := c.prove(p, &ledger{dir: c.State}, inv, e)
	return prediction
}

// prove returns a prediction and, if it is one of silence, its proof.
func (c Client) prove(
	p *predict.Predictor, l *ledger, inv *rule.Invocation, e *event.Event,
) (predict.Prediction, *proof) {
	if inv.AlwaysStart {
		return predict.Prediction{Reason: "has predict: false"}, nil
	}
	ignored := func(stdout, stderr string) bool { return saysNothing(stdout, stderr, e) }
	prediction := p.OfHook(c.Spec(inv, e), ignored)
	if !prediction.Silent {
		return prediction, nil
	}
	proof := newProof(inv, &prediction)
	if l.dir != "" && l.refutes(proof) {
		const reason = "spoke when it was predicted not to, and has not changed since"
		return predict.Prediction{Reason: reason}, nil
	}
	return prediction, proof
}

// saysNothing reports whether an event's host takes the output of a script that
// exits with 0 exactly as it takes silence. Plain text and an approval never pass,
// even where they have no effect.
func saysNothing(stdout, stderr string, e *event.Event) bool {
	h := host.Of(e)
	if strings.TrimSpace(stdout) != "" {
		if event.TooDeep(stdout) || !gjson.Valid(stdout) || approves(gjson.Parse(stdout)) {
			return false
		}
	}
	answer, err := h.Read(&event.Ending{Stdout: stdout, Stderr: stderr}, e)
	return err == nil && answer.Action() == "" && !h.Detaches(stdout)
}

// approves reports whether a value holds the word by which any host's hooks allow a call.
func approves(value gjson.Result) (found bool) {
	if !value.IsObject() {
		return value.Str == "allow" || value.Str == "approve"
	}
	value.ForEach(func(_, member gjson.Result) bool {
		found = approves(member)
		return !found
	})
	return found
}
