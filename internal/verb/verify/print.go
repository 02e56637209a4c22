package verify

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"hookmux/internal/report/agreement"
	"hookmux/internal/text"
)

// Print writes the report for people: the disagreements, gravest first, what
// else is worth knowing, and then a row for each proof.
func (r Report) Print(w io.Writer) error {
	r.printDisagreements(w)
	for _, p := range r.Proofs {
		p.printRemarks(w)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(r.Proofs) > 0 {
		fmt.Fprintln(table, "SCRIPT\tAGAINST\tPAIRS\tLIVE\tFIRED\tREFUSED\tRESULT")
	}
	var notes []string
	for _, p := range r.Proofs {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", p.Script, p.claim(),
			text.Count(p.Pairs), text.Count(p.Live), text.Count(p.Fired), text.Count(p.Refused), p.outcome())
		notes = append(notes, p.notes()...)
	}
	for _, s := range r.Skips {
		notes = append(notes, s.notes()...)
	}
	if slices.ContainsFunc(r.Proofs, func(p *Proof) bool { return p.Result == agreement.Unproven }) {
		notes = append(notes, "Unproven: the script never fired, so agreement shows nothing. "+
			"Add an example on which it does, or --transcripts.")
	}
	if notes != nil && len(r.Proofs) > 0 {
		fmt.Fprintln(table)
	}
	for _, note := range notes {
		fmt.Fprintln(table, note)
	}
	return table.Flush()
}

// outcome is the result, with what it rests on wherever that is not the pairs alone.
func (p *Proof) outcome() string {
	made := 0
	for _, d := range p.Disagreements {
		if strings.HasPrefix(d.From, madeCase) {
			made++
		}
	}
	pairs := len(p.Disagreements) - made
	switch {
	case made > 0 && pairs > 0:
		return p.Result + " on " + text.Plural(pairs, "pair") + " and " + text.Plural(made, "made case")
	case made > 0:
		return p.Result + " on " + text.Plural(made, "made case")
	case pairs > 0:
		return p.Result + " on " + text.Count(pairs)
	case p.Pairs == 0 && p.Made.Fired > 0:
		return p.Result + " on " + text.Plural(p.Made.Cases, "made case")
	}
	return p.Result
}

func (p *Proof) notes() (notes []string) {
	if made := p.Made; made.Cases > 0 {
		note := fmt.Sprintf("%s: also compared on %s; the script fired on %s",
			p.Script, text.Plural(made.Cases, "made case"), text.Count(made.Fired))
		if made.Failed > 0 {
			note += " and failed on " + text.Count(made.Failed)
		}
		if made.CutShort {
			note += ", and time ran out (--time gives more)"
		}
		notes = append(notes, note+".")
	}
	for _, reason := range slices.Sorted(maps.Keys(p.LeftOut)) {
		notes = append(notes,
			fmt.Sprintf("%s: %s left out: %s.", p.Script, text.Count(p.LeftOut[reason]), reason))
	}
	return notes
}

func (r Report) printDisagreements(w io.Writer) {
	type found struct {
		Disagreement
		script, claim string
	}
	var all []found
	for _, p := range r.Proofs {
		for _, d := range p.Disagreements {
			all = append(all, found{d, p.Script, p.claim()})
		}
	}
	for _, s := range r.Skips {
		for _, d := range s.Wrong {
			all = append(all, found{d, s.Script, "its prediction"})
		}
	}
	slices.SortStableFunc(all, func(a, b found) int {
		return byGravity(a.Disagreement, b.Disagreement)
	})
	for _, d := range all {
		kind := strings.ReplaceAll(string(d.Kind), "_", " ")
		fmt.Fprintf(w, "%s: %s against %s, at %s\n", kind, d.script, d.claim, text.Line(d.From))
		fmt.Fprintf(w, "  event    %s\n", text.Line(strings.TrimSpace(d.Event+" "+d.Subject)))
		fmt.Fprintf(w, "  script   %s\n  hookmux  %s\n", sideLine(d.Script), sideLine(d.Hookmux))
		if d.Example != "" {
			fmt.Fprintf(w, "  example  - %s\n", d.Example)
		}
		fmt.Fprintln(w)
	}
}

// printRemarks writes what is no failure.
func (p *Proof) printRemarks(w io.Writer) {
	block := func(title string, lines []string) {
		if lines == nil {
			return
		}
		fmt.Fprintln(w, title)
		for _, line := range lines {
			fmt.Fprintln(w, "  "+text.Line(line))
		}
		fmt.Fprintln(w)
	}
	var unreached, byDesign, wording []string
	for _, refusal := range p.Unreached {
		unreached = append(unreached, refusal.Place+"  "+refusal.Words)
	}
	for _, d := range p.ByDesign {
		who := "only the rule stops    "
		if d.Kind == agreement.LostRefusal {
			who = "only the script stops  "
		}
		byDesign = append(byDesign, who+d.Subject)
	}
	for _, said := range p.Wording {
		wording = append(wording, "script   "+said.Script, "hookmux  "+said.Hookmux)
	}
	block("not reached: refusals of "+p.Script+" that no case brought out; add an example for each",
		unreached)
	block("by design: "+p.claim()+" parses the line, and "+p.Script+" does not", byDesign)
	block("wording differs: "+p.Script+" against "+p.claim(), wording)
}

func sideLine(s agreement.Side) string {
	return text.Line(strings.TrimSuffix(s.Verdict+": "+s.Detail, ": "))
}
