package event

import (
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"pgregory.net/rapid"
)

func TestMerge(t *testing.T) {
	got := Merge(
		Answer{Decision: Allow, Reason: "fine", Input: `{"a":1}`, Verdict: []Member{{"updatedPermissions", "[]"}}},
		Answer{Decision: Ask, Reason: "sure?", Context: "c1", Specific: []Member{{"watchPaths", `["a"]`}, {"sessionTitle", `"x"`}}},
		Answer{Decision: Deny, Reason: "no", Message: "m1", Specific: []Member{{"watchPaths", `[]`}}},
		Answer{Halt: true, HaltReason: "enough", Input: `{"a":2}`, Context: "c2"},
		Answer{Decision: Deny, Reason: "never", Message: "m2", Specific: []Member{{"watchPaths", `["b"]`}, {"sessionTitle", `"y"`}}},
	)
	want := Answer{
		Decision: Deny, Reason: "no\nnever\nsure?", Input: `{"a":2}`, Context: "c1\nc2", Message: "m1\nm2",
		Halt: true, HaltReason: "enough", Specific: []Member{{"watchPaths", `["a","b"]`}, {"sessionTitle", `"y"`}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

// anyOutput draws what a script might print: members that the host knows, mostly of the right type.
func anyOutput(t *rapid.T, k *Kind) string {
	words := rapid.Map(rapid.String(), func(s string) string { return string(AppendString(nil, s)) })
	draw := func(o *object, name string, fitting ...string) {
		switch n := rapid.IntRange(0, 40).Draw(t, name); {
		case n == 17:
			o.json(name, rapid.SampledFrom([]string{"null", "1", `""`, "[]", "{}"}).Draw(t, "misfit"))
		case n%2 == 0:
		case fitting == nil:
			o.json(name, words.Draw(t, "text"))
		default:
			o.json(name, rapid.SampledFrom(fitting).Draw(t, "value"))
		}
	}
	var top, specific object
	specific.text("hookEventName", k.Name)
	for _, name := range []string{"additionalContext", "permissionDecisionReason", "sessionTitle", "updatedToolOutput"} {
		draw(&specific, name)
	}
	draw(&specific, "permissionDecision", `"allow"`, `"ask"`, `"defer"`, `"deny"`)
	draw(&specific, "updatedInput", "{\n\"command\": \"\xff\"}")
	draw(&specific, "watchPaths", `[]`, `["a"]`)
	draw(&specific, "decision", `{"behavior":"deny","interrupt":true}`, `{"behavior":"allow","updatedInput":{},
		"updatedPermissions":[{"type":"addRules","rules":[{"toolName":"Bash"}],"behavior":"allow","destination":"session"}]}`)
	top.text("unknown", "x")
	draw(&top, "hookSpecificOutput", specific.String())
	draw(&top, "decision", `"approve"`, `"block"`)
	draw(&top, "continue", "true", "false")
	for _, name := range []string{"reason", "stopReason", "systemMessage", "terminalSequence"} {
		draw(&top, name)
	}
	return top.String()
}

// anyAnswer draws what a rule might say, or what is left of a script's output.
func anyAnswer(t *rapid.T, k *Kind) Answer {
	if k.Is(Scripted) && rapid.Bool().Draw(t, "script") {
		n := Ending{Code: rapid.IntRange(0, 2).Draw(t, "code"), Stdout: anyOutput(t, k), FailClosed: rapid.Bool().Draw(t, "closed")}
		a, _ := n.Answer(k)
		return a
	}
	return Answer{
		Decision: Decision(rapid.IntRange(0, int(Deny)).Draw(t, "decision")),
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
	for i := range Kinds {
		k := &Kinds[i]
		t.Run(k.Name, rapid.MakeCheck(func(t *rapid.T) {
			answers := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Answer { return anyAnswer(t, k) }), 1, 4).Draw(t, "answers")
			merged := Merge(answers...)
			out := string(merged.Encode(k))
			if out != "" && (!json.Valid([]byte(out)) || !utf8.ValidString(out) || strings.Count(out, "\n") != 1) {
				t.Fatalf("not one line of JSON: %q", out)
			}
			read, err := (&Ending{Stdout: out}).Answer(k)
			if err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			if k.Is(EndsTurn) && read.Context != "" {
				t.Fatalf("context at a stop: %s", out)
			}
			lost := func(a Answer) bool {
				return a.Decision == Deny && (read.Decision != Deny || !strings.Contains(read.Reason, a.Reason))
			}
			if k.Is(CanDeny) && slices.ContainsFunc(answers, lost) {
				t.Fatalf("a refusal is lost: %s", out)
			}
		}))
	}
}
