package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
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
		return e.Class == event.Shell || e.Class == event.Write
	}
	value, _ := e.Field(sandboxField)
	return value != "" && value != "false"
}
