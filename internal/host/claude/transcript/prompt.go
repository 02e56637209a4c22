package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
)

const interrupted = "[Request interrupted by user"

// How the text begins that the host writes in the user's name.
var (
	// These end a turn without starting one: built-in commands, ! and #.
	localMarks = [...]string{
		"<command-name>", "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>",
		"<user-memory-input>", "Caveat: The messages below were generated",
	}
	// These restart the model.
	feedbackMarks = [...]string{"Stop hook feedback:", "SubagentStop hook feedback:"}
	// These are blocks sent along with a prompt.
	contextMarks = [...]string{
		"<ide_opened_file>", "<ide_selection>", "<system-reminder>",
		"<user-prompt-submit-hook>", "<session-start-hook>",
	}
)

func marked(text string, marks []string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(text, mark) })
}

func (t *thread) user(e *entry) {
	if t.results(e) {
		return
	}
	text := e.text()
	if strings.HasPrefix(text, interrupted) && !t.finished {
		t.stop = nil
	}
	t.confirmStop()
	switch {
	case e.summary && t.agent == "":
		m := t.moment(e, past.PostCompact, "")
		m.Set("compact_summary", text)
		t.emit(m)
	case e.meta, e.summary, marked(text, feedbackMarks[:]):
	case text == "" && !slices.ContainsFunc(e.blocks, func(b block) bool { return b.kind != "text" }):
	default:
		t.abandonCalls()
		t.promptID = cmp.Or(e.promptID, t.promptID)
		t.continued = false
		if !strings.HasPrefix(text, interrupted) && !marked(text, localMarks[:]) {
			t.beginTurn(e, text)
		}
	}
}

func (t *thread) beginTurn(e *entry, text string) {
	if t.agent != "" {
		t.begun = false // an agent that is given more work starts again
		t.begin(e, text)
		return
	}
	name := element(text, "command-name")
	if name == "" || !strings.HasPrefix(text, "<command-message>") {
		t.prompt(e, text)
		return
	}
	name = strings.TrimPrefix(name, "/")
	args := element(text, "command-args")
	typed := strings.TrimSpace("/" + name + " " + args)
	t.prompt(e, typed)
	m := t.moment(e, past.Expansion, typed)
	m.Prompt = typed
	m.Set("expansion_type", "slash_command")
	m.Set("command_name", name)
	m.Set("command_args", args)
	t.emit(m)
}

func (t *thread) prompt(e *entry, text string) *moment {
	t.mode = cmp.Or(e.mode, t.mode)
	m := t.moment(e, event.UserPromptSubmit, text)
	m.Prompt = text
	t.emit(m)
	t.started = false
	return m
}

// begin starts a subagent, unless that has been done.
func (t *thread) begin(e *entry, prompt string) {
	if t.agent == "" || t.begun {
		return
	}
	// An empty type would mark the host's own summariser.
	t.agentType = cmp.Or(t.agentType, t.session.agentTypes[xxhash.Sum64String(prompt)], "unknown")
	t.emit(t.moment(e, past.SubagentStart, prompt))
	t.begun = true
}

// text joins a message's text blocks, without those that the host added.
func (e *entry) text() string {
	var texts []string
	for _, b := range e.blocks {
		if b.kind == "text" && !marked(b.text, contextMarks[:]) {
			texts = append(texts, b.text)
		}
	}
	return strings.Join(texts, "\n")
}

// element returns what stands between <name> and </name>.
func element(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ := strings.Cut(rest, "</"+name+">")
	return inner
}
