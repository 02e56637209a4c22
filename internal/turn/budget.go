package turn

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Refusal is one reason why a turn is not finished.
type Refusal struct {
	ID     string `json:"id"`
	Rev    string `json:"rev,omitempty"`
	Reason string `json:"reason"`
	Root   string `json:"root,omitempty"` // the worktree in which a drain entry was red
	Reply  string `json:"-"`              // the reply, if that is what the gate judged
	Drain  bool   `json:"-"`
	// Record names a red run for `hookmux allow`, if the user can accept it.
	Record string `json:"record,omitempty"`
	// Stale marks a drain entry that was red earlier in the turn, and has had
	// no edits to test since.
	Stale bool `json:"-"`
}

// Refusing returns the refusal of a gate that fired at a stop.
func Refusing(hit *engine.Result, reason string) Refusal {
	refusal := Refusal{ID: hit.Rule.ID, Reason: reason}
	if hit.Rule.Find(func(c *rule.Cond) bool { return c.Op == rule.Reply }) != nil {
		refusal.Reply = hit.Situation().Event.Reply
	}
	return refusal
}

// Why a stop is let go although something refuses it.
const (
	Spent  = "budget"
	Repeat = "repeat"
	Halted = "halt" // by a script, which the host obeys before any refusal
	Final  = "host" // it asks nobody before it ends a turn
)

// Ruling is the one loop guard's answer to the refusals at a stop.
type Ruling struct {
	Held  string // "" if the stop is blocked, else why not
	Spent int    // blocks in this turn
	Err   error  // the count could not be kept
}

const ledgerName = "stops.json"

type ledger struct {
	Blocks int              `json:"blocks"` // in the whole session
	Agents map[string]tally `json:"agents"`
}

// tally is what one agent has been refused since its last prompt.
type tally struct {
	ID     string   `json:"id"`
	Blocks int      `json:"blocks"`
	Latest int64    `json:"latest"` // the time of its newest history entry at the last block
	Causes []string `json:"causes"` // digests of the refusals since that entry
}

// spend decides whether the refusals at a stop block it, at one unit of the
// budget. The unit is spent when the session is settled.
func (t *Turn) spend() Ruling {
	s, e := t.Session, t.Event
	if !e.Is(event.CanDeny) {
		return Ruling{Held: Final}
	}
	now := tallyOf(s, t.Situation)
	var ruling Ruling
	err := s.Locked(func() error {
		l, err := session.Load[ledger](s, ledgerName)
		if err != nil {
			return err
		}
		ruling = l.spend(t.Set, e.Agent, now, t.refusals)
		return session.Stage(s, ledgerName, l)
	})
	if err == nil {
		return ruling
	}
	// With no count of our own, the host's flag allows one block a turn, if it can be trusted.
	if e.Continued || e.Has(event.EchoedStops) || t.Set.StopBudget == 0 {
		return Ruling{Held: Spent, Err: err}
	}
	return Ruling{Spent: 1, Err: err}
}

// Preview returns the ruling that a stop would get, and spends nothing.
func Preview(s *session.Session, set *rule.Set, at *engine.Situation, refusals []Refusal) Ruling {
	if len(refusals) > 0 && !at.Event.Is(event.CanDeny) {
		return Ruling{Held: Final}
	}
	l, _ := session.Load[ledger](s, ledgerName)
	return l.spend(set, at.Event.Agent, tallyOf(s, at), refusals)
}

func tallyOf(s *session.Session, at *engine.Situation) tally {
	now := tally{ID: at.Turn()}
	for entry := range s.History(at.Event.Agent) {
		now.Latest = entry.Time.UnixMicro()
		break
	}
	return now
}

func (l *ledger) spend(set *rule.Set, agent string, now tally, refusals []Refusal) (ruling Ruling) {
	if before := l.Agents[agent]; before.ID == now.ID {
		now.Blocks = before.Blocks
		if before.Latest == now.Latest {
			now.Causes = before.Causes
		}
	}
	sessionSpent := set.SessionBudget > 0 && l.Blocks >= set.SessionBudget
	switch {
	case now.Blocks >= set.StopBudget || sessionSpent:
		ruling.Held = Spent
	case !now.note(refusals):
		ruling.Held = Repeat
	default:
		now.Blocks++
		l.Blocks++
	}
	if l.Agents == nil {
		l.Agents = map[string]tally{}
	}
	l.Agents[agent] = now
	ruling.Spent = now.Blocks
	return ruling
}

// note adds the refusals' causes, and reports whether one of them is new.
func (t *tally) note(refusals []Refusal) (news bool) {
	for _, r := range refusals {
		cause := scope.Hash(r.ID + "\n" + text.WithoutNumbers(r.Reason) + "\n" + r.Reply)
		switch {
		case r.Drain:
			news = news || !r.Stale // it ran, so something was edited
		case !slices.Contains(t.Causes, cause):
			news = true
			t.Causes = append(t.Causes, cause)
		}
	}
	return news
}
