package nudges

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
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

func add(notes []Note, more ...Note) []Note {
	for _, n := range more {
		if !slices.ContainsFunc(notes, func(old Note) bool { return old.Text == n.Text }) {
			notes = append(notes, n)
		}
	}
	return notes
}

// Deliver returns the notes for a prompt: those that fit in room UTF-16 units,
// each on a line of its own. The others wait. An error never withholds a note
// that could be read; it may then come twice.
func Deliver(s *session.Session, promptID string, room int) (texts []string, err error) {
	if !s.Has(waitingName) && !s.Has(sentName) {
		return nil, nil
	}
	err = s.Locked(func() error {
		sent, waiting, err := take(s, promptID, room, &texts)
		if err == nil {
			err = session.Save(s, sentName, sent)
		}
		if err != nil {
			return err
		}
		if len(waiting) == 0 {
			s.Drop(waitingName)
			return nil
		}
		return session.Save(s, waitingName, waiting)
	})
	if err != nil && texts == nil {
		_, _, _ = take(s, promptID, room, &texts)
	}
	return texts, err
}

// take moves the notes that fit from the waiting ones to the sent ones and to texts.
func take(s *session.Session, promptID string, room int, texts *[]string) (sent delivery, waiting []Note, err error) {
	due, err := session.Load[[]Note](s, waitingName)
	if err != nil {
		return sent, nil, err
	}
	if sent, err = session.Load[delivery](s, sentName); err != nil {
		return sent, nil, err
	}
	// A message typed during a turn has that turn's id, and shows no lost prompt.
	if promptID == "" || promptID != sent.PromptID {
		due, sent = add(sent.Notes, due...), delivery{PromptID: promptID}
	}
	for _, n := range due {
		size := event.Units(n.Text)
		// A note that no prompt has room for goes alone, and the dispatcher moves it to a file.
		if size <= room && len(waiting) == 0 || len(*texts) == 0 && (size > event.ContextCap || n.Waits >= maxWaits) {
			room -= size + 1
			*texts, sent.Notes = append(*texts, n.Text), add(sent.Notes, n)
		} else {
			n.Waits++
			waiting = append(waiting, n)
		}
	}
	return sent, waiting, nil
}

// Confirm records that the last prompt reached the model, with its notes.
func Confirm(s *session.Session) { s.Drop(sentName) }
