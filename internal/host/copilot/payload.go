package copilot

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// The parts of the line that ends a finished command's result. Between them are the
// shell's id and the status.
const (
	trailerStart  = "<shellId: "
	trailerMiddle = " completed with exit code "
	trailerEnd    = ">"
)

// payload is an event's Details. Its Body is in the usual form.
type payload struct{ wire.Payload }

// Parse implements host.Protocol.
func (Host) Parse(raw, home string) (*event.Event, error) {
	p := decode(raw, home)
	return &p.Event, p.Check()
}

func decode(raw, home string) *payload {
	p := &payload{}
	p.Home = home
	p.Decode(raw)
	e := &p.Event
	if usual := p.usualForm(); usual != "" {
		p.Decode(usual)
		e.Raw = raw
	}
	p.Describe(Name, &table, p)
	if e.Agent != "" {
		p.describeAgent()
	}
	switch {
	case e.Is(event.HasTool):
		p.describeCall()
	case e.Name == event.SessionStart && e.Topic == "new":
		e.Topic = "startup"
	}
	return p
}

// describeAgent makes a subagent, which the host takes for a session, a part of its parent's.
func (p *payload) describeAgent() {
	e := &p.Event
	e.Session = cmp.Or(p.Get("parent_agent_id").Str, e.Session)
	// Its task is no prompt of the user's, and only the SubagentStop that follows can block.
	e.Redundant = e.Name == event.UserPromptSubmit || e.Name == event.Stop
	if e.Is(event.HasTool) {
		e.Lacks |= event.CanMessage
	}
}

func (p *payload) describeCall() {
	e := &p.Event
	switch {
	case e.Class == event.Shell && runtime.GOOS == "windows": // its shell there, also called Bash
		e.Dialect = event.PowerShell
	case e.Tool == patchTool:
		p.DescribePatch(p.Arg("command").Str)
		e.Lacks |= event.CanRewrite
	case p.Tool.Path != "":
		for _, path := range p.Arg(p.Tool.Path).Array() {
			e.Touch(p.Absolute(path.Str), e.Class.Access())
		}
		if e.Class == event.Search {
			p.Narrow(p.Arg("glob").Str)
		}
	case e.Class == event.Other && e.Aliases == nil:
		e.Aliases = mcpNames(e.Tool)
	}
	if e.Name == event.PermissionRequest && e.Tool == event.EditTool {
		e.Aliases = []string{event.WriteTool}
		e.Lacks |= event.CanAllow // it cannot be matched with a call about which a rule has asked
	}
	if e.Name == event.PostToolUse {
		p.describeEnd()
	}
}

// mcpNames lists what rules may call a tool named SERVER-TOOL. Both parts can have hyphens.
func mcpNames(tool string) (names []string) {
	for i := range len(tool) {
		if tool[i] == '-' {
			names = append(names, "mcp__"+tool[:i]+"__"+tool[i+1:])
		}
	}
	return names
}

// describeEnd tells a failure from a success. For a command only the text of its result does.
func (p *payload) describeEnd() {
	p.Response = p.Get("tool_result")
	if how := p.Response.Get("result_type"); how.Exists() && how.Str != "success" {
		p.Fail()
	} else if p.Event.Class == event.Shell {
		_, status := splitResult(p.result())
		p.Event.Launched = status == ""
		if status != "" && status != "0" {
			p.Fail()
		}
	}
}

func (p *payload) result() string { return p.Response.Get("text_result_for_llm").Str }

// splitResult parts a command's output from its exit status, which is "" while it runs on.
func splitResult(result string) (output, status string) {
	start := strings.LastIndexByte(result, '\n') + 1
	_, rest, _ := strings.Cut(result[start:], trailerMiddle)
	status, ends := strings.CutSuffix(rest, trailerEnd)
	if !ends || !strings.HasPrefix(result[start:], trailerStart) {
		return result, ""
	}
	return strings.TrimSuffix(result[:start], "\n"), status
}

// Output implements event.Details.
func (p *payload) Output() string {
	output := cmp.Or(p.result(), p.Get("error").Str)
	if p.Event.Class == event.Shell {
		output, _ = splitResult(output)
	}
	return output
}

// Changes implements event.Details.
func (p *payload) Changes() []event.Change {
	e := &p.Event
	text := p.Arg(cmp.Or(p.Tool.Content, p.Tool.New))
	switch {
	case e.Class != event.Write || e.Tool == patchTool:
		return p.Patch
	case e.Name == event.PermissionRequest:
		return diffChanges(e.Path, p.Arg("diff").Str)
	case e.Tool == event.EditTool && p.Arg("old_string").Exists(): // with no new text it deletes
		return []event.Change{{Path: e.Path, Old: p.Arg("old_string").Str, New: text.Str}}
	case text.Exists():
		whole := e.Tool == event.WriteTool && !e.Is(event.HasOutput)
		return []event.Change{{Path: e.Path, New: text.Str, Whole: whole}}
	}
	return nil
}

// diffChanges reads the unified diff of one file.
func diffChanges(path, diff string) []event.Change {
	_, hunks, found := strings.Cut(diff, "\n@@")
	if !found {
		return nil
	}
	var before, after strings.Builder
	for line := range strings.Lines("@@" + hunks) {
		if line[0] == '-' || line[0] == ' ' {
			before.WriteString(line[1:])
		}
		if line[0] == '+' || line[0] == ' ' {
			after.WriteString(line[1:])
		}
	}
	return []event.Change{{Path: path, Old: before.String(), New: after.String()}}
}

// Member implements event.Details. A rule that was written for a clean, absolute path gets
// one, and the host's own names hold beside the usual ones.
func (p *payload) Member(path, file string) (value string, ok bool) {
	if path == wire.PathMember && p.OnFile() {
		return file, true
	}
	if value, ok = p.Payload.Member(path, file); ok || !p.OnFile() {
		return value, ok
	}
	own := gjson.Get(p.Event.Raw, strings.ReplaceAll(gjson.Escape(path), `\.`, "."))
	return own.String(), own.Exists()
}

// WithInput implements event.Details.
func (p *payload) WithInput(input string) *event.Event {
	return &decode(p.Replaced(input), p.Home).Event
}

// Payload implements host.Protocol. At a stop it has the reply, for want of a transcript.
func (Host) Payload(s *event.Sketch, root string) string {
	kind, _ := event.Lookup(s.Event)
	tool := table.Own(s.Tool)
	sent := *s
	var result event.Object
	result.Text("result_type", "success")
	switch failed := s.Event == event.PostToolUseFailure; {
	case tool.Class != event.Shell:
		result.AnyText("text_result_for_llm", s.Output)
	case failed:
		sent.Event = event.PostToolUse
		result.Text("text_result_for_llm", withStatus(s.Output, "1"))
	default:
		result.Text("text_result_for_llm", withStatus(s.Output, "0"))
	}
	o := table.Envelope(&sent, root)
	if kind.Is(event.HasTool) {
		input := tool.Input(s, wire.Dir(s, root))
		if tool.Class == event.Read || tool.Class == event.Write {
			input = ownInput(input)
		}
		o.Text("tool_name", tool.Name)
		o.JSON("tool_input", input)
	}
	switch sent.Event {
	case event.PostToolUse:
		o.JSON("tool_result", cmp.Or(s.Response, result.String()))
	case event.PostToolUseFailure:
		o.AnyText("error", s.Output)
	}
	o.Text(replyMember, s.Reply)
	return table.Seal(o, s)
}

func withStatus(output, status string) string {
	return output + "\n" + trailerStart + "0" + trailerMiddle + status + trailerEnd
}
