package event

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"
	"unsafe"

	"github.com/tidwall/gjson"
)

// Limits on a payload.
const (
	MaxPayload = 128 << 20 // bytes
	MaxNesting = 1000      // arrays and objects inside each other
)

// ErrLimit marks a payload that passed a limit.
var ErrLimit = errors.New("limit passed")

// Event is one payload. What most calls need is decoded at once; the rest is
// picked from Raw on demand.
type Event struct {
	*Kind
	Raw string // the bytes as the host sent them

	Session        string
	PromptID       string
	Agent          string // "" on the main thread
	AgentType      string
	Cwd            string
	PermissionMode string

	Tool      string
	ToolUseID string
	Input     string // tool_input, as JSON
	Command   string // of a Bash call
	Path      string // of a file tool; absolute

	Prompt string
	Reply  string

	body     string // Raw without a byte-order mark
	subject  string
	response gjson.Result
}

// Read decodes the payload on r, as Parse does. It reads to the end, but keeps
// little more than MaxPayload.
func Read(r io.Reader) (*Event, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxPayload+1))
	if len(raw) > MaxPayload {
		_, err = io.Copy(io.Discard, r)
	}
	e, invalid := Parse(unsafe.String(unsafe.SliceData(raw), len(raw))) // nothing else holds raw
	return e, cmp.Or(err, invalid)
}

// Parse decodes a payload. With an error it still returns what could be read,
// which is often enough to name the event and the session.
func Parse(raw string) (*Event, error) {
	e := &Event{Kind: &Kind{}, Raw: raw}
	body := strings.TrimSpace(strings.TrimPrefix(raw, "\uFEFF"))
	if body == "" {
		return e, errors.New("the payload is empty")
	}
	if body[0] != '{' {
		return e, errors.New("the payload is not a JSON object")
	}
	e.decode(body)
	switch {
	case len(raw) > MaxPayload:
		return e, fmt.Errorf("%w: the payload is over %d MB", ErrLimit, MaxPayload>>20)
	case TooDeep(body):
		return e, fmt.Errorf("%w: the payload nests deeper than %d levels", ErrLimit, MaxNesting)
	case !gjson.Valid(body):
		return e, errors.New("the payload is not valid JSON, or is cut short")
	case e.Name == "":
		return e, errors.New("the payload names no event")
	case e.Is(HasTool) && (e.Tool == "" || !strings.HasPrefix(e.Input, "{")):
		return e, errors.New("the payload lacks the tool's name or input")
	case e.Is(HasTool) && e.Tool == Bash && gjson.Get(e.Input, "command").Type != gjson.String:
		return e, errors.New("the payload lacks the command")
	}
	return e, nil
}

func (e *Event) decode(body string) {
	e.body = body
	gjson.Parse(body).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "hook_event_name":
			e.Kind, _ = Lookup(value.Str)
		case "session_id":
			e.Session = value.Str
		case "prompt_id":
			e.PromptID = value.Str
		case "agent_id":
			e.Agent = value.Str
		case "agent_type":
			e.AgentType = value.Str
		case "cwd":
			e.Cwd = value.Str
		case "permission_mode":
			e.PermissionMode = value.Str
		case "tool_name":
			e.Tool = value.Str
		case "tool_use_id":
			e.ToolUseID = value.Str
		case "tool_input":
			e.Input = value.Raw
		case "tool_response":
			e.response = value
		case "prompt":
			e.Prompt = value.Str
		case "last_assistant_message":
			e.Reply = value.Str
		}
		return true
	})
	e.readInput()
	switch e.Subject {
	case "":
	case "tool_name":
		e.subject = e.Tool
	case "file_path":
		e.subject = filepath.Base(gjson.Get(body, e.Subject).Str)
	default:
		e.subject = gjson.Get(body, e.Subject).Str
	}
}

// TooDeep reports whether JSON text nests past MaxNesting. Validation recurses,
// so this test comes first.
func TooDeep(body string) bool {
	if len(body) <= MaxNesting {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(body) && depth <= MaxNesting; i++ {
		switch c := body[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > MaxNesting
}

// Field returns the text of the field at a dotted path, such as
// tool_input.url. An object or an array is given as JSON.
func (e *Event) Field(path string) (value string, ok bool) {
	result := e.get(path)
	return result.String(), result.Exists()
}

func (e *Event) get(path string) gjson.Result {
	steps := strings.Split(path, ".")
	for i, step := range steps {
		steps[i] = gjson.Escape(step)
	}
	return gjson.Get(e.body, strings.Join(steps, "."))
}

// Failed reports whether the event is a tool call that ended in an error.
func (e *Event) Failed() bool { return e.Name == PostToolUseFailure }

// Succeeded reports whether a finished tool call neither failed nor says that it did.
func (e *Event) Succeeded() bool {
	success := e.response.Get("success")
	return !e.Failed() && (!success.Exists() || success.Bool())
}

// Duration is how long a finished tool call took.
func (e *Event) Duration() time.Duration {
	return time.Duration(e.get("duration_ms").Int()) * time.Millisecond
}

// Continued reports the host's claim that a Stop hook has already restarted this turn.
func (e *Event) Continued() bool { return e.get("stop_hook_active").Bool() }

// Compacting reports whether a SubagentStop is the host's own summariser.
// Old clients send no agent_type for any subagent.
func (e *Event) Compacting() bool {
	return e.Name == SubagentStop && e.AgentType == "" && e.get("agent_type").Exists()
}

// Cleared reports whether a session starts or ends through /clear.
func (e *Event) Cleared() bool {
	return (e.Name == SessionStart || e.Name == SessionEnd) && e.subject == "clear"
}

// Running lists the ids of the background tasks that are still at work at a stop.
func (e *Event) Running() []string {
	var ids []string
	for _, task := range e.get("background_tasks").Array() {
		if status := task.Get("status").Str; status == "running" || status == "pending" {
			ids = append(ids, task.Get("id").Str)
		}
	}
	return ids
}
