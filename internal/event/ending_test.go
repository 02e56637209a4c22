package event

import (
	"reflect"
	"strings"
	"testing"
)

func specificTo(event, members string) string {
	return `"hookSpecificOutput":{"hookEventName":"` + event + `",` + members + `}`
}

// The expectations are what client 2.1.328 did with the same endings.
func TestEndingIsReadAsTheHostReadsIt(t *testing.T) {
	pre := func(members string) string { return specificTo(PreToolUse, members) }
	deny := pre(`"permissionDecision":"deny","permissionDecisionReason":"R"`)
	denied := Answer{Decision: Deny, Reason: "R"}
	byStatus := Answer{Decision: Deny, Reason: "[c]: E"}
	verdict := func(v string) string { return "{" + specificTo(PermissionRequest, `"decision":`+v) + "}" }

	for name, c := range map[string]struct {
		event string
		in    Ending
		want  Answer
		fails string // part of the error; the user is told unless want refuses
	}{
		"silence":                  {},
		"deny":                     {in: Ending{Stdout: "{" + deny + "}\n"}, want: denied},
		"deny after a mark":        {in: Ending{Stdout: "\uFEFF\r\n{" + deny + "}\r\n"}, want: denied},
		"deny with unknown keys":   {in: Ending{Stdout: `{"x":null,"async":false,` + deny + "}"}, want: denied},
		"deny and exit 1":          {in: Ending{Code: 1, Stdout: "{" + deny + "}"}, want: denied},
		"deny and exit 2":          {in: Ending{Code: 2, Stdout: "{" + deny + "}", Stderr: "E"}, want: denied},
		"deny and a signal":        {in: Ending{Code: -1, Stdout: "{" + deny + "}"}, want: denied},
		"deny and a timeout":       {in: Ending{TimedOut: true, Stdout: "{" + deny + "}"}, fails: "timed out"},
		"deny with a null":         {in: Ending{Stdout: `{"systemMessage":null,` + deny + "}"}, fails: "systemMessage must be a string"},
		"deny with empty decision": {in: Ending{Stdout: `{"decision":"",` + deny + "}"}, fails: "decision must be approve|block"},
		"deny for another event":   {event: PostToolUse, in: Ending{Stdout: "{" + deny + "}"}, fails: `hookEventName must be "PostToolUse"`},
		"deny after text":          {in: Ending{Stdout: "hello\n{" + deny + "}"}},
		"deny before text":         {in: Ending{Stdout: "{" + deny + "}\nbye"}},
		"deny twice":               {in: Ending{Stdout: "{" + deny + "}\n{" + deny + "}"}, fails: "not one valid JSON object"},
		"deny from async":          {in: Ending{Code: 2, Stdout: "{\"async\":true}\n{" + deny + "}"}},
		"deny within async":        {in: Ending{Stdout: "{\n\"async\":true," + deny + "}"}},
		"deny too large to read":   {in: Ending{Cut: true, Stdout: "{" + deny + "}"}, fails: "too large", want: Answer{Decision: Ask, Reason: "[c]: limit passed: its answer is too large to read"}},
		"block beats allow":        {in: Ending{Stdout: `{"decision":"block","reason":"R",` + pre(`"permissionDecision":"allow"`) + "}"}, want: denied},
		"the last key counts":      {in: Ending{Stdout: `{"decision":"approve","decision":"block","reason":"R"}`}, want: denied},
		"block with no reason":     {in: Ending{Stdout: `{"decision":"block"}`}, want: Answer{Decision: Deny, Reason: "Blocked by hook"}},
		"approve":                  {in: Ending{Stdout: `{"decision":"approve"}`}, want: Answer{Decision: Allow}},
		"exit 1":                   {in: Ending{Code: 1, Stderr: "E\n"}, fails: "exit status 1: E"},
		"exit 2":                   {in: Ending{Code: 2, Stderr: "E"}, want: byStatus},
		"exit 2 with garbage":      {in: Ending{Code: 2, Stdout: "{a:1}", Stderr: "E"}, want: byStatus},
		"exit 2 keeps context":     {in: Ending{Code: 2, Stdout: "{" + pre(`"permissionDecision":"allow","additionalContext":"C"`) + "}", Stderr: "E"}, want: Answer{Decision: Deny, Reason: "[c]: E", Context: "C"}},
		"input":                    {in: Ending{Stdout: "{" + pre("\"updatedInput\":{\n \"command\": \"a b\"}") + "}"}, want: Answer{Input: `{"command":"a b"}`}},
		"halt":                     {in: Ending{Stdout: `{"continue":false,"stopReason":"S"}`}, want: Answer{Halt: true, HaltReason: "S"}},
		"context at the top":       {in: Ending{Stdout: `{"additionalContext":"C"}`}},
		"closed: exit 1":           {in: Ending{FailClosed: true, Code: 1, Stdout: `{"decision":"approve"}`, Stderr: "E"}, fails: "exit status 1", want: Answer{Decision: Deny, Reason: "[c]: failed; blocking because onFailure is \"block\"\nexit status 1: E"}},
		"closed: text":             {in: Ending{FailClosed: true, Stdout: `{"a":`}},
		"closed: at a stop":        {event: Stop, in: Ending{FailClosed: true, Code: 1}, fails: "exit status 1"},

		"text":               {event: UserPromptSubmit, in: Ending{Stdout: " T \n"}, want: Answer{Context: "T"}},
		"text and exit 1":    {event: UserPromptSubmit, in: Ending{Code: 1, Stdout: "T"}, fails: "exit status 1"},
		"lines of JSON":      {event: UserPromptSubmit, in: Ending{Stdout: "{\"a\":1}\n{}"}, want: Answer{Context: "{\"a\":1}\n{}"}},
		"start cannot block": {event: SessionStart, in: Ending{Code: 2, Stderr: "E"}, fails: "exit status 2: E"},
		"start's members":    {event: SessionStart, in: Ending{Stdout: "{" + specificTo(SessionStart, `"watchPaths":["a", "b"],"reloadSkills":false`) + "}"}, want: Answer{Specific: []Member{{"watchPaths", `["a","b"]`}}}},
		"end takes nothing":  {event: SessionEnd, in: Ending{Stdout: "{" + specificTo(SessionEnd, `"a":1`) + "}"}, fails: "takes no hookSpecificOutput"},
		"stop context":       {event: Stop, in: Ending{Stdout: "{" + specificTo(Stop, `"additionalContext":"C"`) + "}"}, want: Answer{Context: "C"}},
		"stop exit 2":        {event: Stop, in: Ending{Code: 2, Stderr: "E"}, want: byStatus},
		"stop script gone":   {event: Stop, in: Ending{Code: 2, Stderr: "python3: can't open file"}, fails: "can't open"},

		"permission: exit 2":     {event: PermissionRequest, in: Ending{Code: 2, FailClosed: true}},
		"permission: block":      {event: PermissionRequest, in: Ending{Stdout: `{"decision":"block"}`}},
		"permission: deny":       {event: PermissionRequest, in: Ending{Stdout: verdict(`{"behavior":"deny","message":"R","interrupt":true}`)}, want: Answer{Decision: Deny, Reason: "R", Verdict: []Member{{"interrupt", "true"}}}},
		"permission: bad update": {event: PermissionRequest, in: Ending{Stdout: verdict(`{"behavior":"allow","updatedPermissions":[{"type":"setMode"}]}`)}, fails: "decision must be"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.event == "" {
				c.event = PreToolUse
			}
			kind, _ := Lookup(c.event)
			c.in.Command = "c"
			got, err := c.in.Answer(kind)
			if (err != nil) != (c.fails != "") || err != nil && !strings.Contains(err.Error(), c.fails) {
				t.Fatalf("error %v, want %q", err, c.fails)
			}
			if err != nil && c.want.Decision == None {
				c.want.Message = c.event + " hook error: [c]: " + err.Error()
			}
			if !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
