package stats

import (
	"cmp"
	"slices"

	"hookmux/internal/label"
	"hookmux/internal/rule"
	"hookmux/internal/trace"
)

// Pair compares one revision of a rule with the script that it replaces, on the
// lines that are still kept.
type Pair struct {
	Rule   string `json:"rule"`
	Rev    string `json:"rev"`
	Script string `json:"script"`

	BothQuiet  int `json:"both_quiet"`
	BothFired  int `json:"both_fired"`  // with the same action
	ByAnother  int `json:"by_another"`  // another rule that replaces the script did as the script did
	ScriptOnly int `json:"script_only"` // what retiring the script would lose
	RuleOnly   int `json:"rule_only"`
	Differed   int `json:"differed"` // both fired, with different actions
	Unjudged   int `json:"unjudged"` // one of the two failed, or its answer is not known

	Compared int     `json:"compared"`
	Rate     float64 `json:"rate"`
	Verdict  string  `json:"verdict"` // agrees, disagrees, or unproven if the two never fired together
}

// The keys of a comparison hold the rule set's hash. A rule or script that is
// missing from a line was not routed to it only if that rule set had both.
type (
	scriptKey struct{ set, script string }
	pairKey   struct {
		scriptKey
		revision
	}
)

// comparison gathers Pairs from lines.
type comparison struct {
	together table[pairKey, Pair]
	apart    table[pairKey, Pair]  // lines without the script
	alone    table[scriptKey, int] // fires of a script on lines without any rule that replaces it
}

func (c *comparison) add(l *trace.Line) {
	for i := range l.Rules {
		r := &l.Rules[i]
		if r.Kind == trace.ScriptKind {
			alone := c.alone.at(scriptKey{l.RuleSet, r.ID})
			if action, _ := answer(r); action != "" && !slices.ContainsFunc(l.Rules, func(other trace.Rule) bool { return other.Replaces == r.ID }) {
				*alone++
			}
		}
		if r.Replaces == "" {
			continue
		}
		key := pairKey{scriptKey{l.RuleSet, r.Replaces}, revision{r.ID, r.Rev}}
		if script := l.Find(r.Replaces); script != nil {
			c.together.at(key).compare(l, r, script)
		} else {
			c.apart.at(key).compare(l, r, &trace.Rule{Outcome: trace.NoMatch})
		}
	}
}

// answer returns what the host was told, or would have been, and whether that is known.
func answer(r *trace.Rule) (action string, known bool) {
	switch verb := rule.Verb(r.Action); {
	case !r.Outcome.Hit():
		return "", label.Quiet(r.Outcome) || r.Outcome == trace.NoText || r.Outcome == trace.Duplicate || r.Outcome == trace.Counting
	case verb == rule.Log || verb == rule.Run:
		return "", true
	case verb == rule.Check || verb == rule.Launch:
		return "", false // shadow runs no command
	}
	return r.Action, true
}

func (p *Pair) compare(l *trace.Line, r, script *trace.Rule) {
	ours, weKnow := answer(r)
	theirs, theyKnow := answer(script)
	covers := func(other trace.Rule) bool {
		action, _ := answer(&other)
		return other.Replaces == script.ID && action == theirs
	}
	switch {
	case !weKnow || !theyKnow:
		p.Unjudged++
	case ours == "" && theirs == "":
		p.BothQuiet++
	case ours == theirs:
		p.BothFired++
	case theirs == "":
		p.RuleOnly++
	case ours != "":
		p.Differed++
	case slices.ContainsFunc(l.Rules, covers):
		p.ByAnother++
	default:
		p.ScriptOnly++
	}
}

func (c *comparison) report(set *rule.Set) []*Pair {
	for _, r := range set.Rules {
		if r.Replaces != "" && r.Mode != rule.Off {
			c.apart.at(pairKey{scriptKey{set.Hash, r.Replaces}, revision{r.ID, r.Rev}})
		}
	}
	for _, key := range c.apart.keys {
		if c.alone.index[key.scriptKey] != nil {
			c.together.at(key).merge(c.apart.at(key))
		}
	}
	var pairs table[pairKey, Pair]
	for _, key := range c.together.keys {
		p := pairs.at(pairKey{scriptKey{script: key.script}, key.revision})
		p.Rule, p.Rev, p.Script = key.id, key.rev, key.script
		p.merge(c.together.at(key))
		p.ScriptOnly += *c.alone.at(key.scriptKey)
	}
	all := pairs.values()
	for _, p := range all {
		p.conclude()
	}
	slices.SortStableFunc(all, func(a, b *Pair) int { return cmp.Compare(a.Rule, b.Rule) })
	return all
}

func (p *Pair) merge(q *Pair) {
	p.BothQuiet += q.BothQuiet
	p.BothFired += q.BothFired
	p.ByAnother += q.ByAnother
	p.ScriptOnly += q.ScriptOnly
	p.RuleOnly += q.RuleOnly
	p.Differed += q.Differed
	p.Unjudged += q.Unjudged
}

func (p *Pair) conclude() {
	agreed := p.BothQuiet + p.BothFired + p.ByAnother
	p.Compared = agreed + p.ScriptOnly + p.RuleOnly + p.Differed
	p.Rate = share(agreed, p.Compared)
	switch {
	case agreed < p.Compared:
		p.Verdict = "disagrees"
	case p.BothFired == 0:
		p.Verdict = "unproven"
	default:
		p.Verdict = "agrees"
	}
}
