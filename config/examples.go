package config

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

func (c *compiler) example(n *node, r *rule.Rule) rule.Example {
	x := rule.Example{
		Position: n.At.String(), Expect: rule.Verb(n.Get("expect").Text()),
		Call:   c.call(n, r.On.Kinds(), r.Matcher),
		Branch: n.Get("branch").Text(), Changed: n.Get("changed").Texts(),
	}
	for _, file := range n.Get("files").Members() {
		x.Files = append(x.Files, rule.StagedFile{Path: file.Key, Text: file.Main("text").Text(), Age: file.Get("age").Duration()})
	}
	if env := n.Get("env"); env != nil {
		x.Env = map[string]string{}
		for _, v := range env.Members() {
			x.Env[v.Key] = v.Text()
		}
	}
	var journaled []*event.Kind
	for _, name := range [...]string{event.PostToolUse, event.PostToolUseFailure, event.UserPromptSubmit} {
		kind, _ := event.Lookup(name)
		journaled = append(journaled, kind)
	}
	for _, earlier := range n.Get("history").Items() {
		x.History = append(x.History, c.call(earlier, journaled, event.Matcher{}))
	}
	return x
}

// call sketches the event that an example describes. What it leaves out is
// taken from the events and the matcher for which it is meant.
func (c *compiler) call(n *node, kinds []*event.Kind, m event.Matcher) rule.Call {
	if on := n.Get("on"); on != nil {
		kind, _ := event.Lookup(on.Text())
		kinds = []*event.Kind{kind}
	}
	i := slices.IndexFunc(kinds, func(k *event.Kind) bool { return misfit(n, k) == nil })
	if i < 0 {
		key := misfit(n, kinds[0])
		c.Add(key.KeyAt, "%q does not fit a call on %s; remove it, or set \"on\"", key.Key, kinds[0].Name)
		return rule.Call{}
	}
	kind := kinds[i]
	call := rule.Call{Event: kind.Name, Session: "example", Cwd: n.Get("cwd").Text(), Prompt: n.Get("prompt").Text(), Reply: n.Get("reply").Text()}
	if kind.Is(event.HasTool) {
		c.toolCall(&call, n, m)
	} else if path := n.Get("path"); path != nil {
		call.More = append(call.More, event.Member{Name: "file_path", Value: event.Quote(path.Text())})
	} else if names := m.Names(); len(names) > 0 && kind.Subject != "" {
		call.More = append(call.More, event.Member{Name: kind.Subject, Value: event.Quote(names[0])})
	}
	if kind.Subject == "agent_type" {
		call.Agent, call.AgentType = "example", "general-purpose"
	}
	for _, field := range n.Get("fields").Members() {
		call.More = append(call.More, event.Member{Name: field.Key, Value: field.JSON()})
	}
	return call
}

// misfit returns a key of an example that an event cannot carry.
func misfit(n *node, kind *event.Kind) *node {
	for _, member := range n.Members() {
		fits := true
		switch member.Key {
		case "command", "content", "old", "new", "tool", "input":
			fits = kind.Is(event.HasTool)
		case "failed":
			fits = kind.Is(event.HasOutput) && member.Bool() == (kind.Name == event.PostToolUseFailure)
		case "path":
			fits = carries(kind, rule.Path)
		case "output":
			fits = carries(kind, rule.Output)
		case "prompt":
			fits = carries(kind, rule.Prompt)
		case "reply":
			fits = carries(kind, rule.Reply)
		}
		if !fits {
			return member
		}
	}
	return nil
}

func (c *compiler) toolCall(call *rule.Call, n *node, m event.Matcher) {
	call.Tool, call.Path, call.Input = cmp.Or(n.Get("tool").Text(), impliedTool(n, m)), n.Get("path").Text(), "{}"
	if input := n.Get("input"); input.Is(yamldoc.Mapping) {
		call.Input = input.JSON()
	}
	newText := "new_string"
	if call.Tool == "NotebookEdit" {
		newText = "new_source"
	}
	set := func(field string, value *node) {
		if value != nil {
			call.Input = event.SetField(call.Input, field, event.Quote(value.Text()))
		}
	}
	set("command", n.Main("command"))
	set("content", n.Get("content"))
	set("old_string", n.Get("old"))
	set(newText, n.Get("new"))
	if call.Tool == "" || call.Tool == event.Bash && event.InputField(call.Input, "command") == "" {
		c.Add(n.At, `this names no call; add "command", "path" or "tool"`)
	}
	switch output := n.Get("output").Text(); call.Event {
	case event.PostToolUseFailure:
		call.Error = cmp.Or(output, "Exit code 1")
	case event.PostToolUse:
		call.Response = `{"stdout":` + event.Quote(output) + "}"
	}
}

func impliedTool(n *node, m event.Matcher) string {
	switch {
	case n.Main("command") != nil:
		return event.Bash
	case n.Get("content") != nil:
		return "Write"
	case n.Get("old") != nil || n.Get("new") != nil:
		return "Edit"
	}
	candidates := m.Names()
	if n.Get("path") != nil {
		candidates = append([]string{"Read", "Edit", "Write"}, candidates...)
	}
	if i := slices.IndexFunc(candidates, m.Match); i >= 0 {
		return candidates[i]
	}
	return ""
}
