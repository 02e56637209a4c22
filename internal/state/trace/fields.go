package trace

import (
	"time"

	"hookmux/internal/event"

	"github.com/tidwall/gjson"
)

// The readers in this file follow the structs' tags. They take half the
// time of encoding/json, and a faster library would be paid for on every call.

// knownRules holds rules by their text, since most repeat from line to line.
type knownRules map[string]Rule

func (known knownRules) read(object gjson.Result) Rule {
	const mostKnown = 1024
	if r, found := known[object.Raw]; found {
		return r
	}
	var r Rule
	members(object, r.read)
	if len(known) == mostKnown {
		clear(known)
	}
	known[object.Raw] = r
	return r
}

// members visits the members of an object.
func members(object gjson.Result, read func(key string, value gjson.Result)) {
	object.ForEach(func(key, value gjson.Result) bool {
		read(key.Str, value)
		return true
	})
}

// items appends to a list what read makes of each item of an array.
func items[T any](list []T, array gjson.Result, read func(gjson.Result) T) []T {
	members(array, func(_ string, item gjson.Result) { list = append(list, read(item)) })
	return list
}

func (l *Line) read(key string, value gjson.Result, known knownRules) {
	switch key {
	case "v":
		l.V = int(value.Num)
	case "ts":
		l.Time, _ = time.Parse(time.RFC3339, value.Str) // a line with no time is unreadable
	case "session_id":
		l.Session = value.Str
	case "event":
		l.Event = value.Str
	case "tool":
		l.Tool = value.Str
	case "exit":
		l.Exit = Exit(value.Str)
	case "decision":
		l.Decision = value.Str
	case "us":
		l.Micros = value.Int()
	case "run_id":
		l.Run = value.Str
	case "host":
		l.Host = value.Str
	case "rule_set":
		l.RuleSet = value.Str
	case "agent_id":
		l.Agent = value.Str
	case "agent_type":
		l.AgentType = value.Str
	case "prompt_id":
		l.PromptID = value.Str
	case "tool_use_id":
		l.ToolUseID = value.Str
	case "permission_mode":
		l.PermissionMode = value.Str
	case "subject":
		l.Subject = value.Str
	case "skill":
		l.Skill = value.Bool()
	case "error":
		l.Error = value.Str
	case "edits":
		l.Edits = int(value.Num)
	case "queued":
		l.Queued = int(value.Num)
	case "delivered":
		l.Delivered = int(value.Num)
	case "stop":
		l.Stop = readStop(value)
	case "overrides":
		l.Overrides = items(nil, value, readOverride)
	case "rules":
		l.Rules = items(l.Rules, value, known.read)
	}
}

func readStop(object gjson.Result) *Stop {
	if !object.IsObject() {
		return nil
	}
	return &Stop{
		Spent:   int(object.Get("spent").Num),
		Budget:  int(object.Get("budget").Num),
		Failing: object.Get("failing").Bool(),
	}
}

func readOverride(object gjson.Result) Override {
	return Override{ID: object.Get("id").Str, Change: object.Get("change").Str, By: object.Get("by").Str}
}

func (r *Rule) read(key string, value gjson.Result) {
	switch key {
	case "id":
		r.ID = value.Str
	case "kind":
		r.Kind = value.Str
	case "outcome":
		r.Outcome = event.Outcome(value.Str)
	case "at":
		r.At = value.Str
	case "rev":
		r.Rev = value.Str
	case "action":
		r.Action = value.Str
	case "reason":
		r.Reason = value.Str
	case "sentence":
		r.Sentence = value.Str
	case "replaces":
		r.Replaces = value.Str
	case "us":
		r.Micros = value.Int()
	case "code":
		r.Code = int(value.Num)
	case "files":
		r.Files = items(nil, value, gjson.Result.String)
	case "targets":
		r.Targets = items(nil, value, gjson.Result.String)
	case "edits":
		r.Edits = int(value.Num)
	}
}
