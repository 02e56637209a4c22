package script

import (
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
)

func TestAnswersThatSayNothing(t *testing.T) {
	const specific = `{"hookSpecificOutput":{"hookEventName":"PreToolUse",`
	const all, none = "claude codex gemini ", ""
	for line, want := range map[string]string{
		`echo`:                                all,
		`echo '{}'`:                           all,
		`printf '{"continue":'; echo 'true}'`: all,
		`echo '{"unknown":1}'`:                all,
		`echo '` + specific + `"additionalContext":""}}'`:       all,
		`no-such-program -File x.ps1 || true`:                   "claude codex ",
		`no-such-program || echo '{}'`:                          all,
		`echo '{"continue":"yes"}'`:                             "codex gemini ",
		`echo '{"async":true}'`:                                 "codex gemini ",
		`echo '` + specific + `"permissionDecision":"allow"}}'`: none,
		`echo '{"decision":"allow"}'`:                           none,
		`echo '{"decision":"approve"}'`:                         none,
		`echo '{"continue":false}'`:                             none,
		`echo '{"systemMessage":"Hello."}'`:                     none,
		`echo '{}'; echo '{}'`:                                  none,
		`echo '{}'; exit 2`:                                     none,
		`echo '{}' >&2`:                                         none,
		`echo '{}'; date`:                                       none,
		`echo fine`:                                             none,
		`no-such-program`:                                       none,
		`no-such-program 2>&1 || true`:                          none,
	} {
		got := ""
		for _, name := range []string{"claude", "codex", "gemini"} {
			h, _ := host.Named(name)
			on := event.PreToolUse
			if name == "gemini" {
				on = "BeforeTool"
			}
			e, err := h.Parse(`{"hook_event_name":"`+on+`","tool_name":"x","tool_input":{}}`, "")
			if err != nil {
				t.Fatal(err)
			}
			client := Client{Project: t.TempDir()}
			if client.PredictInvocation(new(predict.Predictor), &rule.Invocation{Command: line}, e).Silent {
				got += name + " "
			}
		}
		if got != want {
			t.Errorf("%s is skipped under %q, want %q", line, got, want)
		}
	}
}
