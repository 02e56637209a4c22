package transcript

import (
	"cmp"
	"strings"
	"time"

	"hookmux/internal/sys/paths"

	"github.com/tidwall/gjson"
)

// entry is one line of a transcript, with the fields that any client has used.
type entry struct {
	line    int
	problem string // why it could not be read; nothing else is then set

	kind, subtype string
	uuid, parent  string
	origin        string // the id of the line that a fork copied, if it names one
	session       string
	agent         string
	promptID      string
	cwd, mode     string
	time          time.Time
	sidechain     bool
	relayed       bool // a subagent's message, out of a progress line

	// Of user and assistant lines.
	message    string // id
	stopReason string
	blocks     []block
	hasContent bool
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
	s := scanner{text: line}
	if s.next() != '{' {
		s.fail("not a JSON object")
	}
	for key := range s.members() {
		e.decodeField(key, &s)
	}
	if s.end(); s.fault == "" && (e.kind == "user" || e.kind == "assistant") && !e.hasContent {
		s.fault = "the message has no content"
	}
	if s.fault != "" {
		*e = entry{line: e.line, problem: s.fault}
		return true
	}
	e.raw = line
	switch e.kind {
	case "progress":
		e.unwrap()
		return true
	case "user", "assistant", "system", "attachment":
		return true
	}
	return false
}

func (e *entry) decodeField(key string, s *scanner) {
	switch key {
	case "type":
		e.kind = s.string()
	case "subtype":
		e.subtype = s.string()
	case "uuid":
		e.uuid = s.string()
	case "parentUuid":
		e.parent = s.string()
	case "forkedFrom":
		e.origin = gjson.Get(s.raw(), "messageUuid").Str
	case "sessionId":
		e.session = s.string()
	case "agentId":
		e.agent = s.string()
	case "promptId":
		e.promptID = s.string()
	case "cwd":
		e.cwd = paths.Form(s.string())
	case "timestamp":
		// A line with no time takes that of the line before.
		e.time, _ = time.Parse(time.RFC3339, s.string())
	case "isSidechain":
		e.sidechain = s.bool()
	case "message":
		e.decodeMessage(s)
	case "isApiErrorMessage":
		e.apiError = s.bool()
	case "isMeta":
		e.meta = s.bool()
	case "isCompactSummary":
		e.summary = s.bool()
	case "toolUseResult":
		e.result = s.raw()
	case "toolDenialKind":
		if s.string() != "" {
			e.permission = "reject"
		}
	case "permissionDecision":
		e.permission = cmp.Or(e.permission, gjson.Get(s.raw(), "decision").Str)
	case "permissionMode":
		e.mode = s.string()
	case "attachment", "data":
		e.detail = s.raw()
	default:
		s.skip()
	}
}

func (e *entry) decodeMessage(s *scanner) {
	for key := range s.members() {
		switch {
		case key == "id":
			e.message = s.string()
		case key == "model":
			e.synthetic = s.string() == "<synthetic>"
		case key == "stop_reason":
			e.stopReason = s.string()
		case key == "content" && s.next() == '"':
			e.blocks = []block{{kind: "text", text: s.string()}}
			e.hasContent = true
		case key == "content" && s.next() == '[':
			e.hasContent = true
			for more := s.enter('[', ']'); more; more = s.more(']') {
				e.blocks = append(e.blocks, decodeBlock(s))
			}
		default:
			s.skip()
		}
	}
}

func decodeBlock(s *scanner) (b block) {
	for key := range s.members() {
		switch key {
		case "type":
			b.kind = s.string()
		case "text":
			b.text = s.string()
		case "id", "tool_use_id":
			b.id = s.string()
		case "name":
			b.tool = s.string()
		case "input":
			b.input = s.raw()
		case "content":
			b.content = s.raw()
		case "is_error":
			b.failed = s.bool()
		default:
			s.skip()
		}
	}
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

// id is the same in a line and its copies, even where a fork gave them ids of their own.
func (e *entry) id() string { return cmp.Or(e.origin, e.uuid) }

func (e *entry) get(path string) gjson.Result { return gjson.Get(e.raw, path) }
