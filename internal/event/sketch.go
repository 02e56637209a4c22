package event

import "time"

// Sketch describes an event that no host sent: an example, a probe, or a moment
// in a transcript. A host turns it into a payload, leaving out what is empty.
type Sketch struct {
	Host string // "" is the default one

	Event          string
	Topic          string // the value of the event's Subject, unless that is a tool
	Session        string
	PromptID       string
	Agent          string
	AgentType      string
	Transcript     string
	PermissionMode string
	Cwd            string // may be relative to the project's root

	Tool      string
	ToolUseID string
	Input     string // a JSON object in the host's form; the five below are set in it
	Command   string
	Path      string // may be relative to Cwd, or start with ~/
	Content   string // of a whole file
	Old, New  string // of an edit

	Response string // JSON in the host's form
	Output   string // the text of the result or the error, if there is no Response
	Duration time.Duration

	Prompt    string
	Reply     string
	Continued bool

	More []Member // other top-level fields; they win over the above
}
