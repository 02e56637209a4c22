package opencode

import (
	"cmp"
	"strings"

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
	p.Event.Prompt = asTyped(p.Event.Prompt)
	if p.Event.Is(event.HasTool) {
		p.describeCall()
	}
	if p.Event.Is(event.HasOutput) {
		p.describeEnd()
	}
	return p
}

// asTyped takes off the quotes that `opencode run` puts around an argument with a space.
func asTyped(prompt string) string {
	inner, opens := strings.CutPrefix(prompt, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return prompt
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

// describeCall resolves paths as the tools will: they come as the model wrote them.
func (p *payload) describeCall() {
	e := &p.Event
	switch {
	case e.Class == event.Shell:
		e.Cwd = cmp.Or(p.Absolute(p.Arg("workdir").Str), e.Cwd)
	case e.Tool == patchTool:
		p.DescribePatch(p.Arg("patchText").Str)
	case p.Tool.Path != "":
		e.Touch(p.Absolute(p.Arg(p.Tool.Path).Str), e.Class.Access())
		if e.Class == event.Search {
			p.Narrow(p.Arg("include").Str)
		}
	case e.Aliases == nil && strings.Contains(e.Tool, "_") && !strings.HasPrefix(e.Tool, "mcp__"):
		e.Aliases = mcpNames(e.Tool)
		e.Tool = mcpPrefix + e.Tool
		e.Topic = e.Tool
	}
}

// mcpPrefix marks a server's tool for the rest of hookmux. The client calls it SERVER_TOOL.
const mcpPrefix = "mcp_"

// mcpNames lists the names that rules may have for a server's tool. Either part can hold an
// underscore, so each is taken for the one between them.
func mcpNames(tool string) (names []string) {
	const longest = 128 // no model's API takes a longer name
	for i := range min(len(tool), longest) {
		if tool[i] == '_' {
			names = append(names, "mcp__"+tool[:i]+"__"+tool[i+1:])
		}
	}
	return append(names, tool)
}

// describeEnd tells a failure from a success. A command that fails has a result like any
// other, and the client only reports a tool that fails: it takes no answer then.
func (p *payload) describeEnd() {
	e := &p.Event
	exit := p.Response.Get("metadata.exit") // null if the command was cut short
	switch {
	case p.Get("error").Exists():
		p.Fail()
		e.Lacks |= event.CanDeny | event.CanContext
	case p.Response.Get("isError").Bool():
		p.Fail()
	case e.Class != event.Shell:
	case !exit.Exists():
		e.Launched = true
	case exit.Type != gjson.Number || exit.Int() != 0:
		p.Fail()
	}
}

// Changes implements event.Details.
func (p *payload) Changes() []event.Change {
	e := &p.Event
	text := p.Arg(cmp.Or(p.Tool.Content, p.Tool.New))
	if e.Tool == patchTool || e.Class != event.Write || !text.Exists() {
		return p.Patch
	}
	whole := p.Tool.Content != "" && !e.Is(event.HasOutput)
	return []event.Change{{Path: e.Path, Old: p.Arg("oldString").Str, New: text.Str, Whole: whole}}
}

// Output implements event.Details.
func (p *payload) Output() string {
	fromServer := wire.Strings(p.Response.Get("content.#.text"))
	return cmp.Or(p.Response.Get("output").Str, fromServer, p.Get("error").Str)
}

// WithInput implements event.Details.
func (p *payload) WithInput(input string) *event.Event {
	return &decode(p.Replaced(input), p.Home).Event
}

// Payload implements host.Protocol.
func (Host) Payload(s *event.Sketch, root string) string {
	kind, _ := event.Lookup(s.Event)
	o := table.Envelope(s, root)
	tool := table.Own(s.Tool)
	if kind.Is(event.HasTool) {
		o.Text("tool_name", tool.Name)
		o.Text("tool_use_id", s.ToolUseID)
		o.JSON("tool_input", sketchInput(s, &tool, wire.Dir(s, root)))
	}
	failed := s.Event == event.PostToolUseFailure
	switch {
	case failed && tool.Class != event.Shell:
		o.AnyText("error", s.Output)
	case kind.Is(event.HasOutput):
		metadata := `{"exit":0}`
		if failed {
			metadata = `{"exit":1}`
		}
		var response event.Object
		response.AnyText("output", s.Output)
		response.JSON("metadata", metadata)
		o.JSON("tool_response", cmp.Or(s.Response, response.String()))
	}
	o.Text("last_assistant_message", s.Reply)
	return table.Seal(o, s)
}

func sketchInput(s *event.Sketch, tool *wire.Tool, cwd string) string {
	if tool.Name == patchTool && s.Path != "" {
		return event.SetField("{}", "patchText", event.Quote(wire.SketchPatch(s)))
	}
	return tool.Input(s, cwd)
}
