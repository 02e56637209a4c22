package event

import "testing"

func TestFitIsNeverWeaker(t *testing.T) {
	for _, c := range []struct {
		event string
		lacks Trait
		given Answer
		want  string
	}{
		{PreToolUse, 0, Answer{Decision: Ask}, "ask"},
		{PreToolUse, CanAsk, Answer{Decision: Ask}, "deny"},
		{PreToolUse, CanAsk, Answer{Decision: Defer}, "deny"},
		{PreToolUse, 0, Answer{Input: "{}"}, "rewrite"},
		{PreToolUse, CanRewrite, Answer{Input: "{}"}, "deny"},
		{PreToolUse, 0, Answer{Decision: Allow}, "allow"},
		{PreToolUse, CanAllow, Answer{Decision: Allow}, ""},
		{PreToolUse, CanAllow, Answer{Decision: Allow, Context: "a"}, "context"},
		{PreSkillShellCommand, 0, Answer{Decision: Ask}, "deny"},
		{PermissionRequest, 0, Answer{Decision: Ask}, "ask"},
		{Stop, 0, Answer{Halt: true, Message: "a"}, "halt"},
	} {
		kind, _ := Lookup(c.event)
		e := &Event{Kind: kind, Lacks: c.lacks}
		if got := e.Fit(c.given); got.Action() != c.want {
			t.Errorf("%s without %b, %+v: got %q, want %q",
				c.event, c.lacks, c.given, got.Action(), c.want)
		}
	}
}
