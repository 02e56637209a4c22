package dispatch

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
)

// housekeep runs when a session starts.
func (r *run) housekeep() {
	if r.Event.Name != event.SessionStart {
		return
	}
	session.Expire(r.scope.State, r.Line.Time)
	session.Expire(r.scope.Base, r.Line.Time) // of the asks
	refusal.Open(r.scope.Base).Expire(r.Line.Time)
	r.setup().checkRegistration()
}

// reportLosses tells the user of damaged state and of scripts' lost answers. What an
// earlier call could not report is looked for only where a turn starts or ends, or beside
// scripts, so a plain tool call pays nothing.
func (r *run) reportLosses() {
	e := r.Event
	if !e.Is(event.CanMessage) {
		return
	}
	betweenTurns := e.Is(event.EndsTurn) || e.Name == event.UserPromptSubmit
	if betweenTurns || len(r.set.Scripts) > 0 {
		for _, notice := range script.TakeNotices(r.scope.State) {
			r.Tell(notice)
		}
	}
	if paths := r.Session.Damage(betweenTurns); paths != nil {
		r.Tell("hookmux found state of this session damaged or deleted. Queued feedback, " +
			"a failing test run, history or a count may be lost with it: " + strings.Join(paths, ", "))
	}
	if betweenTurns && trace.HasGap(r.scope.State) {
		r.Tell("hookmux: " + trace.GapWarning)
		r.Session.Later(func() error {
			trace.ForgetGap(r.scope.State)
			return nil
		})
	}
}

// settle spends what the call consumed, now that its answer is out. A host that
// sends a signal has given up on the answer, so nothing is spent then.
func (r *run) settle() {
	if r.Session == nil {
		return
	}
	for i := range r.Line.Rules {
		if entry := &r.Line.Rules[i]; r.hadNoEffect(entry) {
			r.Session.Refund(entry.ID)
		}
	}
	interrupted := r.interrupted()
	r.Note(r.Session.Settle(r.answered && !interrupted))
	if r.Session.Grown() && !interrupted {
		r.turn.Situation.Summarize(r.set)
	}
}

// hadNoEffect reports whether a rule used its once or count for nothing: a gate whose
// check gave no verdict, or context for a prompt that was refused.
func (r *run) hadNoEffect(entry *trace.Rule) bool {
	switch entry.Outcome {
	case event.Error, event.Timeout:
		isItsGate := func(g rule.Rule) bool { return g.ID == entry.ID && g.Class == rule.Gate }
		return slices.ContainsFunc(r.set.Rules, isItsGate)
	case event.Fired:
		refused := r.Line.Decision == event.Deny.String()
		return refused && r.Event.Name == event.UserPromptSubmit && entry.Action == string(rule.Context)
	}
	return false
}

// record writes the trace line.
func (r *run) record() {
	line := &r.Line
	line.Run = strconv.FormatUint(uint64(rand.Uint32()), 36)
	line.Host = r.host.Name()
	describe(line, r.Event)
	if r.ctx != nil {
		if errors.Is(r.ctx.Err(), context.DeadlineExceeded) {
			line.Exit = trace.Deadline
		} else if r.ctx.Err() != nil {
			line.Exit = trace.Signal
		}
		r.release()
	}
	line.Micros = time.Since(line.Time).Microseconds()
	_ = trace.Append(r.scope.State, r.scope.Home, line) // there is nowhere left to report it
}

// describe names an event in its trace line.
func describe(line *trace.Line, e *event.Event) {
	line.Session, line.PromptID = e.Session, e.PromptID
	line.Event, line.PermissionMode = e.Name, e.PermissionMode
	line.Tool, line.ToolUseID = e.Tool, e.ToolUseID
	line.Agent, line.AgentType = e.Agent, e.AgentType
	switch {
	case e.Tool != "":
		line.Subject = e.Label()
		line.Skill = slices.Contains(e.Aliases, event.SkillTool)
	case e.Subject == event.CommandName:
		line.Subject = e.Topic
	case len(line.Rules) > 0: // also without a fire, so that misses can be labelled
		line.Subject = e.Reply + e.Prompt
	}
}
