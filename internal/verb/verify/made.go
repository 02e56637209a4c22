package verify

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/report/agreement"
	"hookmux/internal/rules/rule"
	"hookmux/internal/verb/verify/cases"
)

// madeCase begins the origin of an event that verify has made up.
const madeCase = "a made case"

// search is the made cases of one script, with what came of each.
type search struct {
	*Check
	subject  *subject
	deadline time.Time
	done     map[cases.Case]*comparison
	progress func(cases int)
}

// feedCases makes up cases for each of a script's claims, and adds what they show.
func (q *search) feedCases(ctx context.Context, from Sources) {
	s := q.subject
	if from.Cases == 0 {
		return
	}
	sources := q.sources(s)
	if sources == nil {
		return
	}
	if !s.claimed() {
		q.searchSkips(ctx, sources, from)
		return
	}
	for _, claim := range s.proofs() {
		rules := slices.Collect((&rule.Set{Rules: s.rules}).Triggers())
		if claim == s.narrowed {
			rules = []*rule.Trigger{&s.script.Trigger}
		}
		if reason := whyNoCases(rules, sources); reason != "" {
			claim.LeftOut[reason]++
			continue
		}
		plan := cases.Search{
			Frames: s.frames(append(slices.Clip(rules), &s.script.Trigger), sources), Examples: s.examples(),
			Rules: rules, Sources: sources, Limit: from.Cases, Seed: from.Seed,
			Try: func(batch []cases.Case) []cases.Outcome { return q.try(ctx, claim, batch) },
		}
		for _, finding := range plan.Run() {
			q.report(claim, finding)
		}
		q.count(claim)
	}
	if first := s.proofs()[0]; first.Made.Cases > 0 {
		first.Unreached = append(first.Unreached, cases.Unreached(sources, s.heard)...)
	}
}

// whyNoCases says why made cases could show nothing, if so.
func whyNoCases(rules []*rule.Trigger, sources []cases.Source) string {
	reads := func(op rule.Op) bool {
		return slices.ContainsFunc(rules, func(r *rule.Trigger) bool {
			return r.Find(func(c *rule.Cond) bool { return c.Op == op }) != nil
		})
	}
	names := func(word string) bool {
		return slices.ContainsFunc(sources, func(s cases.Source) bool {
			return strings.Contains(s.Text, word)
		})
	}
	if (reads(rule.History) || reads(rule.Reply)) && names("transcript") && !names("assistant_message") {
		return "no case was made, since the script reads the transcript; compare them live, in shadow"
	}
	return ""
}

// frames lists the events and tools that some rules are meant for. Of a matcher
// that is no list, it takes the usual tools and those that the script names.
func (s *subject) frames(rules []*rule.Trigger, sources []cases.Source) (all []cases.Case) {
	candidates := []string{event.Bash, event.WriteTool, event.EditTool, event.ReadTool}
	for _, tool := range host.ToolsOf(event.Read, event.Write, event.Search) {
		if slices.ContainsFunc(sources, func(s cases.Source) bool { return strings.Contains(s.Text, tool) }) {
			candidates = append(candidates, tool)
		}
	}
	for _, r := range rules {
		tools := r.Matcher.Names()
		if len(tools) == 0 {
			unmatched := func(tool string) bool {
				return !r.Matcher.Exactly(tool) && !r.Matcher.Exactly(s.host.Table().Own(tool).Name)
			}
			tools = slices.DeleteFunc(slices.Clone(candidates), unmatched)
		}
		for _, kind := range r.On.Kinds() {
			if _, fires := s.host.Table().Row(kind); !fires {
				continue
			}
			for _, tool := range append(tools, "") {
				frame := cases.Case{Event: kind.Name, Tool: host.RuleName(s.host, tool)}
				if kind.Is(event.HasTool) == (tool != "") && !slices.Contains(all, frame) {
					all = append(all, frame)
				}
			}
		}
	}
	return all
}

func (s *subject) examples() (all []cases.Case) {
	for r := range s.triggers() {
		for i := range r.Source.Examples {
			if example := &r.Source.Examples[i]; s.unstageable(example) == "" {
				all = append(all, cases.Of(example))
			}
		}
	}
	return all
}

// try returns what cases show of a claim, as far as time allows.
func (q *search) try(ctx context.Context, claim *Proof, batch []cases.Case) (outcomes []cases.Outcome) {
	done := q.compareInTime(ctx, batch)
	claim.Made.CutShort = claim.Made.CutShort || done < len(batch)
	for _, c := range batch[:done] {
		outcomes = append(outcomes, q.outcome(claim, c))
	}
	return outcomes
}

