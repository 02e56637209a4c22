package event

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// Bash is the tool whose input is a shell line.
const Bash = "Bash"

// fileTool is what is known of a tool that works on one path.
type fileTool struct {
	name, field   string
	reads, writes bool
}

var fileTools = [...]fileTool{
	{"Read", "file_path", true, false},
	{"Edit", "file_path", false, true},
	{"MultiEdit", "file_path", false, true},
	{"Write", "file_path", false, true},
	{"NotebookEdit", "notebook_path", false, true},
	{"NotebookRead", "notebook_path", true, false},
	{"Grep", "path", true, false},
	{"Glob", "path", false, false},
	{"LS", "path", false, false},
}

func lookupTool(name string) fileTool {
	for _, tool := range fileTools {
		if tool.name == name {
			return tool
		}
	}
	return fileTool{field: "file_path"}
}

// Readers lists the tools that show a file's contents.
func Readers() []string { return toolsWhere(func(t fileTool) bool { return t.reads }) }

// Writers lists the tools that change a file.
func Writers() []string { return toolsWhere(func(t fileTool) bool { return t.writes }) }

func toolsWhere(test func(fileTool) bool) (names []string) {
	for _, tool := range fileTools {
		if test(tool) {
			names = append(names, tool.name)
		}
	}
	return names
}

// PathField names the field of a tool's input that holds its path.
func PathField(tool string) string { return lookupTool(tool).field }

func (e *Event) readInput() {
	switch {
	case e.Tool == Bash || e.Tool == "PowerShell":
		e.Command = gjson.Get(e.Input, "command").Str
	case e.Tool != "":
		e.Path = e.absolute(gjson.Get(e.Input, PathField(e.Tool)).Str)
	case strings.Contains(e.Fields, "file_path"):
		e.Path = e.absolute(gjson.Get(e.body, "file_path").Str)
	}
}

func (e *Event) absolute(path string) string {
	if path == "" {
		return ""
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(e.Cwd, path)
}

// Reads reports whether the tool shows the contents of e.Path.
func (e *Event) Reads() bool { return e.Path != "" && lookupTool(e.Tool).reads }

// Writes reports whether the tool changes e.Path.
func (e *Event) Writes() bool { return e.Path != "" && lookupTool(e.Tool).writes }

// Searches returns the glob to which a Grep call narrows its search, if any.
func (e *Event) Searches() string {
	if e.Tool != "Grep" {
		return ""
	}
	return gjson.Get(e.Input, "glob").Str
}

// WithInput returns the event as it would be with another tool_input.
func (e *Event) WithInput(input string) *Event {
	old := e.get("tool_input")
	rewritten := &Event{Kind: e.Kind, Raw: e.body[:old.Index] + input + e.body[old.Index+len(old.Raw):] + "\n"}
	rewritten.decode(rewritten.Raw)
	return rewritten
}

// SetField returns a JSON object with one member replaced by value, or added.
func SetField(object, name, value string) string {
	out := []byte{'{'}
	gjson.Parse(object).ForEach(func(key, member gjson.Result) bool {
		if key.Str != name {
			out = append(out, key.Raw+":"+member.Raw+","...)
		}
		return true
	})
	return string(AppendString(out, name)) + ":" + value + "}"
}

// Change is one replacement of text in a file.
type Change struct {
	Old, New string
	// Whole is set when New replaces a whole file whose present text the payload lacks.
	Whole bool
}

// Changes lists the text that a file tool puts in and takes out.
func (e *Event) Changes() []Change {
	input := gjson.Parse(e.Input)
	edit := func(r gjson.Result) Change {
		return Change{Old: r.Get("old_string").Str, New: r.Get("new_string").Str}
	}
	switch e.Tool {
	case "Edit":
		return []Change{edit(input)}
	case "MultiEdit":
		var changes []Change
		for _, r := range input.Get("edits").Array() {
			changes = append(changes, edit(r))
		}
		return changes
	case "Write":
		return []Change{{Old: e.response.Get("originalFile").Str, New: input.Get("content").Str, Whole: !e.Is(HasOutput) && !e.response.Exists()}}
	case "NotebookEdit":
		return []Change{{Old: e.response.Get("old_source").Str, New: input.Get("new_source").Str}}
	}
	return nil
}

// ShellEdits lists the files that the host saw a Bash call change. It sends
// them only when the user has switched bashEditDiffEnabled on.
func (e *Event) ShellEdits() []string {
	if e.Tool != Bash || !strings.Contains(e.response.Raw, "bashEditDiff") {
		return nil // far cheaper than walking a long result
	}
	diff := e.response.Get("bashEditDiff")
	var paths []string
	for _, list := range []string{"files.#.filePath", "changedFiles"} {
		for _, path := range diff.Get(list).Array() {
			if path.Str != "" {
				paths = append(paths, e.absolute(path.Str))
			}
		}
	}
	return paths
}

// Output is the text of a finished call: its error, what a command printed, or
// else every string in its result, one a line.
func (e *Event) Output() string {
	if e.Failed() {
		return e.get("error").Str
	}
	var out strings.Builder
	var collect func(_, value gjson.Result) bool
	collect = func(key, value gjson.Result) bool {
		switch {
		case key.Str == "type" || key.Str == "bashEditDiff":
		case value.Type == gjson.JSON:
			value.ForEach(collect)
		case value.Str != "":
			if out.Len() > 0 {
				out.WriteByte('\n')
			}
			out.WriteString(value.Str)
		}
		return true
	}
	collect(gjson.Result{}, e.response)
	return out.String()
}

// Label says in a word what a tool call is about: the skill, the kind of
// subagent, the command or the path.
func (e *Event) Label() string {
	for _, field := range []string{"skill", "subagent_type", "url"} {
		if label := gjson.Get(e.Input, field).Str; label != "" {
			return label
		}
	}
	if e.Command != "" {
		return e.Command
	}
	return e.Path
}
