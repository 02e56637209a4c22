package gates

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
)

// Ruling is the one loop guard's answer to the refusals at a stop.
type Ruling struct {
	Held  string // "" if the stop is blocked, else why not
	Spent int    // blocks in this turn
	Err   error  // the count could not be kept
}

const ledgerName = "stops.json"

type ledger struct {
	Blocks int             `json:"blocks"` // in the whole session
	Agents map[string]turn `json:"agents"`
}

// turn is what one agent has been refused since its last prompt.
type turn struct {
	ID     string   `json:"id"`
	Blocks int      `json:"blocks"`
	Latest int64    `json:"latest"` // the time of its newest history entry at the last block
	Causes []string `json:"causes"` // digests of the refusals since that entry
}

// Spend decides whether the refusals at a stop block it, at one unit of the
// budget. The unit is spent when the session is settled.
func Spend(s *session.Session, set *rule.Set, call *engine.Situation, refusals []Refusal) Ruling {
	agent, now := call.Event.Agent, turnOf(s, call)
	var ruling Ruling
	err := s.Locked(func() error {
		l, err := session.Load[ledger](s, ledgerName)
		if err != nil {
			return err
		}
		ruling = l.spend(set, agent, now, refusals)
		return session.Stage(s, ledgerName, l)
	})
	if err == nil {
		return ruling
	}
	// With no count of our own, the host's flag allows one block a turn, if it can be trusted.
	if call.Event.Continued || call.Event.Has(event.EchoedStops) || set.StopBudget == 0 {
		return Ruling{Held: Spent, Err: err}
	}
	return Ruling{Spent: 1, Err: err}
}

// Foresee returns the ruling that Spend would give, and spends nothing.
func Foresee(s *session.Session, set *rule.Set, call *engine.Situation, refusals []Refusal) Ruling {
	l, _ := session.Load[ledger](s, ledgerName)
	return l.spend(set, call.Event.Agent, turnOf(s, call), refusals)
}

func turnOf(s *session.Session, call *engine.Situation) turn {
	now := turn{ID: call.Turn()}
	for entry := range s.History(call.Event.Agent) {
		now.Latest = entry.Time.UnixMicro()
		break
	}
	return now
}

func (l *ledger) spend(set *rule.Set, agent string, now turn, refusals []Refusal) (ruling Ruling) {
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
		l.Agents = map[string]turn{}
	}
	l.Agents[agent], ruling.Spent = now, now.Blocks
	return ruling
}

// note adds the refusals' causes, and reports whether one of them is new.
func (t *turn) note(refusals []Refusal) (news bool) {
	for _, r := range refusals {
		cause := scope.Hash(r.ID + "\n" + text.WithoutNumbers(r.Reason) + "\n" + r.Reply)
		switch {
		case r.Drain:
			news = news || !r.Stale // it ran, so something was edited
		case !slices.Contains(t.Causes, cause):
			news, t.Causes = true, append(t.Causes, cause)
		}
	}
	return news
}

// redRuns are the drain entries that blocked an agent's last stop.
type redRuns struct {
	Turn     string    `json:"turn"`
	Refusals []Refusal `json:"refusals"`
}

func redName(agent string) string { return "red-" + scope.Name(agent) + ".json" }

// StillRed returns the drain entries that blocked the turn's last stop.
func StillRed(s *session.Session, call *engine.Situation) []Refusal {
	name := redName(call.Event.Agent)
	if !s.Has(name) {
		return nil
	}
	var red redRuns
	load := func() (err error) {
		red, err = session.Load[redRuns](s, name)
		return err
	}
	if s.Locked(load) != nil {
		_ = load() // it can be read without the lock
	}
	if red.Turn != call.Turn() {
		return nil
	}
	for i := range red.Refusals {
		red.Refusals[i].Drain, red.Refusals[i].Stale = true, true
	}
	return red.Refusals
}

// KeepRed remembers the drain entries among the refusals that block a stop, so
// that the turn cannot end in silence if the model edits nothing more. If there
// are none, the earlier ones are forgotten when the session is settled.
func KeepRed(s *session.Session, call *engine.Situation, refusals []Refusal) error {
	name := redName(call.Event.Agent)
	red := slices.DeleteFunc(slices.Clone(refusals), func(r Refusal) bool { return !r.Drain })
	if len(red) > 0 {
		return session.Save(s, name, redRuns{Turn: call.Turn(), Refusals: red})
	}
	if s.Has(name) {
		s.StageDrop(name)
	}
	return nil
}
