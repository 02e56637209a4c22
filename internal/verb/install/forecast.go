package install

import (
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	hooks "hookmux/internal/script"
	"hookmux/internal/script/predict"
)

// Forecast says whether hookmux will have to start a moved script, judged on ordinary calls.
type Forecast struct {
	ID      string `json:"id"`
	Calls   int    `json:"calls"`   // the ordinary calls that were tried
	Skipped int    `json:"skipped"` // and those on which it is proved silent, or which its "if" leaves out
	Because string `json:"because,omitempty"`
	Advice  string `json:"advice,omitempty"`
}

// forecast predicts each moved script as the hook will. It starts none.
func (p *Plan) forecast(set *rule.Set) {
	moved := map[string]settings.Handler{}
	for _, h := range p.Moved {
		moved[h.ID] = h.handler
	}
	var predictor predict.Predictor
	client := hooks.Host{Project: p.sc.Root, Env: p.layout.Environment(p.sc)}
	for _, r := range register.Enforced(set) {
		handler, isMoved := moved[r.ID]
		if !isMoved {
			continue
		}
		f := Forecast{ID: r.ID}
		for _, e := range p.ordinaryCalls(r) {
			f.Calls++
			prediction := client.Predict(&predictor, r, e)
			if prediction.Silent || !r.Routed(e) {
				f.Skipped++
			} else if f.Because == "" {
				f.Because = strings.ReplaceAll(prediction.String(), p.sc.Root+"/", "")
			}
		}
		if f.Skipped == 0 {
			f.Advice = adviceFor(f, r.On.Kinds()[0], handler.MayAnswer(p.sc))
		}
		p.Forecasts = append(p.Forecasts, f)
	}
}

func adviceFor(f Forecast, kind *event.Kind, mayAnswer bool) string {
	switch {
	case f.Calls == 0:
		return "hookmux stats will show how often it is skipped"
	case kind.Name == event.SessionStart || kind.Name == event.SessionEnd:
		return "leave it, since no tool call waits for it"
	case mayAnswer || kind.Is(event.BeforeCall):
		return "turn it into a rule, or give it a when"
	case kind.Is(event.HasTool):
		return "give it a when, or background: true if it only observes"
	}
	return "set background: true if it only observes"
}

// ordinaryCalls returns harmless events on which a script's matcher fits, as the script would get them.
func (p *Plan) ordinaryCalls(r *rule.Rule) (calls []*event.Event) {
	kind := r.On.Kinds()[0]
	for _, s := range p.sketches(kind, r.Matcher) {
		s.Host, s.Event, s.Session = p.host.Name(), kind.Name, "forecast"
		s.Prompt, s.Reply = "Where is this function defined?", "It is in the second file."
		if e, err := host.Stage(&s, p.sc.Root, p.sc.Home); err == nil && r.Matcher.Selects(e) {
			calls = append(calls, e)
		}
	}
	return calls
}

func (p *Plan) sketches(kind *event.Kind, m rule.Matcher) (sketches []event.Sketch) {
	if !kind.Is(event.HasTool) {
		subjects := slices.Concat(m.Names(), kind.Subjects(), []string{""})
		return []event.Sketch{{Topic: subjects[max(slices.IndexFunc(subjects, m.Exactly), 0)]}}
	}
	var tried []event.Class
	for _, tool := range p.host.Table().Tools {
		if slices.Contains(tried, tool.Class) || !m.Takes(tool.Name, tool.Aliases) {
			continue
		}
		tried = append(tried, tool.Class)
		switch tool.Class {
		case event.Shell:
			for _, command := range []string{"ls -la", "git status --short", "grep -rn TODO src | head"} {
				sketches = append(sketches, event.Sketch{Tool: tool.Name, Command: command})
			}
		case event.Write:
			for _, path := range []string{"README.md", "src/app.ts", "src/app.py"} {
				sketches = append(sketches, event.Sketch{Tool: tool.Name, Path: path, Old: "one", New: "two"})
			}
		case event.Read:
			sketches = append(sketches, event.Sketch{Tool: tool.Name, Path: "README.md"})
		default:
		}
	}
	if sketches != nil {
		return sketches
	}
	spelled := strings.NewReplacer(".*", "x", ".+", "x", "^", "", "$", "", "(", "", ")", "").Replace(m.Source)
	others := slices.Concat(m.Names(), p.layout.Subjects(kind), strings.Split(spelled, "|"))
	return []event.Sketch{{Tool: others[max(slices.IndexFunc(others, m.WithAliases(host.Aliases)), 0)]}}
}
