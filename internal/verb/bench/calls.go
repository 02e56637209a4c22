package bench

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/wire"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
)

// usualCalls are harmless calls of the commonest tools and of those that hooks
// name, before and after; a prompt and a stop; and the events asked for.
func (p *Plan) usualCalls(asked []string) (calls []script.Payload) {
	events := []string{event.PreToolUse, event.PostToolUse, event.UserPromptSubmit, event.Stop}
	for _, name := range asked {
		if !slices.Contains(events, name) {
			events = append(events, name)
		}
	}
	for _, name := range events {
		kind, _ := event.Lookup(name)
		if _, fires := p.agent.Table().Row(kind); !fires {
			p.note("%s has no %s.", p.agent.Settings().Title, name)
			continue
		}
		for _, subject := range p.subjects(kind) {
			s := p.sketch(kind, subject)
			s.Session = "bench-" + strconv.Itoa(len(calls))
			if e, err := host.Stage(&s, p.sc.Root, ""); err == nil {
				calls = append(calls, script.Payload{Event: e, From: strings.TrimSpace(name + " " + subject)})
			}
		}
	}
	return calls
}

// subjects returns the usual things that an event's matchers test, and one more
// for each hook that names only others.
func (p *Plan) subjects(kind *event.Kind) (subjects []string) {
	if kind.Is(event.HasTool) {
		table := p.agent.Table()
		subjects = []string{table.Own(event.Bash).Name, table.Own(event.EditTool).Name}
		if !p.agent.Settings().ReadsByCommand {
			subjects = append(subjects, table.Own(event.ReadTool).Name)
		}
	}
	for _, h := range p.before {
		matcher, _ := rule.ParseMatcher(h.Selector())
		names := matcher.Names()
		if h.Kind().Name == kind.Name && len(names) > 0 && !slices.ContainsFunc(subjects, matcher.WithAliases(host.Aliases)) {
			subjects = append(subjects, names[0])
		}
	}
	switch {
	case subjects != nil:
		return subjects
	case kind.Name == event.SessionStart:
		return []string{"startup"}
	}
	return []string{""}
}

func (p *Plan) sketch(kind *event.Kind, subject string) event.Sketch {
	s := event.Sketch{
		Host: p.agent.Name(), Event: kind.Name, Transcript: p.transcript(),
		ToolUseID: "toolu_bench", PermissionMode: "default", Prompt: "Where is this function defined?",
	}
	switch {
	case kind.Is(event.HasTool):
		sketchCall(&s, p.agent.Table().Own(subject))
	case kind.Subject != "":
		s.Topic = subject
	}
	if kind.Is(event.HasReply) {
		s.Reply = "The function is in the second file."
	}
	return s
}

// sketchCall makes s a harmless call of a tool.
func sketchCall(s *event.Sketch, tool wire.Tool) {
	// No such file exists, so that a formatter finds nothing to change.
	const path = "hookmux-bench.txt"
	s.Tool = tool.Name
	switch {
	case tool.Class == event.Shell:
		s.Command = "git status --short && ls -la"
	case tool.Class == event.Read:
		s.Path = path
	case tool.Class == event.Write && tool.Content != "":
		s.Path = path
		s.Content = "one\n"
	case tool.Class == event.Write:
		s.Path = path
		s.Old, s.New = "one", "two"
	}
}
