// Package feedback is the queue of notes that wait for the next prompt, since at a
// stop they would restart the model. Queue adds to it, and Deliver takes from it.
package feedback

import (
	"errors"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
)

// Feedback waits in one document and, once sent with a prompt, in another until
// something shows that the prompt got through: any hook can block it, and the
// host then drops its context.
const (
	waitingName = "feedback.json"
	sentName    = "feedback-sent.json"

	// maxWaits keeps a note from waiting for ever behind context that comes with every prompt.
	maxWaits = 3
)

// Note is feedback for the next prompt.
type Note struct {
	Text  string `json:"text"`
	About string `json:"about,omitempty"` // what Withdraw knows it by
	Waits int    `json:"waits,omitempty"` // prompts that had no room for it
	// Turn is the prompt id of a turn that is still going on. A message typed during it
	// brings no note, since nothing would show that another hook had blocked that message.
	Turn string `json:"turn,omitempty"`
}

type delivery struct {
	PromptID string `json:"prompt_id"`
	Notes    []Note `json:"notes"`
}

// Queue keeps notes for the session's next prompt. Identical ones are kept once.
func Queue(s *session.Session, notes []Note) error {
	return session.Edit(s, waitingName, func(waiting *[]Note) { *waiting = add(*waiting, notes...) })
}

// Withdraw drops the waiting notes about something that is no longer true.
func Withdraw(s *session.Session, about string) error {
	if !s.Has(waitingName) {
		return nil
	}
	return session.Edit(s, waitingName, func(waiting *[]Note) {
		*waiting = slices.DeleteFunc(*waiting, func(n Note) bool { return n.About == about })
	})
}

// Release is called when a turn has ended: its notes may go with any prompt.
func Release(s *session.Session) error {
	if !s.Has(waitingName) {
		return nil
	}
	return session.Edit(s, waitingName, func(waiting *[]Note) {
		for i := range *waiting {
			(*waiting)[i].Turn = ""
		}
	})
}

// add keeps the same words about two things apart, since one of them may be withdrawn.
func add(notes []Note, more ...Note) []Note {
	for _, n := range more {
		same := func(old Note) bool { return old.Text == n.Text && old.About == n.About }
		if !slices.ContainsFunc(notes, same) {
			notes = append(notes, n)
		}
	}
	return notes
}

// Deliver returns the notes for a prompt: those that fit in room UTF-16 units,
// each on a line of its own. The others wait. They leave the queue when the
// session is settled. An error never withholds a note that could be read; it may
// then come twice.
func Deliver(s *session.Session, promptID string, room int) (texts []string, err error) {
	if !s.Has(waitingName) && !s.Has(sentName) {
		return nil, nil
	}
	err = s.Locked(func() error {
		q, err := load(s)
		if err != nil {
			return err
		}
		if q.takeBack(promptID) {
			err = q.saveTakenBack(s)
		}
		texts = q.take(promptID, room)
		if err != nil {
			return err
		}
		return q.stage(s)
	})
	if err != nil && texts == nil {
		q, _ := load(s)
		q.takeBack(promptID)
		texts = q.take(promptID, room)
	}
	return texts, err
}

// Reached records that a prompt has reached the model. If the notes were sent
// with another one, that was blocked and this one's hook died: they wait again.
func Reached(s *session.Session, promptID string) error {
	if !disk.Exists(s.Path(sentName)) {
		return nil
	}
	return s.Locked(func() error {
		q, err := load(s)
		if err != nil {
			return err
		}
		if promptID != "" && q.sent.PromptID != "" && q.takeBack(promptID) {
			return q.saveTakenBack(s)
		}
		s.Drop(sentName)
		return nil
	})
}

// queue is both documents.
type queue struct {
	waiting []Note
	sent    delivery
}

func load(s *session.Session) (queue, error) {
	waiting, err := session.Load[[]Note](s, waitingName)
	sent, sentErr := session.Load[delivery](s, sentName)
	return queue{waiting, sent}, errors.Join(err, sentErr)
}

// takeBack makes the notes that were sent with an earlier prompt wait again, and
// reports whether there were any. A message typed during a turn has that turn's
// id, and shows no lost prompt.
func (q *queue) takeBack(promptID string) bool {
	if promptID != "" && promptID == q.sent.PromptID {
		return false
	}
	lost := q.sent.Notes
	q.waiting = add(lost, q.waiting...)
	q.sent = delivery{PromptID: promptID}
	return len(lost) > 0
}

func (q *queue) saveTakenBack(s *session.Session) error {
	err := session.Save(s, waitingName, q.waiting)
	if err == nil {
		s.Drop(sentName)
	}
	return err
}

// take moves the notes that fit from the waiting ones to the sent ones, and returns their texts.
func (q *queue) take(promptID string, room int) (texts []string) {
	var left []Note
	for _, n := range q.waiting {
		if n.Turn != "" && n.Turn == promptID {
			left = append(left, n)
			continue
		}
		size := event.Units(n.Text)
		fits := size <= room && len(left) == 0
		// A note that no prompt has room for goes alone, and the dispatcher moves it to a file.
		overdue := len(texts) == 0 && (size > event.ContextCap || n.Waits >= maxWaits)
		switch {
		case slices.Contains(texts, n.Text):
		case fits || overdue:
			room -= size + 1
			texts = append(texts, n.Text)
		default:
			n.Waits++
			n.Turn = promptID
			left = append(left, n)
			continue
		}
		q.sent.Notes = add(q.sent.Notes, n)
	}
	q.waiting = left
	return texts
}

// stage puts the sent notes first, so that a kill in between leaves a note in both
// documents and not in none.
func (q *queue) stage(s *session.Session) error {
	if len(q.sent.Notes) > 0 {
		if err := session.Stage(s, sentName, q.sent); err != nil {
			return err
		}
	}
	if len(q.waiting) > 0 {
		return session.Stage(s, waitingName, q.waiting)
	}
	s.StageDrop(waitingName)
	return nil
}
