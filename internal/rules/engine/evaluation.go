package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
)

// Truth is the value of a condition. Maybe arises from live state in a replay,
// and from a fault.
type Truth uint8

// The truths, ordered so that "and" is min and "or" is max.
const (
	No Truth = iota
	Maybe
	Yes
)

func (t Truth) String() string { return [...]string{"no", "maybe", "yes"}[t] }

func truth(b bool) Truth {
	if b {
		return Yes
	}
	return No
}

// findings is what the conditions that held have seen, for the placeholders.
type findings struct {
	match, file, branch string
	program             *command.Command
	count               int
	// passage is the text in which match was found: a sentence of prose, a line, or the whole.
	passage string
	prose   bool
	// blamed is the part of the call that a condition took, and that no exception excuses.
	blamed *part
	// unsandboxed is set if a condition has asked for a call that leaves the sandbox.
	unsandboxed bool
}

// evaluation is one walk of a rule's conditions in a situation, with what it has found so far.
type evaluation struct {
	*Situation
	findings
	subject
	exceptions
	// strict is set where Yes would lead to an allow: there a condition must
	// hold for all of a shell line, not for a part of it.
	strict, allows bool

	negated bool       // inside an odd number of nots
	last    *rule.Cond // the condition that was tried last, and so decided
	lacking bool       // it decided by not holding
	doubt   *rule.Cond // the first that gave Maybe
	err     error      // why, if it was a fault
}

// Probe judges one condition on its own. It has no side effects. A condition may probe only
// other situations than its own.
func (s *Situation) Probe(cond *rule.Cond) Truth {
	ev := &s.weighing
	*ev = evaluation{Situation: s}
	result := ev.holds(cond, nil)
	if result != Maybe || !ev.asked {
		return result
	}
	files, err := s.subjects(cond)
	if err != nil {
		return Maybe
	}
	result = No
	for i := 0; i < len(files) && result != Yes; i++ {
		round := &evaluation{Situation: s, subject: subject{chosen: &files[i]}}
		result = max(result, round.holds(cond, nil))
	}
	return result
}

// holds judges a condition: on the event or, below a shell condition, on one command.
func (ev *evaluation) holds(c *rule.Cond, cmd *command.Command) Truth {
	switch c.Op {
	case rule.All:
		return ev.all(c.Sub, cmd)
	case rule.Any:
		return ev.any(c.Sub, cmd)
	case rule.Not:
		return ev.not(&c.Sub[0], cmd)
	case rule.Folded:
		if c.NeedsProgram() && !c.MayHoldFor(cmd.Program) {
			return No
		}
		c.Unfold()
		return ev.holds(c, cmd)
	}
	result := Maybe
	switch kind := conditionFor(c.Op); {
	case kind.live && cmd != nil && cmd.Remote: // this machine says nothing of another
		result = No
	case !kind.live || ev.world.Machine != nil:
		result = kind.judge(ev, c, cmd)
	}
	ev.last = c
	ev.lacking = !ev.negated
	if result == Maybe && ev.doubt == nil {
		ev.doubt = c
	}
	return result
}

func (ev *evaluation) negate() {
	ev.negated = !ev.negated
	ev.strict = ev.allows && !ev.negated
}

func (ev *evaluation) all(conds []rule.Cond, cmd *command.Command) Truth {
	before := ev.findings
	result := Yes
	for i := 0; i < len(conds) && result != No; i++ {
		result = min(result, ev.holds(&conds[i], cmd))
	}
	if result == No { // what matched on the way is not why the rule fires
		ev.match = before.match
		ev.passage = before.passage
		ev.prose = before.prose
		ev.blamed = before.blamed
		ev.unsandboxed = before.unsandboxed
	}
	return result
}

func (ev *evaluation) not(c *rule.Cond, cmd *command.Command) Truth {
	ev.negate()
	defer ev.negate()
	return Yes - ev.holds(c, cmd)
}

func (ev *evaluation) any(conds []rule.Cond, cmd *command.Command) Truth {
	result := No
	for i := 0; i < len(conds) && result != Yes; i++ {
		result = max(result, ev.holds(&conds[i], cmd))
	}
	return result
}

// fault records why a condition cannot be judged.
func (ev *evaluation) fault(err error) Truth {
	if ev.err == nil {
		ev.err = err
	}
	return Maybe
}
