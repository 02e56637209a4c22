package claude

import (
	"reflect"
	"strings"
	"testing"

	"hookmux/internal/event"
)

func specificTo(name, members string) string {
	return `"hookSpecificOutput":{"hookEventName":"` + name + `",` + members + `}`
}

// The expectations are what client 2.1.328 did with the same endings.
func TestEndingIsReadAsTheHostReadsIt(t *testing.T) {
	pre := func(members string) string { return specificTo(event.PreToolUse, members) }
	deny := pre(`"permissionDecision":"deny","permissionDecisionReason":"R"`)
	denied := event.Answer{Decision: event.Deny, Reason: "R"}
	byStatus := event.Answer{Decision: event.Deny, Reason: "[c]: E"}
	verdict := func(v string) string { return "{" + specificTo(event.PermissionRequest, `"decision":`+v) + "}" }

	for name, c := range map[string]struct {
		event string
		in    event.Ending
		want  event.Answer
		fails string // part of the error; the user is told unless want refuses
	}{
		"silence":                  {},
		"deny":                     {in: event.Ending{Stdout: "{" + deny + "}\n"}, want: denied},
		"deny after a mark":        {in: event.Ending{Stdout: "\uFEFF\r\n{" + deny + "}\r\n"}, want: denied},
		"deny with unknown keys":   {in: event.Ending{Stdout: `{"x":null,"async":false,` + deny + "}"}, want: denied},
		"deny and exit 1":          {in: event.Ending{Code: 1, Stdout: "{" + deny + "}"}, want: denied},
		"deny and exit 2":          {in: event.Ending{Code: 2, Stdout: "{" + deny + "}", Stderr: "E"}, want: denied},
		"deny and a signal":        {in: event.Ending{Code: -1, Stdout: "{" + deny + "}"}, want: denied},
		"deny and a timeout":       {in: event.Ending{TimedOut: true, Stdout: "{" + deny + "}"}, fails: "timed out"},
		"deny with a null":         {in: event.Ending{Stdout: `{"systemMessage":null,` + deny + "}"}, fails: "systemMessage must be a string"},
		"deny with empty decision": {in: event.Ending{Stdout: `{"decision":"",` + deny + "}"}, fails: "decision must be approve|block"},
		"deny for another event":   {event: event.PostToolUse, in: event.Ending{Stdout: "{" + deny + "}"}, fails: `hookEventName must be "PostToolUse"`},
		"deny after text":          {in: event.Ending{Stdout: "hello\n{" + deny + "}"}},
		"deny before text":         {in: event.Ending{Stdout: "{" + deny + "}\nbye"}},
		"deny twice":               {in: event.Ending{Stdout: "{" + deny + "}\n{" + deny + "}"}, fails: "not one valid JSON object"},
		"deny from async":          {in: event.Ending{Code: 2, Stdout: "{\"async\":true}\n{" + deny + "}"}},
		"deny within async":        {in: event.Ending{Stdout: "{\n\"async\":true," + deny + "}"}},
		"deny too large to read":   {in: event.Ending{Cut: true, Stdout: "{" + deny + "}"}, fails: "too large", want: event.Answer{Decision: event.Ask, Reason: "[c]: limit passed: its answer is too large to read"}},
		"block beats allow":        {in: event.Ending{Stdout: `{"decision":"block","reason":"R",` + pre(`"permissionDecision":"allow"`) + "}"}, want: denied},
		"the last key counts":      {in: event.Ending{Stdout: `{"decision":"approve","decision":"block","reason":"R"}`}, want: denied},
		"block with no reason":     {in: event.Ending{Stdout: `{"decision":"block"}`}, want: event.Answer{Decision: event.Deny, Reason: "Blocked by hook"}},
		"approve":                  {in: event.Ending{Stdout: `{"decision":"approve"}`}, want: event.Answer{Decision: event.Allow}},
		"exit 1":                   {in: event.Ending{Code: 1, Stderr: "E\n"}, fails: "exit status 1: E"},
		"exit 2":                   {in: event.Ending{Code: 2, Stderr: "E"}, want: byStatus},
		"exit 2 with garbage":      {in: event.Ending{Code: 2, Stdout: "{a:1}", Stderr: "E"}, want: byStatus},
		"exit 2 keeps context":     {in: event.Ending{Code: 2, Stdout: "{" + pre(`"permissionDecision":"allow","additionalContext":"C"`) + "}", Stderr: "E"}, want: event.Answer{Decision: event.Deny, Reason: "[c]: E", Context: "C"}},
		"input":                    {in: event.Ending{Stdout: "{" + pre("\"updatedInput\":{\n \"command\": \"a b\"}") + "}"}, want: event.Answer{Input: `{"command":"a b"}`}},
		"halt":                     {in: event.Ending{Stdout: `{"continue":false,"stopReason":"S"}`}, want: event.Answer{Halt: true, HaltReason: "S"}},
		"context at the top":       {in: event.Ending{Stdout: `{"additionalContext":"C"}`}},
		"closed: exit 1":           {in: event.Ending{FailClosed: true, Code: 1, Stdout: `{"decision":"approve"}`, Stderr: "E"}, fails: "exit status 1", want: event.Answer{Decision: event.Deny, Reason: "[c]: failed; blocking because onFailure is \"block\"\nexit status 1: E"}},
		"closed: text":             {in: event.Ending{FailClosed: true, Stdout: `{"a":`}},
		"closed: at a stop":        {event: event.Stop, in: event.Ending{FailClosed: true, Code: 1}, fails: "exit status 1"},

		"text":               {event: event.UserPromptSubmit, in: event.Ending{Stdout: " T \n"}, want: event.Answer{Context: "T"}},
		"text and exit 1":    {event: event.UserPromptSubmit, in: event.Ending{Code: 1, Stdout: "T"}, fails: "exit status 1"},
		"lines of JSON":      {event: event.UserPromptSubmit, in: event.Ending{Stdout: "{\"a\":1}\n{}"}, want: event.Answer{Context: "{\"a\":1}\n{}"}},
		"start cannot block": {event: event.SessionStart, in: event.Ending{Code: 2, Stderr: "E"}, fails: "exit status 2: E"},
		"start's members":    {event: event.SessionStart, in: event.Ending{Stdout: "{" + specificTo(event.SessionStart, `"watchPaths":["a", "b"],"reloadSkills":false`) + "}"}, want: event.Answer{Specific: []event.Member{{Name: "watchPaths", Value: `["a","b"]`}}}},
		"end takes nothing":  {event: event.SessionEnd, in: event.Ending{Stdout: "{" + specificTo(event.SessionEnd, `"a":1`) + "}"}, fails: "takes no hookSpecificOutput"},
		"stop context":       {event: event.Stop, in: event.Ending{Stdout: "{" + specificTo(event.Stop, `"additionalContext":"C"`) + "}"}, want: event.Answer{Context: "C"}},
		"stop exit 2":        {event: event.Stop, in: event.Ending{Code: 2, Stderr: "E"}, want: byStatus},
		"stop script gone":   {event: event.Stop, in: event.Ending{Code: 2, Stderr: "python3: can't open file"}, fails: "can't open"},

		"permission: exit 2":     {event: event.PermissionRequest, in: event.Ending{Code: 2, FailClosed: true}},
		"permission: block":      {event: event.PermissionRequest, in: event.Ending{Stdout: `{"decision":"block"}`}},
		"permission: deny":       {event: event.PermissionRequest, in: event.Ending{Stdout: verdict(`{"behavior":"deny","message":"R","interrupt":true}`)}, want: event.Answer{Decision: event.Deny, Reason: "R", Permission: []event.Member{{Name: "interrupt", Value: "true"}}}},
		"permission: bad update": {event: event.PermissionRequest, in: event.Ending{Stdout: verdict(`{"behavior":"allow","updatedPermissions":[{"type":"setMode"}]}`)}, fails: "decision must be"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.event == "" {
				c.event = event.PreToolUse
			}
			kind, _ := event.Lookup(c.event)
			c.in.Command = "c"
			got, err := ending{&c.in}.answer(kind)
			if (err != nil) != (c.fails != "") || (err != nil && !strings.Contains(err.Error(), c.fails)) {
				t.Fatalf("error %v, want %q", err, c.fails)
			}
			if err != nil && c.want.Decision == event.None {
				c.want.Message = c.event + " hook error: [c]: " + err.Error()
			}
			if !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
