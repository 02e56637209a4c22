package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// Sandbox is the At of an allow rule that does not ask for a call which may leave the sandbox.
const Sandbox = "sandbox"

// sandboxField is set in a call that asks to run outside the sandbox.
const sandboxField = "tool_input.dangerouslyDisableSandbox"

var _ = register(&unsandboxedCondition)

var unsandboxedCondition = condition{
	op:     "unsandboxed",
	doc:    "The call may run outside the host's sandbox. Only an allow with this approves such a call.",
	levels: onEvent, shape: booleanShape, needs: event.HasTool,
	cost: costSearch + 6, compile: compileBoolean, show: showBoolean,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		leaves := ev.mayLeaveSandbox()
		if leaves && c.N == 1 {
			ev.askedForUnsandboxed()
		}
		return truth(leaves == (c.N == 1))
	},
}

func (ev *evaluation) askedForUnsandboxed() { ev.unsandboxed = ev.unsandboxed || !ev.negated }

// mayLeaveSandbox reports whether approving the call could let it out of the host's sandbox.
func (s *Situation) mayLeaveSandbox() bool {
	e := s.Event
	if e.Has(event.UnseenEscapes) && e.Name == event.PermissionRequest {
		return e.Class == event.Shell || slices.ContainsFunc(e.Files, s.changesBeyondSandbox)
	}
	value, _ := e.Field(sandboxField)
	return value != "" && value != "false"
}

// changesBeyondSandbox reports whether a file is changed outside the project, or in one
// of the folders there that a sandbox keeps read-only.
func (s *Situation) changesBeyondSandbox(file event.File) bool {
	below, inside := paths.Below(s.resolve(s.world.Root), s.resolve(file.Path))
	top, _, _ := strings.Cut(below, "/")
	return file.Changed() && (!inside || command.Listed(".git .codex .agents", top))
}
