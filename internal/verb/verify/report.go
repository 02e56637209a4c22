package verify

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"hookmux/internal/text"
)

// longest is the most bytes that are shown of a command or a reason.
const longest = 200

// Report is the result of a run.
type Report struct {
	V             int      `json:"v"`
	Proofs        []*Proof `json:"proofs"`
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
}

// Disagreement is an event on which the two sides differ.
type Disagreement struct {
	Kind    Difference `json:"kind"`
	From    string     `json:"from"`
	Event   string     `json:"event"`
	Subject string     `json:"subject"`
	Script  Side       `json:"script"`
	Hookmux Side       `json:"hookmux"`
}

// Side is a verdict in words.
type Side struct {
	Verdict string `json:"verdict"`
	Detail  string `json:"detail,omitempty"`
}

// Difference is a kind of disagreement.
type Difference string

// The differences, gravest first.
const (
	LostRefusal  Difference = "lost_refusal" // an ask in place of a deny is one too
	ScriptFailed Difference = "script_failed"
	RuleFailed   Difference = "rule_failed"
	NewRefusal   Difference = "new_refusal"
	OtherAnswer  Difference = "other_answer"
)

func byGravity(a, b Disagreement) int {
	order := []Difference{LostRefusal, ScriptFailed, RuleFailed, NewRefusal, OtherAnswer}
	return slices.Index(order, a.Kind) - slices.Index(order, b.Kind)
}

const unproven = "unproven"

func newProof(script string, rules []string) *Proof {
	return &Proof{Script: script, Rules: rules, Disagreements: []Disagreement{}, LeftOut: map[string]int{}}
}

func (p *Proof) add(x pair) {
	if reason := x.leftOut(); reason != "" {
		p.LeftOut[reason]++
		return
	}
	p.Pairs++
	if x.live {
		p.Live++
	}
	if x.script.fault == "" && x.script.Action() != "" {
		p.Fired++
		if x.script.refuses() {
			p.Refused++
		}
	}
	if kind := x.difference(); kind != "" {
		p.Disagreements = append(p.Disagreements, Disagreement{kind, x.from, x.event, x.subject, x.script.side(), x.engine.side()})
	}
}

// conclude sets the result, and passes what users and scripts wrote through shorten.
func (p *Proof) conclude(shorten func(string) string) {
	slices.SortStableFunc(p.Disagreements, byGravity)
	for i := range p.Disagreements {
		d := &p.Disagreements[i]
		d.Subject, d.Script.Detail, d.Hookmux.Detail = shorten(d.Subject), shorten(d.Script.Detail), shorten(d.Hookmux.Detail)
	}
	p.Result = result(len(p.Disagreements), p.Fired)
}

func result(disagreements, fired int) string {
	switch {
	case disagreements > 0:
		return "disagrees"
	case fired == 0:
		return unproven
	}
	return "agrees"
}

func (p *Proof) claim() string { return cmp.Or(strings.Join(p.Rules, ", "), "its when") }

// Print writes the report for people: the disagreements, gravest first, and then a row for each proof.
func (r Report) Print(w io.Writer) error {
	r.printDisagreements(w)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SCRIPT\tAGAINST\tPAIRS\tLIVE\tFIRED\tREFUSED\tRESULT")
	var notes []string
	for _, p := range r.Proofs {
		outcome := p.Result
		if n := len(p.Disagreements); n > 0 {
			outcome += " on " + text.Count(n)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", p.Script, p.claim(),
			text.Count(p.Pairs), text.Count(p.Live), text.Count(p.Fired), text.Count(p.Refused), outcome)
		for _, reason := range slices.Sorted(maps.Keys(p.LeftOut)) {
			notes = append(notes, fmt.Sprintf("%s: %s left out: %s.", p.Script, text.Count(p.LeftOut[reason]), reason))
		}
	}
	if slices.ContainsFunc(r.Proofs, func(p *Proof) bool { return p.Result == unproven }) {
		notes = append(notes, "Unproven: the script never fired, so agreement shows nothing. Add an example on which it does, or --transcripts.")
	}
	if notes != nil {
		fmt.Fprintf(table, "\n%s\n", strings.Join(notes, "\n"))
	}
	return table.Flush()
}

func (r Report) printDisagreements(w io.Writer) {
	type found struct {
		Disagreement
		proof *Proof
	}
	var all []found
	for _, p := range r.Proofs {
		for _, d := range p.Disagreements {
			all = append(all, found{d, p})
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return byGravity(a.Disagreement, b.Disagreement) })
	for _, d := range all {
		fmt.Fprintf(w, "%s: %s against %s, at %s\n  event    %s\n  script   %s\n  hookmux  %s\n\n",
			strings.ReplaceAll(string(d.Kind), "_", " "), d.proof.Script, d.proof.claim(), text.Line(d.From),
			text.Line(strings.TrimSpace(d.Event+" "+d.Subject)), d.Script.line(), d.Hookmux.line())
	}
}

func (s Side) line() string { return text.Line(strings.TrimSuffix(s.Verdict+": "+s.Detail, ": ")) }
