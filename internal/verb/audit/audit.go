// Package audit reads from transcripts alone what a user's present hooks cost,
// and how the agent works: its stops, edits, tools and skills.
//
// Run counts the moments of a past.Stream into a Report, and page.go lays that out.
package audit

import (
	"cmp"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
)

// Run audits a stream, from a time on.
func Run(stream *past.Stream, since time.Time) *Report {
	a := &auditor{
		Report: Report{V: Version, Floor: true, Since: since, Events: map[string]int{}},
		hooks:  map[hookKey]*Hook{}, tools: map[string]*Tool{},
		skills: map[string]*Skill{}, edits: map[int]int{},
	}
	stream.Records = true
	for m := range stream.All() {
		if m.Opens {
			a.endTurn()
		}
		if !m.Repeat && !m.Time.Before(since) {
			a.add(m)
		}
	}
	a.endTurn()
	a.Read = stream.Summary
	return a.report()
}

type auditor struct {
	Report
	hooks  map[hookKey]*Hook
	tools  map[string]*Tool
	skills map[string]*Skill
	edits  map[int]int // how many turns had so many edits
	turn   *turn
}

type hookKey struct{ event, command string }

// turn runs from one prompt to the next, and includes its subagents.
type turn struct {
	edits, continuations int
	files                map[string]bool
}

func (a *auditor) add(m *past.Moment) {
	if m.Record() {
		a.addRecord(m)
		return
	}
	a.Events[m.Event]++
	switch m.Event {
	case event.UserPromptSubmit:
		if !m.Joined {
			a.endTurn()
			a.turn = &turn{}
		}
	case past.Expansion:
		name, _, _ := strings.Cut(strings.TrimPrefix(m.Prompt, "/"), " ")
		a.skill(name).Typed++
	case event.PreToolUse:
		a.tool(m.Tool).Calls++
		if m.Tool == "Skill" {
			a.skill(cmp.Or(event.InputField(m.Input, "skill"), event.InputField(m.Input, "command"))).Calls++
		}
	case event.PostToolUse:
		a.addEdit(m)
	case event.PostToolUseFailure:
		a.tool(m.Tool).Failures++
	case event.Stop:
		a.addStop(m)
	case event.SubagentStop:
		if m.Continued {
			a.Stops.InSubagents++
		}
	}
}

func (a *auditor) addRecord(m *past.Moment) {
	if m.Run != nil {
		a.addRun(m.Run)
	} else if m.Agent == "" { // the user does not read what subagents write
		a.Text.Written += m.Said
	}
}

func (a *auditor) addRun(run *past.Run) {
	hook := a.hooks[hookKey{run.Event, run.Command}]
	if hook == nil {
		hook = &Hook{Event: strings.Clone(run.Event), Command: strings.Clone(run.Command)}
		a.hooks[hookKey{hook.Event, hook.Command}] = hook
	}
	hook.Runs++
	hook.answered = hook.answered || run.Answered || run.Blocked
	switch {
	case run.TimedOut:
		hook.Failures++
		hook.Timeouts++
	case run.Failed:
		hook.Failures++
	case run.Blocked:
		hook.Blocks++
	}
	if run.Timed {
		millis := run.Duration.Milliseconds()
		hook.Timed++
		hook.TotalMillis += millis
		hook.MaxMillis = max(hook.MaxMillis, millis)
	}
}

func (a *auditor) addStop(m *past.Moment) {
	a.Stops.Points++
	if !m.Continued {
		return
	}
	a.Stops.Continuations++
	a.Text.SecondDrafts += m.Said
	if a.turn != nil {
		a.turn.continuations++
	}
}

func (a *auditor) addEdit(m *past.Moment) {
	tool := host.Tool(m.Tool)
	path := event.InputField(m.Input, tool.Path)
	if tool.Class != event.Write || path == "" {
		return
	}
	if a.turn == nil {
		a.turn = &turn{} // its prompt is in another file, or before --since
	}
	a.turn.edits++
	if a.turn.files == nil {
		a.turn.files = map[string]bool{}
	}
	a.turn.files[strings.Clone(path)] = true
}

func (a *auditor) endTurn() {
	t := a.turn
	a.turn = nil
	if t == nil {
		return
	}
	a.Turns++
	if t.continuations > 0 {
		a.Stops.Turns++
		a.Stops.Longest = max(a.Stops.Longest, t.continuations)
	}
	if t.edits > 0 {
		a.edits[t.edits]++
		a.Edits.Files += len(t.files)
	}
}

func (a *auditor) tool(name string) *Tool {
	if a.tools[name] == nil {
		name = strings.Clone(name)
		a.tools[name] = &Tool{Name: name}
	}
	return a.tools[name]
}

func (a *auditor) skill(name string) *Skill {
	name = strings.TrimPrefix(name, "/")
	if a.skills[name] == nil {
		name = strings.Clone(name)
		a.skills[name] = &Skill{Name: name}
	}
	return a.skills[name]
}
