package gemini

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/text"
)

// Start implements host.Protocol. The host pastes the project's path, quoted,
// over its variables before the shell sees the line.
func (Host) Start(words []string, direct bool, _ *event.Event, project string) wire.Process {
	process := wire.Process{Argv: words, Dir: project}
	if !direct {
		process.Argv = []string{"bash", "-c", words[0]}
	}
	for _, name := range [...]string{layout.ProjectVariable, "GEMINI_CWD", "CLAUDE_PROJECT_DIR"} {
		process.Env = append(process.Env, name+"="+project)
		if !direct {
			process.Argv[2] = strings.ReplaceAll(process.Argv[2], "$"+name, text.Quote(project))
		}
	}
	return process
}

// ScriptTimeout implements host.Protocol.
func (Host) ScriptTimeout(*event.Kind) time.Duration { return time.Minute }

// Recast implements host.Protocol.
func (Host) Recast(e *event.Event) *event.Event { return e }

// Detaches implements host.Protocol.
func (Host) Detaches(string) bool { return false }

// Read implements host.Protocol. JSON decides at any status; other text refuses
// unless the status is 0 or 1.
func (Host) Read(n *event.Ending, e *event.Event) (event.Answer, error) {
	if n.TimedOut {
		return wire.Failed(n, e.Kind, wire.ErrTimedOut)
	}
	out := cmp.Or(wire.Trim(n.Stdout), wire.Trim(n.Stderr))
	object, err := wire.Object(n, out)
	switch {
	case err == nil:
		a := wire.ReadLeniently(e.Kind, object)
		if input := object.Get("hookSpecificOutput.tool_input"); input.IsObject() && e.Is(event.CanRewrite) {
			a.Input = wire.Compact(input)
		}
		a.Specific = ownMembers(object.Get("hookSpecificOutput"), e)
		return a, nil
	case errors.Is(err, wire.ErrTooLarge) && strings.HasPrefix(out, "{"):
		return wire.Failed(n, e.Kind, err)
	case n.Code == 0:
		return event.Answer{Message: out}, nil
	case n.Code > 1 && out != "" && e.Is(event.CanDeny):
		return wire.Refusal(e.Kind, out), nil
	}
	return wire.Failed(n, e.Kind, wire.Status(n))
}

// ownMembers returns what only this host honours in an answer.
func ownMembers(specific gjson.Result, e *event.Event) []event.Member {
	const tailCall, clearContext = "tailToolCallRequest", "clearContext"
	switch {
	case e.Is(event.HasOutput) && specific.Get(tailCall).IsObject():
		return []event.Member{{Name: tailCall, Value: wire.Compact(specific.Get(tailCall))}}
	case e.Is(event.EndsTurn) && specific.Get(clearContext).Type == gjson.True:
		return []event.Member{{Name: clearContext, Value: "true"}}
	}
	return nil
}
