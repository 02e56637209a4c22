package opencode

import (
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// The client runs no scripts, so it has no way of its own to follow. One that names this host
// gets the bridge's payload, and answers as it would under Claude Code.

// Start implements host.Protocol.
func (Host) Start(words []string, direct bool, _ *event.Event, project string) wire.Process {
	if !direct {
		words = []string{layout.Shell, "-c", words[0]}
	}
	return wire.Process{Argv: words, Dir: project}
}

// ScriptTimeout implements host.Protocol.
func (Host) ScriptTimeout(*event.Kind) time.Duration { return 10 * time.Minute }

// Recast implements host.Protocol.
func (Host) Recast(e *event.Event) *event.Event { return e }

// Detaches implements host.Protocol.
func (Host) Detaches(string) bool { return false }

// Read implements host.Protocol.
func (Host) Read(n *event.Ending, e *event.Event) (a event.Answer, err error) {
	out := wire.Trim(n.Stdout)
	switch {
	case n.TimedOut:
		return wire.Failed(n, e.Kind, wire.ErrTimedOut)
	case n.Code == wire.Blocking && e.Kind.Is(event.CanDeny):
		return wire.Refusal(e.Kind, wire.Trim(n.Stderr)), nil
	case strings.HasPrefix(out, "{"):
		object, err := wire.Object(n, out)
		if err != nil {
			return wire.Failed(n, e.Kind, err)
		}
		a = wire.ReadLeniently(e.Kind, object)
		input := wire.Member(wire.Member(object, "hookSpecificOutput"), "updatedInput")
		if input.IsObject() && e.Is(event.CanRewrite) {
			a.Input = wire.Compact(input)
		}
	case e.Name == event.SessionStart || e.Name == event.UserPromptSubmit:
		a.Context = out
	}
	if n.Code != 0 && a.Decision < event.Ask {
		return wire.Failed(n, e.Kind, wire.Status(n))
	}
	return a, nil
}
