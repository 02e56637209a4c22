package engine

import (
	"strconv"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Mark is what `once` and `count` keep about one rule and subject.
type Mark struct {
	Count   int       `json:"count,omitempty"`
	Reached int       `json:"reached,omitempty"` // how often the count has let the rule fire
	Due     bool      `json:"due,omitempty"`     // one was taken back, so the next match fires
	Fired   time.Time `json:"fired,omitzero"`
}

// Undo takes back one change to the mark, and keeps those that were made since.
func (m *Mark) Undo(before, after Mark) {
	m.Count -= after.Count - before.Count
	m.Due = m.Due || after.Reached != before.Reached
	if m.Fired.Equal(after.Fired) {
		m.Fired = before.Fired
	}
}

// Owner returns the id of the rule to which a mark's key belongs.
func Owner(key string) string { return key[:max(strings.LastIndexByte(key, ':'), 0)] }

// spend applies count and then once. It returns the outcome if one holds the rule back.
func (ev *evaluation) spend(t *rule.Trigger) (held event.Outcome, err error) {
	if t.Limits == nil {
		return "", nil
	}
	if t.Limits.CountPer != "" {
		if reached, err := ev.spendCount(t); err != nil {
			return "", err
		} else if !reached {
			return event.Counting, nil
		}
	}
	if t.Limits.Once != "" {
		if first, err := ev.spendOnce(t); err != nil {
			return "", err
		} else if !first {
			return event.Duplicate, nil
		}
	}
	return "", nil
}

func (ev *evaluation) spendCount(t *rule.Trigger) (reached bool, err error) {
	at := t.Limits.At
	every := t.Limits.Every
	err = ev.world.Memory.Update(ev.key(t, t.Limits.CountPer), func(m *Mark) {
		m.Count++
		ev.count = m.Count
		reached = m.Due || m.Count == at || (every > 0 && m.Count%every == 0)
		if reached {
			m.Reached++
			m.Due = false
		}
	})
	return reached, err
}

func (ev *evaluation) spendOnce(t *rule.Trigger) (first bool, err error) {
	now := ev.world.Now
	within := t.Limits.Within
	err = ev.world.Memory.Update(ev.key(t, t.Limits.Once), func(m *Mark) {
		first = m.Fired.IsZero() || (within > 0 && now.Sub(m.Fired) >= within)
		if first {
			m.Fired = now
		}
	})
	return first, err
}

// key names a rule's mark. It changes with the rule's mode and logic, so that
// what a rule spent in shadow does not silence it when it is switched on.
func (ev *evaluation) key(t *rule.Trigger, per rule.Per) string {
	var subject string
	switch per {
	case rule.PerContext:
		subject = ev.Event.Agent + " " + strconv.Itoa(ev.compactions())
	case rule.PerTurn:
		subject = ev.Turn()
	case rule.PerFile:
		subject = ev.path()
	case rule.PerReply:
		subject = strings.Join(strings.Fields(ev.Event.Reply), " ")
	case rule.PerCommand:
		subject = ev.Event.Command
	}
	return t.ID + ":" + scope.Hash(t.Rev+t.Mode.String()+string(per)+subject)
}

// compactionsKey names the mark that counts how often the model has lost its context.
// No rule owns it.
const compactionsKey = "compactions"

// noteCompaction makes each limit that is kept per context due again.
func (s *Situation) noteCompaction() {
	if e := s.Event; e.Name == event.SessionStart && (e.Cleared || e.Topic == "compact") {
		// If this cannot be kept, neither can a limit, and the rule that has one says so.
		_ = s.world.Memory.Update(compactionsKey, func(m *Mark) { m.Count++ })
	}
}

func (s *Situation) compactions() (n int) {
	_ = s.world.Memory.Update(compactionsKey, func(m *Mark) { n = m.Count })
	return n
}
