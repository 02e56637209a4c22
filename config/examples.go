package config

import (
	"cmp"
	"slices"

	"hookmux/internal/rule"
	"hookmux/internal/wire"
	"hookmux/internal/yamldoc"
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
	var journaled []*wire.Kind
	for _, name := range [...]string{wire.PostToolUse, wire.PostToolUseFailure, wire.UserPromptSubmit} {
		kind, _ := wire.Lookup(name)
		journaled = append(journaled, kind)
	}
	for _, earlier := range n.Get("history").Items() {
		x.History = append(x.History, c.call(earlier, journaled, wire.Matcher{}))
	}
	return x
}

// call sketches the event that an example describes. What it leaves out is
// taken from the events and the matcher for which it is meant.
func (c *compiler) call(n *node, kinds []*wire.Kind, m wire.Matcher) rule.Call {
	if on := n.Get("on"); on != nil {
		kind, _ := wire.Lookup(on.Text())
		kinds = []*wire.Kind{kind}
	}
	i := slices.IndexFunc(kinds, func(k *wire.Kind) bool { return misfit(n, k) == nil })
	if i < 0 {
		key := misfit(n, kinds[0])
		c.Add(key.KeyAt, "%q does not fit a call on %s; remove it, or set \"on\"", key.Key, kinds[0].Name)
		return rule.Call{}
	}
	kind := kinds[i]
	call := rule.Call{Event: kind.Name, Session: "example", Cwd: n.Get("cwd").Text(), Prompt: n.Get("prompt").Text(), Reply: n.Get("reply").Text()}
	if kind.Is(wire.HasTool) {
		c.toolCall(&call, n, m)
	} else if path := n.Get("path"); path != nil {
		call.More = append(call.More, wire.Member{Name: "file_path", Value: wire.Quote(path.Text())})
	} else if names := m.Names(); len(names) > 0 && kind.Subject != "" {
		call.More = append(call.More, wire.Member{Name: kind.Subject, Value: wire.Quote(names[0])})
	}
	if kind.Subject == "agent_type" {
		call.Agent, call.AgentType = "example", "general-purpose"
	}
	for _, field := range n.Get("fields").Members() {
		call.More = append(call.More, wire.Member{Name: field.Key, Value: field.JSON()})
	}
	return call
}

// misfit returns a key of an example that an event cannot carry.
func misfit(n *node, kind *wire.Kind) *node {
	for _, member := range n.Members() {
		fits := true
		switch member.Key {
		case "command", "content", "old", "new", "tool", "input":
			fits = kind.Is(wire.HasTool)
		case "failed":
			fits = kind.Is(wire.HasOutput) && member.Bool() == (kind.Name == wire.PostToolUseFailure)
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

func (c *compiler) toolCall(call *rule.Call, n *node, m wire.Matcher) {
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
			call.Input = wire.SetField(call.Input, field, wire.Quote(value.Text()))
		}
	}
	set("command", n.Main("command"))
	set("content", n.Get("content"))
	set("old_string", n.Get("old"))
	set(newText, n.Get("new"))
	if call.Tool == "" || call.Tool == wire.Bash && wire.InputField(call.Input, "command") == "" {
		c.Add(n.At, `this names no call; add "command", "path" or "tool"`)
	}
	switch output := n.Get("output").Text(); call.Event {
	case wire.PostToolUseFailure:
		call.Error = cmp.Or(output, "Exit code 1")
	case wire.PostToolUse:
		call.Response = `{"stdout":` + wire.Quote(output) + "}"
	}
}

func impliedTool(n *node, m wire.Matcher) string {
	switch {
	case n.Main("command") != nil:
		return wire.Bash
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
