package turn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
	"hookmux/internal/turn/feedback"
)

const blockPreface = "The user has already seen your reply, so do not repeat it. " +
	"Do what is missing, then say only what is new."

// IsEcho reports whether a prompt is only our refusal of a stop, on its way to
// the model. It starts no turn, and no gate may cancel it.
func IsEcho(e *event.Event) bool {
	return e.Name == event.UserPromptSubmit && e.Has(event.EchoedStops) &&
		strings.Contains(e.Prompt, blockPreface)
}

// Refuse hands a refusal of the stop to the budget.
func (t *Turn) Refuse(refusal Refusal) { t.refusals = append(t.refusals, refusal) }

// Postpone returns what can be said now. At a stop it keeps context for the next
// prompt, or the model would answer again.
func (t *Turn) Postpone(said event.Answer) event.Answer {
	if t.Event.Is(event.EndsTurn) && said.Context != "" {
		t.notes = append(t.notes, feedback.Note{Text: said.Context})
		said.Context = ""
	}
	return said
}

// Budget puts a script's refusal of a stop under the budget, if the script asks for
// that or the host has no cap of its own. It returns the rest of the answer.
func (t *Turn) Budget(id string, said event.Answer) event.Answer {
	e := t.Event
	if !e.Is(event.EndsTurn) || said.Decision != event.Deny {
		return said
	}
	asks := func(s rule.Script) bool { return s.ID == id && s.Budget }
	if e.Has(event.EndlessStops) || slices.ContainsFunc(t.Set.Scripts, asks) {
		t.Refuse(Refusal{ID: id, Reason: said.Reason, Reply: e.Reply})
		said.Decision, said.Reason = event.None, ""
	}
	return said
}

// end merges the refusals into one block, or lets the turn end and says what
// still fails. Then it queues the feedback.
func (t *Turn) end() {
	var blocking []Refusal
	if len(t.refusals) > 0 {
		ruling := Ruling{Held: Halted}
		if !t.Merged().Halt {
			ruling = t.spend()
		}
		t.Note(ruling.Err)
		letGo := ruling.Held != ""
		t.Line.Stop = &trace.Stop{Spent: ruling.Spent, Budget: t.Set.StopBudget, Failing: letGo}
		if letGo {
			t.letGo(ruling)
		} else {
			blocking = t.refusals
			t.block()
		}
	}
	if t.Set.Draining() {
		t.keepRed(blocking)
	}
	goesOn := t.Event.Agent != "" || t.Merged().Decision == event.Deny
	if !goesOn {
		t.Note(feedback.Release(t.Session))
	}
	t.queueNotes(goesOn)
}

func (t *Turn) block() {
	reasons := []string{blockPreface}
	for _, r := range t.refusals {
		reasons = append(reasons, engine.Signed(r.ID, r.Reason))
	}
	t.Add(event.Answer{Decision: event.Deny, Reason: strings.Join(reasons, "\n\n")})
}

// letGo tells the user, and queues for the model, what still fails.
func (t *Turn) letGo(ruling Ruling) {
	message := "hookmux lets the turn end, as " + t.whyLetGo(ruling) + ". This still fails:"
	for _, r := range t.refusals {
		reason := r.Reason
		if r.Stale {
			reason = "When it last ran: " + reason
		}
		message += "\n" + engine.Signed(r.ID, text.Ends(reason, 1500))
		t.notes = append(t.notes, feedback.Note{
			Text:  "The last turn ended while this still failed: " + engine.Signed(r.ID, reason),
			About: failureOf(r.ID, r.Root),
		})
		t.traceHeld(r.ID, ruling.Held)
	}
	t.Tell(message + waysPast(t.refusals))
}

// waysPast tells the user how to accept the red runs among the refusals, a line for each record.
func waysPast(refusals []Refusal) (lines string) {
	var told []string
	for _, r := range refusals {
		if r.Record != "" && !slices.Contains(told, r.Record) {
			told = append(told, r.Record)
			lines += "\nTo accept these failures until they change, type: " + refusal.AllowLine(r.Record)
		}
	}
	return lines
}

// whyLetGo completes "hookmux lets the turn end, as".
func (t *Turn) whyLetGo(ruling Ruling) string {
	stale := slices.ContainsFunc(t.refusals, func(r Refusal) bool { return r.Stale })
	switch {
	case ruling.Held == Halted:
		return "a script has halted it"
	case ruling.Held == Final:
		return "this agent cannot be sent back; it will be told with your next prompt"
	case ruling.Held == Repeat && stale: // an edit that went unseen may have mended it
		return "it has seen no edit to test since the last refusal"
	case ruling.Held == Repeat:
		return "nothing has changed since the last refusal"
	case ruling.Err != nil:
		return "it cannot count its Stop refusals (" + ruling.Err.Error() + ")"
	case ruling.Spent < t.Set.StopBudget:
		budget := strconv.Itoa(t.Set.SessionBudget)
		return "the session's Stop budget is spent (session_budget: " + budget + ")"
	}
	return "the Stop budget is spent (stop_budget: " + strconv.Itoa(t.Set.StopBudget) + ")"
}

func (t *Turn) traceHeld(id, why string) {
	for i := range t.Line.Rules {
		entry := &t.Line.Rules[i]
		if entry.ID != id || entry.Action != string(rule.Deny) {
			continue
		}
		entry.At = why
		if entry.Outcome == event.Fired {
			entry.Outcome = event.Held
		}
	}
}

func (t *Turn) queueNotes(turnGoesOn bool) {
	if len(t.notes) == 0 {
		return
	}
	var source string
	if t.Event.Name == event.SubagentStop {
		source = "From the end of a subagent's work (" + cmp.Or(t.Event.AgentType, "agent") + "): "
	}
	var texts []string
	for i := range t.notes {
		t.notes[i].Text = source + t.notes[i].Text
		texts = append(texts, t.notes[i].Text)
		if turnGoesOn {
			t.notes[i].Turn = t.Event.PromptID
		}
	}
	if err := feedback.Queue(t.Session, t.notes); err != nil {
		t.Unqueued(err, texts...)
		return
	}
	t.Line.Queued = len(t.notes)
}

// deliver adds to a prompt as much of the queued feedback as there is room for.
func (t *Turn) deliver(room int) {
	notes, err := feedback.Deliver(t.Session, t.Event.PromptID, room)
	if err != nil {
		t.Note(err)
		t.Tell("hookmux cannot update the queued feedback, so it may come late or twice: " +
			err.Error())
	}
	t.Add(event.Answer{Context: strings.Join(notes, "\n")})
	t.Line.Delivered = len(notes)
}
