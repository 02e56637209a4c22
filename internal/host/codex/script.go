package codex

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Start implements host.Protocol.
func (Host) Start(words []string, direct bool, _ *event.Event, project string) wire.Process {
	if !direct {
		words = []string{loginShell(), "-c", words[0]}
	}
	return wire.Process{Argv: words, Dir: project}
}

// ScriptTimeout implements host.Protocol.
func (Host) ScriptTimeout(kind *event.Kind) time.Duration {
	if kind.Name == event.SessionEnd {
		return time.Second
	}
	return 10 * time.Minute
}

// Recast implements host.Protocol. The host's own matchers know the aliases.
func (Host) Recast(e *event.Event) *event.Event { return e }

// Detaches implements host.Protocol.
func (Host) Detaches(string) bool { return false }

// Read implements host.Protocol.
func (Host) Read(n *event.Ending, e *event.Event) (event.Answer, error) {
	out, complaint := wire.Trim(n.Stdout), wire.Trim(n.Stderr)
	switch {
	case n.TimedOut:
		return wire.Failed(n, e.Kind, wire.ErrTimedOut)
	case n.Code == wire.Blocking && complaint != "" && e.Is(event.CanDeny):
		return wire.Refusal(e.Kind, complaint), nil
	case !strings.HasPrefix(out, "{") && !strings.HasPrefix(out, "["):
		return readText(n, e, out)
	}
	object, err := wire.Object(n, out)
	if err != nil {
		return wire.Failed(n, e.Kind, err)
	}
	a := wire.ReadLeniently(e.Kind, object)
	specific := wire.Member(object, "hookSpecificOutput")
	if e.Name == event.PermissionRequest && a.Decision == event.None {
		readVerdict(&a, wire.Member(specific, "decision"))
	}
	if n.Code != 0 && a.Decision < event.Ask {
		return wire.Failed(n, e.Kind, wire.Status(n))
	}
	input := wire.Member(specific, "updatedInput")
	if e.Is(event.CanRewrite) && input.IsObject() && wire.Member(specific, "permissionDecision").Str == "allow" {
		a.Input = wire.Compact(input)
	}
	return a, nil
}

func readText(n *event.Ending, e *event.Event, out string) (a event.Answer, err error) {
	if n.Code != 0 {
		return wire.Failed(n, e.Kind, wire.Status(n))
	}
	if e.Name == event.SessionStart || e.Name == event.UserPromptSubmit {
		a.Context = out
	}
	return a, nil
}

// readVerdict takes an allow only if nothing is tied to it that the host cannot do.
func readVerdict(a *event.Answer, verdict gjson.Result) {
	switch behavior := wire.Member(verdict, "behavior").Str; {
	case behavior == "deny":
		a.Decision = event.Deny
		a.Reason = wire.Member(verdict, "message").Str
	case behavior == "allow" && !verdict.Get("updatedInput").Exists() && !verdict.Get("updatedPermissions").Exists():
		a.Decision = event.Allow
	}
}
