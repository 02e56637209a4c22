package claude

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"pgregory.net/rapid"

	"hookmux/internal/event"
)

// anyOutput draws what a script might print: members that the host knows, mostly of the right type.
func anyOutput(t *rapid.T, k *event.Kind) string {
	words := rapid.Map(rapid.String(), func(s string) string { return string(event.AppendString(nil, s)) })
	draw := func(o *event.Object, name string, fitting ...string) {
		switch n := rapid.IntRange(0, 40).Draw(t, name); {
		case n == 17:
			o.JSON(name, rapid.SampledFrom([]string{"null", "1", `""`, "[]", "{}"}).Draw(t, "misfit"))
		case n%2 == 0:
		case fitting == nil:
			o.JSON(name, words.Draw(t, "text"))
		default:
			o.JSON(name, rapid.SampledFrom(fitting).Draw(t, "value"))
		}
	}
	var top, specific event.Object
	specific.Text("hookEventName", k.Name)
	for _, name := range []string{"additionalContext", "permissionDecisionReason", "sessionTitle", "updatedToolOutput"} {
		draw(&specific, name)
	}
	draw(&specific, "permissionDecision", `"allow"`, `"ask"`, `"defer"`, `"deny"`)
	draw(&specific, "updatedInput", "{\n\"command\": \"\xff\"}")
	draw(&specific, "watchPaths", `[]`, `["a"]`)
	draw(&specific, "decision", `{"behavior":"deny","interrupt":true}`, `{"behavior":"allow","updatedInput":{},
		"updatedPermissions":[{"type":"addRules","rules":[{"toolName":"Bash"}],"behavior":"allow","destination":"session"}]}`)
	top.Text("unknown", "x")
	draw(&top, "hookSpecificOutput", specific.String())
	draw(&top, "decision", `"approve"`, `"block"`)
	draw(&top, "continue", "true", "false")
	for _, name := range []string{"reason", "stopReason", "systemMessage", "terminalSequence"} {
		draw(&top, name)
	}
	return top.String()
}

// anyAnswer draws what a rule might say, or what is left of a script's output.
func anyAnswer(t *rapid.T, k *event.Kind) event.Answer {
	if k.Is(event.Scripted) && rapid.Bool().Draw(t, "script") {
		n := event.Ending{Code: rapid.IntRange(0, 2).Draw(t, "code"), Stdout: anyOutput(t, k), FailClosed: rapid.Bool().Draw(t, "closed")}
		a, _ := ending{&n}.answer(k)
		return a
	}
	return event.Answer{
		Decision: event.Decision(rapid.IntRange(0, int(event.Deny)).Draw(t, "decision")),
		Reason:   rapid.String().Draw(t, "reason"),
		Input:    rapid.SampledFrom([]string{"", `{"command":"ls"}`}).Draw(t, "input"),
		Context:  string(rapid.SliceOf(rapid.Byte()).Draw(t, "context")),
		Message:  rapid.String().Draw(t, "message"),
	}
}

func TestEveryEncodedAnswerIsOneThatTheHostAccepts(t *testing.T) {
	if err := flag.Set("rapid.seed", "5"); err != nil {
		t.Fatal(err)
	}
	for i := range event.Kinds {
		k := &event.Kinds[i]
		t.Run(k.Name, rapid.MakeCheck(func(t *rapid.T) {
			answers := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) event.Answer { return anyAnswer(t, k) }), 1, 4).Draw(t, "answers")
			merged := event.Merge(answers...)
			out := string(Host{}.Encode(&merged, &event.Event{Kind: k}))
			if out != "" && (!json.Valid([]byte(out)) || !utf8.ValidString(out) || strings.Count(out, "\n") != 1) {
				t.Fatalf("not one line of JSON: %q", out)
			}
			read, err := ending{&event.Ending{Stdout: out}}.answer(k)
			if err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			if k.Is(event.EndsTurn) && read.Context != "" {
				t.Fatalf("context at a stop: %s", out)
			}
			lost := func(a event.Answer) bool {
				return a.Decision == event.Deny && (read.Decision != event.Deny || !strings.Contains(read.Reason, a.Reason))
			}
			if k.Is(event.CanDeny) && slices.ContainsFunc(answers, lost) {
				t.Fatalf("a refusal is lost: %s", out)
			}
		}))
	}
}
