package codex

import (
	"cmp"
	"strconv"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// payload is an event's Details.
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
	p.Describe(Name, &table, p)
	e := &p.Event
	switch {
	case e.Tool == patchTool:
		p.DescribePatch(p.Arg("command").Str)
	case e.Class == event.Shell && e.Is(event.HasOutput):
		p.describeExit()
	case p.Tool.Path != "":
		e.Touch(p.Expanded(p.Arg(p.Tool.Path).Str), e.Class.Access())
	}
	return p
}

// describeExit learns how a command ended. Only the transcript says, and without
// it the command counts as neither a success nor a failure.
func (p *payload) describeExit() {
	code := p.Get(sketchedExit)
	if id := p.Event.ToolUseID; id != "" && !code.Exists() {
		for line := range p.Recent(id) {
			if item := line.Get("payload.item"); item.Get("id").Str == id && item.Get("exit_code").Exists() {
				code = item.Get("exit_code")
				break
			}
		}
	}
	switch {
	case code.Type != gjson.Number:
		p.Event.Launched = true
	case code.Int() != 0:
		p.Fail()
	}
}

// Changes implements event.Details.
func (p *payload) Changes() []event.Change { return p.Patch }

// Output implements event.Details.
func (p *payload) Output() string { return wire.Strings(p.Response, "type") }

// WithInput implements event.Details.
func (p *payload) WithInput(input string) *event.Event {
	return &decode(p.Replaced(input), p.Home).Event
}

// sketchedExit stands, in the payload of a sketch, for the transcript that it lacks.
const sketchedExit = "exit_code"

// Payload implements host.Protocol.
func (Host) Payload(s *event.Sketch, root string) string {
	kind, _ := event.Lookup(s.Event)
	o := table.Envelope(s, root)
	o.Text("turn_id", s.PromptID)
	if kind.Is(event.HasTool) {
		name, input := sketchCall(s, wire.Dir(s, root))
		o.Text("tool_name", name)
		o.JSON("tool_input", input)
		o.Text("tool_use_id", s.ToolUseID)
	}
	if kind.Is(event.HasOutput) {
		code := 0
		if s.Event == event.PostToolUseFailure {
			code = 1
		}
		o.JSON("tool_response", cmp.Or(s.Response, event.Quote(s.Output)))
		o.JSON(sketchedExit, strconv.Itoa(code))
	}
	o.Text("last_assistant_message", s.Reply)
	return table.Seal(o, s)
}

func sketchCall(s *event.Sketch, cwd string) (name, input string) {
	tool := table.Own(s.Tool)
	if s.Path == "" || (tool.Name != patchTool && s.Tool != event.WriteTool) {
		return tool.Name, tool.Input(s, cwd)
	}
	return patchTool, event.SetField("{}", "command", event.Quote(wire.SketchPatch(s)))
}
