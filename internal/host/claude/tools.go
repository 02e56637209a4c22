package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

const monitor = "Monitor"

var (
	asBash  = []string{event.Bash}
	reading = event.ToolType{Class: event.Read}
	writing = event.ToolType{Class: event.Write}
)

var tools = [...]wire.Tool{
	{Name: event.Bash, ToolType: event.ToolType{Class: event.Shell}},
	{Name: monitor, ToolType: event.ToolType{Class: event.Shell, Aliases: asBash}},
	{Name: "Shell", ToolType: event.ToolType{Class: event.Shell, Aliases: asBash}}, // Cursor's
	{Name: "PowerShell", ToolType: event.ToolType{Class: event.Shell, Dialect: event.PowerShell}},
	{Name: "Read", ToolType: reading, Path: "file_path"},
	{Name: "Edit", ToolType: writing, Path: "file_path", Old: "old_string", New: "new_string"},
	{Name: "MultiEdit", ToolType: writing, Path: "file_path", Old: "old_string", New: "new_string"},
	{Name: "Write", ToolType: writing, Path: "file_path", Content: "content"},
	{Name: "NotebookEdit", ToolType: writing, Path: "notebook_path", New: "new_source"},
	{Name: "NotebookRead", ToolType: reading, Path: "notebook_path"},
	{Name: "Grep", ToolType: event.ToolType{Class: event.Search}, Path: "path"},
	{Name: "Glob", Path: "path"},
	{Name: "LS", Path: "path"},
	{Name: "Agent", ToolType: event.ToolType{Aliases: []string{"Task"}}, Label: "subagent_type"},
	{Name: "Task", Label: "subagent_type"},
	{Name: event.SkillTool, Label: "skill"},
	{Name: "WebFetch", Label: "url"},
	// These are listed for their former names, which the host's matchers still try.
	{Name: "ListAgents", ToolType: event.ToolType{Aliases: []string{"ListPeers"}}},
	{Name: "TaskStop", ToolType: event.ToolType{Aliases: []string{"KillShell", "KillBash"}}},
	{Name: "SendUserMessage", ToolType: event.ToolType{Aliases: []string{"Brief"}}},
	{Name: "SetGoal", ToolType: event.ToolType{Aliases: []string{"ProposeGoal"}}},
	{Name: "ListMcpResourcesTool", ToolType: event.ToolType{Aliases: []string{"ListMcpResources"}}},
	{Name: "ReadMcpResourceTool", ToolType: event.ToolType{Aliases: []string{"ReadMcpResource"}}},
	{
		Name:     "ReadMcpResourceDirTool",
		ToolType: event.ToolType{Aliases: []string{"ReadMcpResourceDir"}},
	},
}

// PathField names the member of a tool's input that holds its path.
func PathField(name string) string {
	tool, _ := table.Tool(name)
	return cmp.Or(tool.Path, "file_path")
}

// describeCall fills in what a tool call runs and touches.
func (p *payload) describeCall() {
	e := &p.Event
	if e.Tool == monitor && !p.Arg("command").Exists() && p.Arg("ws").Exists() {
		e.ToolType = event.ToolType{}
		return // it listens on a socket, and runs nothing
	}
	if e.Class == event.Shell {
		p.describeRun()
		return
	}
	e.Touch(p.Expanded(p.Usual(PathField(e.Tool)).Str), e.Class.Access())
	if e.Class == event.Search {
		p.describeGuestSearch()
		p.Narrow(splitGlobs(p.Arg("glob").Str)...)
	}
}

// endIsUnknown reports whether a command that is reported as a success may not have been one.
func (p *payload) endIsUnknown() bool {
	// The host excuses status 1 in a line that ends with grep or diff, whichever command it came from.
	isChain := strings.Contains(p.Event.Command, "&&") || strings.Contains(p.Event.Command, "pipefail")
	return p.seldom("backgroundTaskId").Str != "" || p.Response.Get("interrupted").Bool() ||
		(isChain && p.seldom("returnCodeInterpretation").Str != "")
}

// seldom returns a member that most results lack. A search for its name is far cheaper
// than walking a long one.
func (p *payload) seldom(name string) (member gjson.Result) {
	if strings.Contains(p.Response.Raw, name) {
		member = p.Response.Get(name)
	}
	return member
}

// describeRun fills in what the result of a command says of it.
func (p *payload) describeRun() {
	e := &p.Event
	if !p.Response.Exists() {
		return
	}
	e.Launched = e.Tool == monitor || p.endIsUnknown()
	// The host sends these only if the user has switched bashEditDiffEnabled on.
	diff := p.seldom("bashEditDiff")
	for _, list := range [...]string{"files.#.filePath", "changedFiles"} {
		for _, path := range diff.Get(list).Array() {
			if path.Str != "" {
				e.ShellEdits = append(e.ShellEdits, p.Absolute(path.Str))
			}
		}
	}
}

// splitGlobs reads Grep's list, which is split on spaces and on commas outside braces.
func splitGlobs(list string) (globs []string) {
	for word := range strings.FieldsSeq(list) {
		depth, start := 0, 0
		for i, c := range word {
			switch {
			case c == '{':
				depth++
			case c == '}':
				depth--
			case c == ',' && depth <= 0:
				globs = append(globs, word[start:i])
				start = i + 1
			}
		}
		globs = append(globs, word[start:])
	}
	return globs
}

// Changes implements event.Details. It goes by the input and not by the tool,
// since Cursor calls every change Write.
func (p *payload) Changes() (changes []event.Change) {
	e := &p.Event
	if e.Class != event.Write {
		return nil
	}
	if len(e.Files) > 0 && e.Files[0].Access == event.Deletes {
		return []event.Change{{Path: e.Path}}
	}
	add := func(before, after gjson.Result, whole bool) {
		if after.Type == gjson.String {
			changes = append(changes, event.Change{
				Path: e.Path, Old: before.Str, New: after.Str, Whole: whole,
			})
		}
	}
	add(p.Response.Get("originalFile"), p.Usual("content"),
		!e.Is(event.HasOutput) && !p.Response.Exists())
	add(p.Response.Get("old_source"), p.Usual("new_source"), false)
	add(p.Usual("old_string"), p.Usual("new_string"), false)
	for _, edit := range p.Arg("edits").Array() {
		add(edit.Get("old_string"), edit.Get("new_string"), false)
	}
	return changes
}

// Output implements event.Details: the error, or else every string in the result.
func (p *payload) Output() string {
	if p.Event.Failed() {
		return p.Get("error").Str
	}
	return wire.Strings(p.Response, "type", "result_type", "bashEditDiff")
}
