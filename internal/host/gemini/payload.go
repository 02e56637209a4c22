package gemini

import (
	"cmp"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// The labels of the first and the last line in a command's result.
const (
	outputLabel = "Output: "
	groupLabel  = "Process Group PGID: "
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
	case e.Is(event.HasTool):
		p.describeCall()
	case e.Is(event.HasPrompt):
		e.Prompt = withoutContext(e.Prompt)
	case e.Is(event.HasReply):
		e.Prompt = ""
		e.Reply = p.lastReply()
	}
	return p
}

func (p *payload) describeCall() {
	e := &p.Event
	switch {
	case e.Class == event.Shell:
		e.Cwd = cmp.Or(p.Absolute(p.Arg("dir_path").Str), e.Cwd)
	case e.Tool == manyTool:
		for _, glob := range p.Arg("include").Array() {
			p.Narrow(glob.Str)
		}
	case p.Tool.Path != "":
		for _, path := range p.paths() {
			e.Touch(path, e.Class.Access())
		}
		p.Narrow(p.Arg("include_pattern").Str)
	case p.Get("mcp_context").Exists():
		server := p.Get("mcp_context.server_name").Str
		tool := p.Get("mcp_context.tool_name").Str
		e.Aliases = []string{"mcp__" + server + "__" + tool}
	}
	if e.Is(event.HasOutput) {
		p.describeEnd()
	}
}

// describeEnd tells a failure from a success. For a command only the text of its result does.
func (p *payload) describeEnd() {
	if p.erred() {
		p.Fail()
	}
	if p.Event.Class != event.Shell {
		return
	}
	result := p.result()
	switch _, trailer := splitResult(result); {
	case strings.HasPrefix(result, "Command was "), // cancelled
		strings.Contains(trailer, "\nExit Code: "), strings.Contains(trailer, "\nSignal: "):
		p.Fail()
	case p.Arg("is_background").Bool(), !isWhole(result):
		p.Event.Launched = true
	}
}

// isWhole reports whether a result is that of a command which has ended, as the host
// wrote it. With summarizeToolOutput a model's summary may stand there, without the status.
func isWhole(result string) bool {
	_, trailer := splitResult(result)
	return strings.HasPrefix(result, outputLabel) && strings.Contains(trailer, "\n"+groupLabel)
}

func (p *payload) erred() bool { return p.Response.Get("error").IsObject() }

// result is what the model is given of a finished call, without its wrapping.
func (p *payload) result() string {
	result := wire.Strings(p.Response.Get("llmContent"))
	tag, rest, _ := strings.Cut(result, "\n")
	if strings.HasPrefix(tag, "<untrusted_context") && strings.HasSuffix(tag, ">") {
		result = rest
	}
	return strings.TrimSuffix(result, "\n</untrusted_context>")
}

// splitResult parts a command's output from the lines that the host adds after
// it, each at most once and in this order.
func splitResult(result string) (output, trailer string) {
	output = result
	for _, label := range [...]string{groupLabel, "Background PIDs: ", "Signal: ", "Exit Code: "} {
		if last := strings.LastIndexByte(output, '\n'); last >= 0 && strings.HasPrefix(output[last+1:], label) {
			output = output[:last]
		}
	}
	return strings.TrimPrefix(output, outputLabel), result[len(output):]
}

// withoutContext takes off what a headless client puts before the first prompt.
func withoutContext(prompt string) string {
	if _, typed, found := strings.Cut(prompt, "</hook_context>"); found && strings.HasPrefix(prompt, "<hook_context>") {
		return strings.TrimLeft(typed, "\n")
	}
	return prompt
}

// lastReply is the model's last message. The payload has all that it said in the
// turn, so a reply that a gate has refused once would be refused again.
func (p *payload) lastReply() string {
	whole := p.Get("prompt_response").Str
	for line := range p.Recent(`"type":"gemini"`) {
		last := strings.TrimSpace(wire.Strings(line.Get("content")))
		if line.Get("type").Str != "gemini" {
			continue
		}
		if last != "" && strings.HasSuffix(strings.TrimSpace(whole), last) {
			return last
		}
		break
	}
	return whole
}

// Changes implements event.Details.
func (p *payload) Changes() (changes []event.Change) {
	e := &p.Event
	text := p.Arg(cmp.Or(p.Tool.Content, p.Tool.New))
	if e.Class != event.Write || !text.Exists() {
		return nil
	}
	change := event.Change{Old: p.Arg("old_string").Str, New: text.Str}
	if p.Tool.Content != "" {
		change.Old = p.Response.Get("returnDisplay.originalContent").Str
		change.Whole = !e.Is(event.HasOutput)
	}
	for _, file := range e.Files {
		change.Path = file.Path
		changes = append(changes, change)
	}
	return changes
}

// Member implements event.Details. A rule that was written for a clean, absolute path gets one.
func (p *payload) Member(path, file string) (value string, ok bool) {
	if path == wire.PathMember && p.OnFile() {
		return file, true
	}
	return p.Payload.Member(path, file)
}

// Output implements event.Details.
func (p *payload) Output() string {
	if p.Event.Class != event.Shell {
		return p.result()
	}
	result := p.result()
	if shown := p.Response.Get("returnDisplay").Str; shown != "" && !isWhole(result) {
		result = shown // the user's copy is never summarized
	}
	output, _ := splitResult(result)
	return output
}

// WithInput implements event.Details.
func (p *payload) WithInput(input string) *event.Event {
	return &decode(p.Replaced(input), p.Home).Event
}

// Payload implements host.Protocol.
func (Host) Payload(s *event.Sketch, root string) string {
	kind, _ := event.Lookup(s.Event)
	o := table.Envelope(s, root)
	if kind.Is(event.HasTool) {
		tool := table.Own(s.Tool)
		o.Text("tool_name", tool.Name)
		o.JSON("tool_input", tool.Input(s, wire.Dir(s, root)))
	}
	if kind.Is(event.HasOutput) {
		var response event.Object
		result := s.Output
		if table.Own(s.Tool).Class == event.Shell {
			result = outputLabel + result + "\n" + groupLabel + "1"
		}
		response.JSON("llmContent", event.Quote(result))
		if s.Event == event.PostToolUseFailure {
			response.JSON("error", `{"message":`+event.Quote(s.Output)+"}")
		}
		o.JSON("tool_response", cmp.Or(s.Response, response.String()))
	}
	o.Text("prompt_response", s.Reply)
	return table.Seal(o, s)
}
