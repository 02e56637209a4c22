package bench

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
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
		for _, subject := range p.subjects(kind) {
			s := sketch(kind, subject)
			s.Session, s.Transcript = "bench-"+strconv.Itoa(len(calls)), p.transcript()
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
		subjects = []string{event.Bash, "Edit", "Read"}
	}
	for _, h := range p.before {
		matcher, _ := rule.ParseMatcher(h.Selector())
		names := matcher.Names()
		if h.Event == kind.Name && len(names) > 0 && !slices.ContainsFunc(subjects, matcher.Match) {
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

func sketch(kind *event.Kind, subject string) event.Sketch {
	s := event.Sketch{Event: kind.Name, ToolUseID: "toolu_bench", PermissionMode: "default"}
	switch {
	case kind.Is(event.HasTool):
		s.Tool, s.Response = subject, "{}"
	case kind.Subject != "":
		s.Topic = subject
	}
	if kind.Is(event.HasReply) {
		s.Reply = "The function is in the second file."
	}
	s.Prompt = "Where is this function defined?"
	// No such file exists, so that a formatter finds nothing to change.
	const path = "hookmux-bench.txt"
	switch s.Tool {
	case event.Bash:
		s.Command, s.Response = "git status --short && ls -la", `{"stdout":"","stderr":"","interrupted":false}`
	case "Edit":
		s.Input, s.Path = `{"old_string":"one","new_string":"two","replace_all":false}`, path
	case "Write":
		s.Input, s.Path = `{"content":"one\n"}`, path
	case "Read":
		s.Path = path
	}
	return s
}
