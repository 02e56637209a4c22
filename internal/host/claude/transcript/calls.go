package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/sys/paths"
)

// openCall is a tool call that has no result yet. Only the result tells whether the
// host took its input as valid, and so whether hooks saw it at all.
type openCall struct {
	pre    *moment
	queued bool // pre has its place among the moments
}

// callResult is how a call ended.
type callResult uint8

const (
	succeeded callResult = iota // PreToolUse, PostToolUse
	failed                      // PreToolUse, PostToolUseFailure
	refused                     // PreToolUse alone: denied or interrupted
	invalid                     // no event
)

// How the error of a call that never ran begins. Newer clients also say so in fields.
var (
	invalidMarks = [...]string{
		"<tool_use_error>", "InputValidationError", "Error: No such tool available",
		"String to replace not found", "File has not been read yet", "File has been modified since read",
	}
	refusedMarks = [...]string{
		interrupted, "The user doesn't want to", "Claude requested permissions to", "Permission to use ",
		"Permission for this ", "This command requires approval", "PreToolUse:", "Hook PreToolUse:",
	}
)

func callResultOf(e *entry, b *block, message string) callResult {
	first, _, _ := strings.Cut(message, " ")
	switch {
	case !b.failed:
		return succeeded
	case e.permission == "reject":
		return refused
	case e.permission == "accept":
		return failed
	case marked(message, invalidMarks[:]):
		return invalid
	case marked(message, refusedMarks[:]),
		strings.HasPrefix(message[len(first):], " operation blocked by hook"):
		return refused
	}
	return failed
}

// concurrent reports whether the host starts a tool without waiting for the
// message's earlier calls of such tools.
func concurrent(tool string) bool {
	switch tool {
	case "Read", "Grep", "Glob", "LS", "WebFetch", "WebSearch", "Agent":
		return true
	}
	return false
}

func (t *thread) call(e *entry, b *block) {
	if b.tool == "" || !strings.HasPrefix(b.input, "{") ||
		(b.tool == event.Bash && gjson.Get(b.input, "command").Type != gjson.String) {
		return // the host rejects it before any hook runs
	}
	if b.id != "" && t.pending(b.id) >= 0 {
		return // some clients wrote a growing message again with each block
	}
	m := t.moment(e, event.PreToolUse, b.id)
	m.Tool = b.tool
	m.ToolUseID = b.id
	m.Input = b.input
	m.undecided = true
	if m.Tool == "Task" {
		m.Tool = "Agent" // the name that today's rules know
	}
	if m.Tool == "Agent" {
		prompt := event.InputField(b.input, "prompt")
		kind := event.InputField(b.input, "subagent_type")
		t.session.agentTypes[xxhash.Sum64String(prompt)] = strings.Clone(cmp.Or(kind, "general-purpose"))
	}
	field := claude.PathField(m.Tool)
	if m.Tool != event.Bash && field != "path" && !strings.HasPrefix(m.Tool, "mcp__") {
		path := gjson.Get(b.input, field).Str
		if path != "" && (!paths.IsAbs(path) || path != paths.Clean(path)) {
			m.Path = path // the host cleans it and makes it absolute
		}
	}
	c := &openCall{pre: m}
	if concurrent(m.Tool) && (len(t.calls) == 0 || t.calls[len(t.calls)-1].queued) {
		t.queue(c)
	}
	t.calls = append(t.calls, c)
}

func (t *thread) pending(id string) int {
	return slices.IndexFunc(t.calls, func(c *openCall) bool { return c.pre.ToolUseID == id })
}

func (t *thread) queue(c *openCall) {
	if !c.queued {
		c.pre.Cwd = cmp.Or(t.shellCwd, c.pre.Cwd)
		c.queued = true
		t.emit(c.pre)
	}
}

// results handles the tool results on a line, and reports whether there are any.
func (t *thread) results(e *entry) (found bool) {
	for i := range e.blocks {
		b := &e.blocks[i]
		if b.kind != "tool_result" {
			continue
		}
		found = true
		if at := t.pending(b.id); at >= 0 {
			c := t.calls[at]
			t.calls = slices.Delete(t.calls, at, at+1)
			t.finish(e, b, c)
		}
	}
	return found
}

func (t *thread) finish(e *entry, b *block, c *openCall) {
	message := ""
	if b.failed {
		message = b.output()
	}
	end := callResultOf(e, b, message)
	if c.pre.undecided {
		c.pre.undecided = false
		c.pre.void = end == invalid
		if end == succeeded && c.pre.Tool == "Write" && knowsOriginal(e.result) {
			c.pre.Response = e.result
		}
		if end != invalid {
			t.queue(c)
		}
	}
	if t.shellCwd = ""; len(t.calls) > 0 {
		t.shellCwd = t.cwd
	}
	if c.pre.Tool == "Agent" && t.agent == "" && len(t.calls) == 0 {
		t.endSideThreads()
	}
	switch end {
	case refused:
		t.recordRefusal(e, b.id, message)
	case succeeded, failed:
		m := t.moment(e, event.PostToolUse, b.id)
		if end == failed {
			m.Event = event.PostToolUseFailure
			m.Output = message
		} else {
			m.Response = response(e, b, c.pre.Tool)
		}
		m.Tool = c.pre.Tool
		m.ToolUseID = b.id
		m.Input = c.pre.Input
		m.Path = c.pre.Path
		m.Duration = max(e.time.Sub(c.pre.Time), 0)
		t.emit(m)
	}
}

// knowsOriginal reports whether a Write's result says what the file held before.
func knowsOriginal(result string) bool {
	return gjson.Get(result, "type").Str == "create" ||
		gjson.Get(result, "originalFile").Type == gjson.String
}

// response is the tool_response. A subagent's lines keep only what the model read.
func response(e *entry, b *block, tool string) string {
	switch {
	case e.result != "" && e.result != "null" && len(e.blocks) == 1:
		return e.result
	case tool == event.Bash:
		return `{"stdout":` + event.Quote(b.output()) + `,"stderr":"","interrupted":false}`
	}
	return b.content
}

// announceCalls gives up waiting: the calls count as valid. A late result is still taken.
func (t *thread) announceCalls() {
	for _, c := range t.calls {
		if c.pre.undecided {
			c.pre.undecided = false
			t.queue(c)
		}
	}
	const kept = 64 // or a file without results would be searched in quadratic time
	t.calls = slices.Delete(t.calls, 0, max(len(t.calls)-kept, 0))
	t.shellCwd = ""
}

func (t *thread) abandonCalls() {
	t.announceCalls()
	t.calls = nil
}
