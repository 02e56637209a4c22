package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// session plays a host and its model, and writes down what hookmux owes them.
type session struct {
	*project
	id       string
	home     string // the worktree in which it stands
	promptID string
	winding  bool // the faults are over, and the debts are being collected

	mu        sync.Mutex // steps run side by side, as a model's tool calls do
	calls     []*call
	debts     []*debt
	healing   []string // after damage, the events that must be answered before the next
	taints    []*call  // the reports of the main thread's taint commands
	turnStart int      // how many of them came before this turn
	edits     []*edit  // those that no stop has answered for
	spent     []string // the files of those that one has
	feedback  []*debt  // red runs and notes, due with the next prompt that reaches the model
}

// edit is a file that the model wrote.
type edit struct {
	*debt
	path       string
	bad        bool
	unreported bool // the hook after the call was killed, or never ran
}

// agent is the main thread or a subagent, with a source of chance of its own.
type agent struct {
	*session
	*rand.Rand
	name string
}

func (a agent) fork(name string) agent {
	return agent{a.session, rand.New(rand.NewPCG(a.Uint64(), 0)), name}
}

func (a agent) chance(share float64) bool { return a.Float64() < share }

func (a agent) unique(prefix string) string { return prefix + strconv.FormatInt(a.tick(), 10) }

func (s *session) play(ctx context.Context, random *rand.Rand, calls int) {
	main := agent{s, random, ""}
	main.send(payload{Event: "SessionStart"})
	for len(s.calls) < calls && ctx.Err() == nil {
		main.prompt()
		steps := 1 + main.IntN(6)
		if main.chance(0.1) {
			main.fork(main.unique("agent-")).interrupted()
			main.prompt()
			steps = 0 // a command of the main thread's would find the edit by chance
		}
		for range steps {
			main.work()
		}
		if !main.chance(0.05) { // else the user pressed Esc
			main.stop()
		}
	}
	s.winding = true
	main.prompt()
	main.stop()
	main.prompt()
}

// send runs the hook, perhaps after damaging a file.
func (a agent) send(in payload) *call {
	in.Session = a.id
	in.Cwd = a.home
	in.PromptID = a.promptID
	in.Agent = a.name
	if a.name != "" {
		in.AgentType = "helper"
	}
	var damaged string
	a.mu.Lock()
	if a.chance(a.damage) && !a.winding && len(a.healing) == 0 {
		damaged = a.spoil(a.id, a.Rand)
		a.healing = []string{"Stop", "UserPromptSubmit"}
	}
	a.mu.Unlock()
	c := a.start(in, a.Rand, !a.winding)
	c.damaged = damaged
	a.mu.Lock()
	defer a.mu.Unlock()
	a.calls = append(a.calls, c)
	if len(a.healing) > 0 && a.healing[0] == c.event && !c.killed && !c.full {
		a.healing = a.healing[1:]
	}
	return c
}

// owe opens a debt that a call gave rise to.
func (s *session) owe(kind kind, what string, cause *call) *debt {
	d := &debt{kind: kind, what: what, from: cause.began, turn: cause.turn, unseen: !cause.answered()}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.debts = append(s.debts, d)
	return d
}

// prompt starts a turn. What was queued is due with the first prompt that is answered
// and not blocked.
func (a agent) prompt() {
	for {
		a.promptID = a.unique("prompt-")
		a.turnStart = len(a.taints)
		c := a.send(payload{Event: "UserPromptSubmit", Prompt: "Go on."})
		if !a.winding && a.chance(0.05) {
			c.context = "" // another hook blocked the prompt, and the host dropped this
			continue
		}
		if c.answered() {
			a.collectFeedback(c)
		}
		return
	}
}

// collectFeedback holds a prompt to the red runs and notes so far. It then removes
// their files, since a bad one would be red in every later run, and hide a loss.
func (s *session) collectFeedback(prompt *call) {
	for _, d := range s.feedback {
		d.until = prompt.ended
		d.paid = s.heard(d)
	}
	for _, path := range s.spent {
		_ = os.Remove(path)
	}
	s.feedback, s.spent = nil, nil
}

// heard reports whether the model or the user has been shown a debt's words.
func (s *session) heard(d *debt) bool {
	for i := len(s.calls) - 1; i >= 0 && s.calls[i].ended >= d.from; i-- {
		if c := s.calls[i]; strings.Contains(c.context+c.reason+c.message, d.what) {
			return true
		}
	}
	return false
}

// work is one message of the model's: a tool call, several at once, or subagents.
func (a agent) work() {
	if !a.chance(0.25) {
		a.step()
		return
	}
	var working sync.WaitGroup
	for range 2 + a.IntN(2) {
		if !a.chance(0.3) {
			working.Go(a.fork("").step)
			continue
		}
		helper := a.fork(a.unique("agent-"))
		working.Go(func() {
			if helper.chance(0.2) {
				helper.interrupted()
				return
			}
			helper.step()
			helper.edit()
			helper.stop()
		})
	}
	working.Wait()
}

// stop ends a turn or a subagent's work, and goes on for as long as that is refused.
func (a agent) stop() {
	const mostBlocks = 20
	in := payload{Event: "Stop"}
	if a.name != "" {
		in.Event = "SubagentStop"
	}
	for blocks := 0; ; blocks++ {
		c := a.finish(in)
		if !c.refused {
			return
		}
		if blocks == mostBlocks {
			c.broken = errors.New("the turn is never let go")
			return
		}
		in.Continued = true
		if !a.winding && a.chance(0.6) {
			a.edit()
		}
	}
}

// finish sends one stop, and enters what it owes.
func (a agent) finish(in payload) *call {
	in.Reply = "Done."
	note := a.unique("note-") + "."
	unfinished := a.name == "" && a.chance(0.15)
	if a.chance(0.5) {
		in.Reply += " " + note
	}
	if unfinished {
		in.Reply += " It is unfinished."
	}
	c := a.send(in)
	if unfinished {
		d := a.owe(refusals, "the stop "+note, c)
		d.until = c.ended
		d.paid = strings.Contains(c.reason+c.message, "[unfinished]")
	}
	if strings.Contains(in.Reply, note) {
		d := a.owe(notes, note, c)
		a.mu.Lock()
		a.feedback = append(a.feedback, d)
		a.mu.Unlock()
	}
	if a.name == "" && c.answered() {
		a.collectEdits(c)
	}
	return c
}

// collectEdits holds a stop of the main thread to every edit so far. A bad file
// that was tested makes a red run due.
func (a agent) collectEdits(stop *call) {
	for _, e := range a.edits {
		name := filepath.Base(e.path)
		e.until = stop.ended
		e.paid = a.tested(name)
		e.unseen = e.unseen || (e.unreported && a.deletedSince(e.from))
		if e.paid && e.bad {
			red := a.owe(reds, "FAILED "+name, stop)
			red.from = e.from
			a.feedback = append(a.feedback, red)
		}
		a.spent = append(a.spent, e.path)
	}
	a.edits = nil
}

// deletedSince reports whether a state file has been deleted since a time.
func (s *session) deletedSince(from int64) bool {
	return slices.ContainsFunc(s.calls, func(c *call) bool {
		return c.ended >= from && strings.HasPrefix(c.damaged, "deleted")
	})
}
