package transcript

import (
	"cmp"
	"strings"
)

// unwrap turns a progress line that holds a subagent's message into that message, as a line
// of a side thread. Clients of the 2.1 series copy a subagent's calls and results there.
func (e *entry) unwrap() {
	if !strings.Contains(e.detail, `"agent_progress"`) && !strings.Contains(e.detail, `"skill_progress"`) {
		return
	}
	var agent, message string
	s := scanner{text: e.detail}
	for key := range s.members() {
		switch key {
		case "agentId":
			agent = s.string()
		case "message":
			message = s.raw()
		default:
			s.skip()
		}
	}
	inner := entry{line: e.line}
	if !strings.HasPrefix(message, "{") || !inner.decode(message) {
		return
	}
	inner.agent = cmp.Or(agent, e.get("parentToolUseID").Str)
	inner.session = e.session
	inner.cwd = e.cwd
	inner.time = cmp.Or(inner.time, e.time)
	inner.relayed = true
	*e = inner
}
