package engine

import (
	"strings"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// NotAnalysed is the At of an allow rule that met a line which hookmux cannot see through.
const NotAnalysed = "not analysed"

// Match is what became of the conditions and limits of a rule or a script on one event.
type Match struct {
	Trigger *rule.Trigger
	Outcome event.Outcome
	At      string // the condition that decided against it, or an exemption's reason
	Err     error  // with the outcome Error
	Took    time.Duration
	Excused []Excuse // what its exceptions took out of the call

	hit *evaluation // set if the conditions held
}

// Admit judges whether a script is to run, and spends its once and count. In any
// doubt it is, as it was before it had conditions.
func (s *Situation) Admit(t *rule.Trigger) (match Match) {
	began := time.Now()
	doubtful := Match{Trigger: t, Outcome: fired(t), hit: &evaluation{Situation: s}}
	defer func() {
		if recover() != nil {
			match = doubtful
		}
		match.Took = time.Since(began)
	}()
	if match = s.weigh(t, false); match.Err != nil {
		match = doubtful
	}
	if match.hit != nil {
		_ = match.spend()
	}
	return match
}

// spend settles the outcome of conditions that hold. If a limit cannot be kept, it is a hit.
func (m *Match) spend() error {
	held, err := m.hit.spend(m.Trigger)
	if m.Outcome = held; held == "" {
		m.Outcome = fired(m.Trigger)
	}
	return err
}

func fired(t *rule.Trigger) event.Outcome {
	if t.Mode == rule.Shadow {
		return event.Shadow
	}
	return event.Fired
}

func undecided(t *rule.Trigger, err error) Match {
	return Match{Trigger: t, Outcome: event.Error, Err: err}
}

// weigh judges conditions. If they all hold the match has a hit, and otherwise an
// outcome that says why not. Those of an allow are read strictly.
func (s *Situation) weigh(t *rule.Trigger, allows bool) Match {
	match := s.weighFor(t, allows, nil)
	if match.Outcome == event.Unknown && s.weighing.asked {
		return s.weighEach(t, allows)
	}
	return match
}

// weighEach is weigh with each file in turn as "{file}". One is enough, but an allow needs all.
func (s *Situation) weighEach(t *rule.Trigger, allows bool) (match Match) {
	files, err := s.subjects(t.When)
	if err != nil {
		return undecided(t, err)
	}
	var fault error
	for i := range files {
		match = s.weighFor(t, allows, &files[i])
		if match.hit != nil {
			match.hit.file = files[i].Path
		}
		if allows == (match.hit == nil) {
			return match
		}
		if match.Err != nil {
			fault = match.Err
		}
	}
	if fault != nil {
		return undecided(t, fault)
	}
	return match
}

// weighFor is weigh with "{file}" chosen, or else unknown.
func (s *Situation) weighFor(t *rule.Trigger, allows bool, file *command.File) Match {
	ev := &s.weighing
	*ev = evaluation{Situation: s, allows: allows, strict: allows, subject: subject{chosen: file}}
	holds := Yes
	if t.When != nil {
		if holds = ev.holds(t.When, nil); holds == No {
			outcome, at := ev.miss()
			return Match{Trigger: t, Outcome: outcome, At: at}
		}
	}
	if t.Unless != nil || (t.Limits != nil && t.Limits.Exempt != nil) {
		if holds = ev.unexcused(t, holds); holds == No {
			first := ev.excused[0]
			return Match{Trigger: t, Outcome: first.Outcome, At: first.At, Excused: ev.excused}
		}
	}
	switch {
	case holds == Yes && allows && !s.analysed():
		return Match{Trigger: t, Outcome: event.NoMatch, At: NotAnalysed}
	case holds == Yes && allows && !ev.unsandboxed && s.mayLeaveSandbox():
		return Match{Trigger: t, Outcome: event.NoMatch, At: Sandbox}
	case holds == Maybe && ev.err == nil:
		return Match{Trigger: t, Outcome: event.Unknown, At: ev.doubt.Op.String()}
	case holds == Maybe:
		return undecided(t, ev.err)
	}
	return Match{Trigger: t, Excused: ev.excused, hit: &evaluation{Situation: s, findings: ev.findings}}
}

func (ev *evaluation) decider() string {
	if ev.last == nil {
		return ""
	}
	return ev.last.Op.String()
}

// miss says why a when did not hold.
func (ev *evaluation) miss() (event.Outcome, string) {
	switch {
	case ev.last == nil:
	case !ev.lacking:
		return event.NoMatch, "not " + ev.decider()
	case ev.last.ReadsHistory():
		return event.NoEvidence, ev.decider()
	case ev.last.Op == rule.Reply && strings.TrimSpace(ev.Event.Reply) == "",
		ev.last.Op == rule.Prompt && strings.TrimSpace(ev.Event.Prompt) == "":
		return event.NoText, ev.decider()
	}
	return event.NoMatch, ev.decider()
}
