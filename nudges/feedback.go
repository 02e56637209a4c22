package nudges

import (
	"slices"

	"hookmux/internal/session"
	"hookmux/internal/wire"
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

type note struct {
	Text  string `json:"text"`
	Waits int    `json:"waits,omitempty"` // prompts that had no room for it
}

type delivery struct {
	PromptID string `json:"prompt_id"`
	Notes    []note `json:"notes"`
}

// Queue keeps text for the session's next prompt. Identical notes are kept once.
func Queue(s *session.Session, texts []string) error {
	return session.Edit(s, waitingName, func(waiting *[]note) {
		for _, text := range texts {
			*waiting = add(*waiting, note{Text: text})
		}
	})
}

func add(notes []note, more ...note) []note {
	for _, n := range more {
		if !slices.ContainsFunc(notes, func(old note) bool { return old.Text == n.Text }) {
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
func take(s *session.Session, promptID string, room int, texts *[]string) (sent delivery, waiting []note, err error) {
	due, err := session.Load[[]note](s, waitingName)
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
		size := wire.Units(n.Text)
		// A note that no prompt has room for goes alone, and the dispatcher moves it to a file.
		if size <= room && len(waiting) == 0 || len(*texts) == 0 && (size > wire.ContextCap || n.Waits >= maxWaits) {
			room -= size + 1
			*texts, sent.Notes = append(*texts, n.Text), add(sent.Notes, n)
		} else {
			waiting = append(waiting, note{Text: n.Text, Waits: n.Waits + 1})
		}
	}
	return sent, waiting, nil
}

// Confirm records that the last prompt reached the model, with its notes.
func Confirm(s *session.Session) { s.Drop(sentName) }
