package config

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

func (c *compiler) example(n *node, t *rule.Trigger, host string) rule.Example {
	x := rule.Example{
		Position: n.At.String(),
		Expect:   rule.Verb(n.Get("expect").Text()),
		Call:     c.sketch(n, t.On.Kinds(), t.Matcher),
		Branch:   n.Get("branch").Text(),
		Changed:  n.Get("changed").Texts(),
		Staged:   n.Get("staged").Texts(),
		Tracked:  n.Get("tracked").Texts(),
		Merging:  n.Get("merging").Bool(),
	}
	for _, path := range x.Tracked {
		if n.Get("files").Get(path) == nil {
			x.Files = append(x.Files, rule.StagedFile{Path: path})
		}
	}
	for _, file := range n.Get("files").Members() {
		x.Files = append(x.Files, rule.StagedFile{
			Path: file.Key, Text: file.Main("text").Text(), Age: file.Get("age").Duration(),
		})
	}
	if env := n.Get("env"); env != nil {
		x.Env = map[string]string{}
		for _, v := range env.Members() {
			x.Env[v.Key] = v.Text()
		}
	}
	for _, earlier := range n.Get("history").Items() {
		x.History = append(x.History, c.sketch(earlier, historyKinds(), rule.Matcher{}))
	}
	x.Call.Host = cmp.Or(n.Get("host").Text(), host)
	for i := range x.History {
		x.History[i].Host = x.Call.Host
	}
	return x
}

// historyKinds lists the events that a session's history holds.
func historyKinds() []*event.Kind {
	succeeded, _ := event.Lookup(event.PostToolUse)
	failed, _ := event.Lookup(event.PostToolUseFailure)
	prompt, _ := event.Lookup(event.UserPromptSubmit)
	return []*event.Kind{succeeded, failed, prompt}
}

// sketch returns the event that an example describes. What it leaves out is
// taken from the events and the matcher for which it is meant.
func (c *compiler) sketch(n *node, kinds []*event.Kind, m rule.Matcher) event.Sketch {
	if on := n.Get("on"); on != nil {
		kind, _ := event.Lookup(on.Text())
		kinds = []*event.Kind{kind}
	}
	i := slices.IndexFunc(kinds, func(k *event.Kind) bool { return unfitKey(n, k) == nil })
	if i < 0 {
		key := unfitKey(n, kinds[0])
		c.Add(key.KeyAt, "%q does not fit a call on %s; remove it, or set \"on\"", key.Key, kinds[0].Name)
		return event.Sketch{}
	}
	kind := kinds[i]
	call := event.Sketch{
		Event:   kind.Name,
		Session: "example",
		Cwd:     n.Get("cwd").Text(),
		Prompt:  n.Get("prompt").Text(),
		Reply:   n.Get("reply").Text(),
	}
	if kind.Is(event.HasTool) {
		c.toolCall(&call, n, m)
	} else if path := n.Get("path"); path != nil {
		call.Path = path.Text()
	} else if names := m.Names(); len(names) > 0 && kind.Subject != "" {
		call.Topic = names[0]
	}
	if kind.Subject == event.AgentType {
		call.Agent = "example"
		call.AgentType = "general-purpose"
	}
	for _, field := range n.Get("fields").Members() {
		call.More = append(call.More, event.Member{Name: field.Key, Value: field.JSON()})
	}
	return call
}

// unfitKey returns a key of an example that an event cannot carry.
func unfitKey(n *node, kind *event.Kind) *node {
	for _, member := range n.Members() {
		fits := true
		switch member.Key {
		case "command", "content", "old", "new", "tool", "input":
			fits = kind.Is(event.HasTool)
		case "failed":
			fits = kind.Is(event.HasOutput) && member.Bool() == (kind.Name == event.PostToolUseFailure)
		case "path":
			fits = engine.Carries(kind, rule.Path)
		case "output":
			fits = engine.Carries(kind, rule.Output)
		case "prompt":
			fits = engine.Carries(kind, rule.Prompt)
		case "reply":
			fits = engine.Carries(kind, rule.Reply)
		}
		if !fits {
			return member
		}
	}
	return nil
}

func (c *compiler) toolCall(call *event.Sketch, n *node, m rule.Matcher) {
	call.Tool = cmp.Or(n.Get("tool").Text(), impliedTool(n, m))
	if input := n.Get("input"); input.Is(yamldoc.Mapping) {
		call.Input = input.JSON()
	}
	call.Command = n.Main("command").Text()
	call.Path = n.Get("path").Text()
	call.Content = n.Get("content").Text()
	call.Old = n.Get("old").Text()
	call.New = n.Get("new").Text()
	call.Output = n.Get("output").Text()
	command := cmp.Or(call.Command, event.InputField(call.Input, "command"))
	if call.Tool == "" || (call.Tool == event.Bash && command == "") {
		c.Add(n.At, `this names no call; add "command", "path" or "tool"`)
	}
}

func impliedTool(n *node, m rule.Matcher) string {
	switch {
	case n.Main("command") != nil:
		return event.Bash
	case n.Get("content") != nil:
		return event.WriteTool
	case n.Get("old") != nil || n.Get("new") != nil:
		return event.EditTool
	}
	candidates := m.Names()
	if n.Get("path") != nil {
		candidates = append([]string{event.ReadTool, event.EditTool, event.WriteTool}, candidates...)
	}
	if i := slices.IndexFunc(candidates, m.WithAliases(host.Aliases)); i >= 0 {
		return candidates[i]
	}
	return ""
}
