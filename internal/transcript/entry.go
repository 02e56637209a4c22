package transcript

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/wire"
)

// entry is one line of a transcript, with the fields that any client has used.
type entry struct {
	line    int
	problem string // why it could not be read; nothing else is then set

	kind, subtype string
	uuid, parent  string
	session       string
	agent         string
	promptID      string
	cwd           string
	time          time.Time
	sidechain     bool

	// Of user and assistant lines.
	message    string // id
	stopReason string
	blocks     []block
	synthetic  bool // written by the host in the model's name
	apiError   bool
	meta       bool
	summary    bool   // of a compaction
	result     string // toolUseResult, as JSON
	permission string // accept or reject, where the client records it

	raw    string // the line, for the rarer fields
	detail string // an attachment, or a progress line's data, as JSON
}

// block is one part of a message.
type block struct {
	kind    string
	text    string
	id      string // of a call, or of the call that a result answers
	tool    string
	input   string // JSON
	content string // of a result; JSON
	failed  bool
}

// decode reads one line. It reports false for a line that says nothing about events.
func (e *entry) decode(line string) bool {
	if e.problem = check(line); e.problem != "" {
		return true
	}
	var message, stamp string
	gjson.Parse(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			e.kind = value.Str
			return known(e.kind)
		case "subtype":
			e.subtype = value.Str
		case "uuid":
			e.uuid = value.Str
		case "parentUuid":
			e.parent = value.Str
		case "sessionId":
			e.session = value.Str
		case "agentId":
			e.agent = value.Str
		case "promptId":
			e.promptID = value.Str
		case "cwd":
			e.cwd = value.Str
		case "timestamp":
			stamp = value.Str
		case "isSidechain":
			e.sidechain = value.Bool()
		case "message":
			message = value.Raw
		case "isApiErrorMessage":
			e.apiError = value.Bool()
		case "isMeta":
			e.meta = value.Bool()
		case "isCompactSummary":
			e.summary = value.Bool()
		case "toolUseResult":
			e.result = value.Raw
		case "toolDenialKind":
			if value.Str != "" {
				e.permission = "reject"
			}
		case "permissionDecision":
			if e.permission == "" {
				e.permission = value.Get("decision").Str
			}
		case "attachment", "data":
			e.detail = value.Raw
		}
		return true
	})
	if !known(e.kind) {
		return false
	}
	e.raw = line
	e.time, _ = time.Parse(time.RFC3339, stamp) // a line with no time takes that of the line before
	if (e.kind == "user" || e.kind == "assistant") && !e.decodeMessage(message) {
		*e = entry{line: e.line, problem: "the message has no content"}
	}
	return true
}

func known(kind string) bool {
	switch kind {
	case "user", "assistant", "system", "attachment", "progress":
		return true
	}
	return false
}

// check returns why a line is not a JSON object, or "".
func check(line string) string {
	switch {
	case line[0] != '{':
		return "not a JSON object"
	// Counting is many times faster than the exact test, and nearly always settles it.
	case len(line) > wire.MaxNesting && strings.Count(line, "{")+strings.Count(line, "[") > wire.MaxNesting && wire.TooDeep(line):
		return "nested too deeply"
	case !gjson.Valid(line):
		return "not valid JSON, or cut short"
	}
	return ""
}

func (e *entry) decodeMessage(message string) (hasContent bool) {
	gjson.Parse(message).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "id":
			e.message = value.Str
		case "model":
			e.synthetic = value.Str == "<synthetic>"
		case "stop_reason":
			e.stopReason = value.Str
		case "content":
			if value.Type == gjson.String {
				e.blocks, hasContent = []block{{kind: "text", text: value.Str}}, true
			} else if hasContent = value.IsArray(); hasContent {
				value.ForEach(func(_, part gjson.Result) bool {
					e.blocks = append(e.blocks, decodeBlock(part))
					return true
				})
			}
		}
		return true
	})
	return hasContent
}

func decodeBlock(part gjson.Result) (b block) {
	part.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			b.kind = value.Str
			return b.kind == "text" || b.kind == "tool_use" || b.kind == "tool_result"
		case "text":
			b.text = value.Str
		case "id", "tool_use_id":
			b.id = value.Str
		case "name":
			b.tool = value.Str
		case "input":
			b.input = value.Raw
		case "content":
			b.content = value.Raw
		case "is_error":
			b.failed = value.Bool()
		}
		return true
	})
	return b
}

// output is the text of a result, which is a string or a list of blocks.
func (b *block) output() string {
	content := gjson.Parse(b.content)
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Get("#.text").Array() {
		texts = append(texts, part.Str)
	}
	return strings.Join(texts, "\n")
}

func (e *entry) get(path string) gjson.Result { return gjson.Get(e.raw, path) }
