package engine

import (
	"slices"

	"hookmux/internal/command/mcp"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// A call of an MCP tool is judged at second hand as the calls of Bash, Read, Edit and Write
// that would do the same. These stand-ins keep the tool's name and input.

// StandIns returns those of the call. Any other tool's has none.
func (s *Situation) StandIns() []*Situation {
	if s.standIns == nil && !s.secondHand {
		s.standIns = []*Situation{}
		if name := s.Event.MCPName(); name != "" {
			acts := mcp.Read(name, s.Event.Input)
			for _, act := range acts[:min(len(acts), maxSubjects)] {
				s.standIns = append(s.standIns, s.standIn(act))
			}
		}
	}
	return s.standIns
}

// StandInsSoFar is StandIns if they have been asked for already, and otherwise nil.
func (s *Situation) StandInsSoFar() []*Situation { return s.standIns }

func (s *Situation) standIn(act mcp.Act) *Situation {
	e := *s.Event
	e.Command = act.Line
	if act.Path != "" {
		e.Touch(s.fromHome(s.Cwd(), act.Path), act.Access)
	}
	switch {
	case act.Path == "":
		e.ToolType = event.ToolType{Class: event.Shell, Aliases: []string{event.Bash}}
	case act.Access == event.Reads:
		e.ToolType = event.ToolType{Class: event.Read, Aliases: []string{event.ReadTool}}
	default:
		e.ToolType = event.ToolType{Class: event.Write, Aliases: []string{event.WriteTool, event.EditTool}}
		e.Details = withChange{e.Details, event.Change{Path: e.Path, New: act.Text}}
	}
	e.Aliases = append(e.Aliases, s.Event.Aliases...)
	in := s.with(&e)
	if followed := in.Followed(); followed != nil {
		in = followed
	}
	in.secondHand = true
	in.query = act.Query != ""
	line, _ := in.Shell()
	for _, cmd := range line.Commands {
		if in.query && !cmd.SecondHand() {
			cmd.Source = act.Query
		}
		if cmd.Program != s.Event.MCPName() {
			cmd.Chain = slices.Concat([]string{e.Tool}, cmd.Chain)
		}
	}
	return in
}

// withChange is a payload with the change that its tool makes to a file.
type withChange struct {
	event.Details
	change event.Change
}

// Changes implements event.Details.
func (w withChange) Changes() []event.Change { return []event.Change{w.change} }

// weighMCP judges a rule with second_hand on an MCP tool's call, and then on its stand-ins.
func (s *Situation) weighMCP(t *rule.Trigger) Match {
	match := Match{Trigger: t, Outcome: event.NoMatch, At: "matcher"}
	if t.Matcher.Selects(s.Event) {
		if match = s.weigh(t, false); match.hit != nil || match.Err != nil {
			return match
		}
	}
	for _, in := range s.StandIns() {
		if !t.Matcher.Selects(in.Event) {
			continue
		}
		switch other := in.weigh(t, false); {
		case other.hit != nil:
			return other
		case other.Err == nil && match.Excused == nil:
			match = other
		}
	}
	return match
}
