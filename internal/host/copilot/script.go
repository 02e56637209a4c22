package copilot

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Start implements host.Protocol.
func (Host) Start(words []string, direct bool, _ *event.Event, project string) wire.Process {
	if !direct {
		words = []string{layout.Shell, "-c", words[0]}
	}
	env := []string{layout.ProjectVariable + "=" + project, "CLAUDE_PROJECT_DIR=" + project}
	return wire.Process{Argv: words, Dir: project, Env: env}
}

// ScriptTimeout implements host.Protocol.
func (Host) ScriptTimeout(*event.Kind) time.Duration { return 30 * time.Second }

// Recast implements host.Protocol.
func (Host) Recast(e *event.Event) *event.Event { return e }

// Detaches implements host.Protocol.
func (Host) Detaches(string) bool { return false }

// Read implements host.Protocol. Before a call any failure refuses. Status 2 does so on a
// prompt and a stop too, and with its reason, where the host would lose both.
func (Host) Read(n *event.Ending, e *event.Event) (event.Answer, error) {
	out, shown := splitProgress(n.Stdout)
	a, err := readEnding(n, e, out)
	a.Message = wire.Joined(shown, a.Message)
	return a, err
}

func readEnding(n *event.Ending, e *event.Event, out string) (a event.Answer, err error) {
	if n.TimedOut {
		return wire.Failed(n, e.Kind, wire.ErrTimedOut)
	}
	if strings.HasPrefix(out, "{") {
		var object gjson.Result
		if object, err = wire.Object(n, out); err == nil {
			a = readAnswer(object, e)
		}
	}
	switch {
	case a.Decision == event.Deny:
	case n.Code == wire.Blocking && e.Is(event.CanDeny):
		a = wire.Refusal(e.Kind, wire.Trim(n.Stderr))
		a.Hides = false
	case n.Code != 0 && e.Name == event.PreToolUse:
		err = wire.Status(n)
		const why = "failed, and under Copilot CLI that refuses the call\n"
		return wire.Refusal(e.Kind, "["+n.Command+"]: "+why+err.Error()), err
	case n.Code != 0:
		return wire.Failed(n, e.Kind, wire.Status(n))
	case err != nil:
		return wire.Failed(n, e.Kind, err)
	}
	return a, nil
}

// splitProgress parts a script's answer from the lines that it means for the user.
func splitProgress(stdout string) (out, shown string) {
	var rest strings.Builder
	for line := range strings.Lines(stdout) {
		mayBe := strings.HasPrefix(line, "{") && strings.Contains(line, progress) && !event.TooDeep(line)
		if mayBe && gjson.Valid(line) && gjson.Get(line, "type").Str == progress {
			shown = wire.Joined(shown, gjson.Get(line, "message").Str)
		} else {
			rest.WriteString(line)
		}
	}
	return wire.Trim(rest.String()), shown
}

// readAnswer takes a member from the top of an answer, or from where Claude Code has it.
func readAnswer(top gjson.Result, e *event.Event) event.Answer {
	a := wire.ReadLeniently(e.Kind, top)
	specific := wire.Member(top, "hookSpecificOutput")
	either := func(name string) string {
		return cmp.Or(wire.Member(top, name).Str, wire.Member(specific, name).Str)
	}
	if e.Is(event.CanContext | event.EndsTurn) {
		a.Context = either("additionalContext")
	}
	word, reason := either("permissionDecision"), either("permissionDecisionReason")
	if e.Name == event.PermissionRequest {
		word = wire.Member(top, "behavior").Str
		reason = wire.Member(top, "message").Str
	}
	if decision := event.DecisionNamed(word); e.Is(event.BeforeCall) && decision > a.Decision {
		a.Decision = decision
		a.Reason = reason
	}
	input := wire.Member(specific, "updatedInput")
	if modified := wire.Member(top, "modifiedArgs"); modified.Exists() {
		input = modified
	}
	if input.IsObject() && e.Is(event.CanRewrite) {
		a.Input = wire.Compact(input)
	}
	return a
}
