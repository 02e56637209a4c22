package verify

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/report/agreement"
	"hookmux/internal/rules/engine"
	"hookmux/internal/text"
	"hookmux/internal/verb/verify/cases"
)

// longest is the most bytes that are shown of a command or a reason.
const longest = 200

// Report is the result of a run.
type Report struct {
	V             int      `json:"v"`
	Proofs        []*Proof `json:"proofs"`
	Skips         []*Skips `json:"skips"`
	Disagreements int      `json:"disagreements"`
}

// Proof is the evidence on one claim: that some rules equal a script or, if
// there are none, that the script's when keeps out nothing on which it acts.
type Proof struct {
	Script string   `json:"script"`
	Rules  []string `json:"rules"`
	Result string   `json:"result"` // agrees, disagrees or unproven

	Pairs   int `json:"pairs"`
	Live    int `json:"live"`    // the pairs that come from the trace
	Fired   int `json:"fired"`   // the script said something
	Refused int `json:"refused"` // the script denied, asked, deferred or halted

	Disagreements []Disagreement `json:"disagreements"`
	LeftOut       map[string]int `json:"left_out"` // events, by the reason

	Made      Made            `json:"made"`
	ByDesign  []Disagreement  `json:"by_design"` // made cases on which parsing the line gives the better verdict
	Unreached []cases.Refusal `json:"unreached"` // the script's refusals that no event brought out
	Wording   []Wording       `json:"wording"`
}

// Made counts the cases that verify made up. They are not among the pairs.
type Made struct {
	Cases    int  `json:"cases"`
	Fired    int  `json:"fired"`  // the script said something
	Failed   int  `json:"failed"` // the script crashed or timed out, which is not held against the rules
	CutShort bool `json:"cut_short"`
}

// Wording is a place where the sides agree, in other words.
type Wording struct {
	Subject string `json:"subject"`
	Script  string `json:"script"`
	Hookmux string `json:"hookmux"`
}

// Disagreement is an event on which the two sides differ.
type Disagreement struct {
	Kind    agreement.Difference `json:"kind"`
	From    string               `json:"from"`
	Event   string               `json:"event"`
	Subject string               `json:"subject"`
	Script  agreement.Side       `json:"script"`
	Hookmux agreement.Side       `json:"hookmux"`
	// Example is a made case as an entry for a rule's examples, with the script's verdict.
	Example string `json:"example,omitempty"`
}

func byGravity(a, b Disagreement) int {
	order := []agreement.Difference{
		agreement.WrongSkip, agreement.LostRefusal, agreement.ScriptFailed, agreement.RuleFailed,
		agreement.NewRefusal, agreement.OtherAnswer,
	}
	return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
}

func newProof(script string, rules []string) *Proof {
	return &Proof{
		Script: script, Rules: rules, Disagreements: []Disagreement{}, LeftOut: map[string]int{},
		ByDesign: []Disagreement{}, Unreached: []cases.Refusal{}, Wording: []Wording{},
	}
}

func (p *Proof) add(x agreement.Pair) {
	if reason := x.LeftOut(); reason != "" {
		p.LeftOut[reason]++
		return
	}
	p.Pairs++
	if x.Live {
		p.Live++
	}
	if x.Script.Fault == "" && x.Script.Action() != "" {
		p.Fired++
		if x.Script.Refuses() {
			p.Refused++
		}
	}
	if x.Difference() != "" {
		p.Disagreements = append(p.Disagreements, disagreement(x))
	}
	p.compareWording(x)
}

func disagreement(p agreement.Pair) Disagreement {
	return Disagreement{
		Kind: p.Difference(), From: p.From, Event: p.Event, Subject: p.Subject,
		Script: p.Script.Side(), Hookmux: p.Engine.Side(),
	}
}

// compareWording keeps the first few pairs that agree in other words, one for each thing
// that is said.
func (p *Proof) compareWording(x agreement.Pair) {
	const most = 5
	if x.Live || len(p.Wording) == most || x.Difference() != "" {
		return // the trace cuts words short
	}
	plain := func(words string) string { return strings.Join(strings.Fields(words), " ") }
	w := Wording{x.Subject, plain(x.Script.Words()), plain(x.Engine.Words())}
	// A refusal by exit status is shown after its command.
	if _, said, found := strings.Cut(w.Script, "]: "); found && w.Script[0] == '[' {
		w.Script = said
	}
	opening := func(words string) string { return text.Head(words, 24) }
	known := func(other Wording) bool {
		return opening(other.Script) == opening(w.Script) ||
			text.Tail(other.Script, 24) == text.Tail(w.Script, 24)
	}
	differs := len(p.Rules) > 0 && w.Script != w.Hookmux && w.Script != "" &&
		w.Hookmux != engine.Unspoken
	if differs && !slices.ContainsFunc(p.Wording, known) {
		p.Wording = append(p.Wording, w)
	}
}

// conclude sets the result, and passes what users and scripts wrote through shorten.
func (p *Proof) conclude(shorten func(string) string) {
	slices.SortStableFunc(p.Disagreements, byGravity)
	shortenAll(p.Disagreements, shorten)
	shortenAll(p.ByDesign, shorten)
	for i, w := range p.Wording {
		p.Wording[i] = Wording{shorten(w.Subject), shorten(w.Script), shorten(w.Hookmux)}
	}
	for i := range p.Unreached {
		p.Unreached[i].Words = shorten(p.Unreached[i].Words)
	}
	p.Result = agreement.Result(len(p.Disagreements), p.Fired+p.Made.Fired)
}

func shortenAll(list []Disagreement, shorten func(string) string) {
	for i := range list {
		d := &list[i]
		d.Subject = shorten(d.Subject)
		d.Script.Detail, d.Hookmux.Detail = shorten(d.Script.Detail), shorten(d.Hookmux.Detail)
	}
}

func (p *Proof) claim() string { return cmp.Or(strings.Join(p.Rules, ", "), "its when") }
