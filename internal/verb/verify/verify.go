// Package verify looks for differences between a script and what stands in for
// it. It gives the same events to both, and compares their verdicts.
//
// Start at New, then Feed.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/agreement"
	"hookmux/internal/report/scratch"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
	"hookmux/internal/verb/verify/cases"
)

// subject is a script with what claims to know its verdicts: the rules that
// replace it, taken together, and its own when.
type subject struct {
	script *rule.Script
	host   host.Host   // under which it gets examples and made cases
	rules  []rule.Rule // enforced, whatever their mode
	// A proof is nil if that claim is not made.
	replaced, narrowed *Proof
	skips              *Skips   // nil if it is always started
	heard              []string // what the script said, each thing once
}

// Check is one run of verify.
type Check struct {
	sc       scope.Scope
	set      *rule.Set
	subjects []*subject
	env      map[host.Host][]string // what each host's settings add to a script's environment
	copy     *scratch.Copy          // where scripts run
	stages   map[string]string      // the repositories that were made for examples, by what is in them
	stops    agreement.RefusedStops
	// run tells this run's sessions from all others, so that a script that keeps
	// state starts afresh and leaves that of real sessions alone.
	run string
}

// New finds what there is to verify in a set. Each script is compared under the first of
// hosts that runs it. ids, if any, name the scripts or rules to keep to.
func New(sc scope.Scope, set *rule.Set, hosts []host.Host, ids []string) (*Check, error) {
	c := &Check{sc: sc, set: set, env: map[host.Host][]string{}, stops: agreement.RefusedStops{}}
	for _, h := range host.All {
		c.env[h] = h.Settings().Environment(sc)
	}
	c.run = "verify-" + scope.Hash(time.Now().String())
	var known []string
	for i := range set.Scripts {
		s := newSubject(set, &set.Scripts[i])
		if s == nil {
			continue
		}
		first := slices.IndexFunc(hosts, func(h host.Host) bool { return s.script.RunsUnder(h.Name()) })
		if first < 0 {
			continue
		}
		s.host = hosts[first]
		names := append(ruleIDs(s.rules), s.script.ID)
		known = append(known, names...)
		if len(ids) == 0 || slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(names, id) }) {
			c.subjects = append(c.subjects, s)
		}
	}
	for _, id := range ids {
		if known != nil && !slices.Contains(known, id) {
			return nil, fmt.Errorf("%q is neither a script that can be verified nor a rule that replaces one; %s",
				id, text.Hint(id, known))
		}
	}
	return c, nil
}

func newSubject(set *rule.Set, r *rule.Script) *subject {
	s := &subject{script: r, rules: agreement.Replacements(set, r.ID)}
	if s.rules != nil {
		s.replaced = newProof(r.ID, ruleIDs(s.rules))
	}
	if r.Mode != rule.Off && (r.When != nil || r.Unless != nil) {
		s.narrowed = newProof(r.ID, []string{})
	}
	if predictable(r) {
		s.skips = &Skips{Script: r.ID, Wrong: []Disagreement{}, reasons: map[string]int{}}
	}
	if !s.claimed() && s.skips == nil {
		return nil
	}
	return s
}

// claimed reports whether a rule or a when stands in for the script. If not, it
// is run only where it is predicted to do nothing.
func (s *subject) claimed() bool { return s.replaced != nil || s.narrowed != nil }

// triggers yields those of the rules, and then the script's.
func (s *subject) triggers() iter.Seq[*rule.Trigger] {
	return (&rule.Set{Rules: s.rules, Scripts: []rule.Script{*s.script}}).Triggers()
}

func ruleIDs(rules []rule.Rule) (ids []string) {
	for i := range rules {
		ids = append(ids, rules[i].ID)
	}
	return ids
}

// Empty reports whether there is no script to compare.
func (c *Check) Empty() bool { return len(c.subjects) == 0 }

// Scripts lists the ids of the scripts that Feed starts on any event. It starts
// another only where that is predicted to do nothing.
func (c *Check) Scripts() (ids []string) {
	for _, s := range c.subjects {
		if s.claimed() {
			ids = append(ids, s.script.ID)
		}
	}
	return ids
}

// Sources are the events to compare on, beside the examples.
type Sources struct {
	Payloads    []script.Payload
	Transcripts *past.Stream // may be nil
	Cases       int          // how many to make up for each script, at most
	Seed        uint64
	Time        time.Duration // for the made cases of all scripts together
	Warn        func([]string)
	Progress    func(Progress)
}

// Progress is how far the made cases have come.
type Progress struct {
	Script    string
	Index, Of int // among the scripts, from 1
	Cases     int // that this script has been given
}

// Feed compares each script on the examples, the payloads, the transcripts, and cases of its own making.
func (c *Check) Feed(ctx context.Context, from Sources) error {
	var hooks []settings.Handler
	for _, s := range c.subjects {
		hooks = append(hooks, register.Script(s.host, s.script)...)
	}
	var err error
	if c.copy, err = scratch.Make(ctx, c.sc, hooks); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	defer c.copy.Close()
	c.stages = map[string]string{}
	from.Warn(c.copy.Notes())
	if err := c.feedExamples(ctx); err != nil {
		return err
	}
	sessions := map[string]*engine.Scratch{}
	for _, p := range from.Payloads {
		sessions[p.Session] = cmp.Or(sessions[p.Session], &engine.Scratch{})
		c.feed(ctx, c.trial(p.Event, p.From, c.sc.Root, sessions[p.Session]))
	}
	if from.Transcripts != nil {
		c.feedTranscripts(ctx, from.Transcripts)
	}
	end := time.Now().Add(from.Time)
	for i, s := range c.subjects {
		// What a quick script leaves of its share goes to those after it.
		share := time.Until(end) / time.Duration(len(c.subjects)-i)
		q := &search{
			Check: c, subject: s, deadline: time.Now().Add(share), done: map[cases.Case]*comparison{},
			progress: func(n int) { from.Progress(Progress{s.script.ID, i + 1, len(c.subjects), n}) },
		}
		q.feedCases(ctx, from)
	}
	return ctx.Err()
}

// Report returns what has been found so far.
func (c *Check) Report() Report {
	report := Report{V: 1, Proofs: []*Proof{}, Skips: c.skips()}
	for _, s := range report.Skips {
		shortenAll(s.Wrong, c.shorten)
		s.Started = c.shorten(s.Started)
		report.Disagreements += len(s.Wrong)
	}
	for _, s := range c.subjects {
		for _, p := range s.proofs() {
			p.conclude(c.shorten)
			report.Proofs = append(report.Proofs, p)
			report.Disagreements += len(p.Disagreements)
		}
	}
	return report
}

// proofs lists the claims that are made of the script.
func (s *subject) proofs() []*Proof {
	return slices.DeleteFunc([]*Proof{s.replaced, s.narrowed}, func(p *Proof) bool { return p == nil })
}

// shorten makes what users and scripts wrote fit to be shown.
func (c *Check) shorten(words string) string {
	return text.Head(secret.Mask(words, c.sc.Home), longest)
}