// compareInTime runs the script on cases, a few at a time, and returns on how many.
func (q *search) compareInTime(ctx context.Context, batch []cases.Case) (done int) {
	for some := range slices.Chunk(batch, 4*runtime.NumCPU()) {
		if ctx.Err() != nil || time.Now().After(q.deadline) {
			break
		}
		q.compare(ctx, some)
		done += len(some)
		q.progress(len(q.done))
	}
	return done
}

func (q *search) compare(ctx context.Context, some []cases.Case) {
	prepared := make([]*comparison, len(some))
	for i, c := range some {
		if _, known := q.done[c]; !known {
			prepared[i] = q.prepare(ctx, c)
		}
	}
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.NumCPU())
	for i, x := range prepared {
		if x != nil {
			cores <- struct{}{}
			running.Go(func() {
				prepared[i] = x.run(ctx)
				<-cores
			})
		}
	}
	running.Wait()
	for i, x := range prepared {
		if x != nil {
			q.done[some[i]] = x
			q.subject.note(x)
			if claim := q.subject.replaced; claim != nil && x.LeftOut() == "" {
				claim.compareWording(x.Pair)
			}
		}
	}
}

// prepare compiles a case from the very line that is offered for pasting. It
// returns nil for one that no example can hold, such as a branch that git refuses.
func (q *search) prepare(ctx context.Context, c cases.Case) *comparison {
	yaml := "scripts: {id: made, on: " + c.Event + ", command: made, examples: [" +
		c.Example(rule.Pass) + "]}"
	set, err := config.Compile(config.File{Name: madeCase, Text: yaml})
	if err != nil {
		return nil
	}
	t, err := q.trialOf(ctx, q.subject, &set.Scripts[0].Source.Examples[0])
	if err != nil {
		return nil
	}
	t.from = madeCase
	return q.subject.prepare(t)
}

// pair returns the verdicts on a case, if it has run and they bear on a claim.
func (q *search) pair(claim *Proof, c cases.Case) (p agreement.Pair, bears bool) {
	if x := q.done[c]; x != nil {
		p, bears = q.subject.pairFor(claim, x)
	}
	return p, bears && p.LeftOut() == ""
}

func (q *search) outcome(claim *Proof, c cases.Case) cases.Outcome {
	p, bears := q.pair(claim, c)
	// A made line may not be shell at all. A rule that cannot judge it asks, and so loses nothing.
	if !bears || p.Script.Fault != "" || p.Engine.Fault != "" {
		return cases.Outcome{}
	}
	kind := p.Difference()
	return cases.Outcome{
		Fired:      p.Script.Action() != "" || p.Engine.Action() != "",
		Difference: string(kind), Stricter: kind == agreement.NewRefusal,
		Laxer: kind == agreement.LostRefusal,
	}
}

// report adds a finding, unless a given event has shown the same.
func (q *search) report(claim *Proof, f cases.Finding) {
	p, _ := q.pair(claim, f.Case)
	d := disagreement(p)
	d.From = strings.TrimSuffix(madeCase+", "+f.How, ", ")
	d.Example = f.Example(expectation(&p.Script, claim == q.subject.narrowed))
	shown := func(given Disagreement) bool {
		sameTool := f.Tool != "" && strings.HasPrefix(given.Subject, f.Tool)
		return given.Example == "" && given.Kind == d.Kind && sameTool && f.Within(given.Subject)
	}
	switch {
	case f.ByDesign:
		claim.ByDesign = append(claim.ByDesign, d)
	case !slices.ContainsFunc(claim.Disagreements, shown):
		claim.Disagreements = append(claim.Disagreements, d)
	}
}

// expectation is what an example must expect to hold a rule, or a when, to a script's verdict.
func expectation(script *agreement.Reaction, ofWhen bool) rule.Verb {
	switch verb := rule.Verb(script.Decision.String()); {
	case script.Action() == "":
		return rule.Pass
	case !ofWhen && (verb == rule.Deny || verb == rule.Ask || verb == rule.Allow):
		return verb
	}
	return rule.Fire
}

// count sums the cases up. A script that failed on most of them has hardly been compared.
func (q *search) count(claim *Proof) {
	var failure Disagreement
	for c := range q.done {
		p, bears := q.pair(claim, c)
		if !bears {
			continue
		}
		claim.Made.Cases++
		if p.Script.Fault != "" {
			claim.Made.Failed++
			if failure.Kind == "" || p.Subject < failure.Subject {
				failure = disagreement(p)
			}
		} else if p.Script.Action() != "" {
			claim.Made.Fired++
		}
	}
	known := slices.ContainsFunc(claim.Disagreements, func(d Disagreement) bool {
		return d.Kind == agreement.ScriptFailed
	})
	if claim.Made.Failed > claim.Made.Cases/2 && !known {
		failure.From = madeCase
		claim.Disagreements = append(claim.Disagreements, failure)
	}
}
