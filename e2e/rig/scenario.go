//go:build unix

package rig

import "slices"

// Host names a client, as hookmux's --host does.
type Host string

// The hosts.
const (
	Claude   Host = "claude"
	Codex    Host = "codex"
	Gemini   Host = "gemini"
	Copilot  Host = "copilot"
	OpenCode Host = "opencode"
)

// Scenario is one session. Hooks come from the project's settings, as in real use.
type Scenario struct {
	Host    Host     // Claude Code, unless set
	Prompts []string // each is sent when the one before has its result
	Replies []Reply  // the model's, in order; after them it says "ok"
	// Agents has the replies for Claude Code's subagent whose prompt contains the key.
	Agents map[string][]Reply
	// InterruptAt names a file of the project. Once it exists, Claude Code's user presses Esc.
	InterruptAt string
	// Args are added to the client's, as in --resume ID. Commands and file tools are allowed already.
	Args []string
	// Model is the name that Copilot CLI or OpenCode is given, which decides its tools.
	Model string
	// Client is the program to run, if not the one that the host's variable names.
	Client string
}

// Reply is one message of the scripted model. Append replies to get one with several blocks.
type Reply []block

// block is a text or a call. Bash, Read, Write and Edit become each host's own tools.
type block struct {
	text, tool string
	input      Input
}

func (b block) arg(name string) string {
	value, _ := b.input[name].(string)
	return value
}

// EndsTurn reports whether the reply calls no tool.
func (r Reply) EndsTurn() bool {
	return !slices.ContainsFunc(r, func(b block) bool { return b.tool != "" })
}

// Input is a tool's arguments.
type Input map[string]any

// Say is a reply that ends the turn.
func Say(text string) Reply { return Reply{{text: text}} }

// Call is a reply that uses one of a host's own tools.
func Call(tool string, input Input) Reply { return Reply{{tool: tool, input: input}} }

// Bash is a reply that runs a command.
func Bash(command string) Reply { return Call("Bash", Input{"command": command}) }

// Read is a reply that reads a file.
func Read(path string) Reply { return Call("Read", Input{"file_path": path}) }

// Write is a reply that writes a file. Claude Code wants an existing one read first.
func Write(path, content string) Reply {
	return Call("Write", Input{"file_path": path, "content": content})
}

// Edit is a reply that replaces text in a file that was read. For Codex it must be whole lines.
func Edit(path, from, to string) Reply {
	return Call("Edit", Input{"file_path": path, "old_string": from, "new_string": to})
}
