package engine

import (
	"cmp"
	"slices"
	"strconv"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/runner"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// Call is one event in a world. What rules ask about it is worked out when the
// first one asks, and only once.
type Call struct {
	Event *event.Event
	world *World

	command, prompt, reply pattern.Text
	output                 *pattern.Text

	script    *command.Script
	scriptErr error
	past      []*Call     // see recall
	pending   bool        // it is the call of a Pending entry
	said      runner.Said // of an entry

	*pathResolver
	weighing inquiry // of the rule in hand; kept here, so that a rule that misses allocates nothing
}

// Begin starts the judging of an event.
func Begin(e *event.Event, w *World) *Call {
	return (&Call{world: w, pathResolver: &pathResolver{world: w}}).with(e)
}

// with returns a call for another event in the same world.
func (c *Call) with(e *event.Event) *Call {
	return &Call{
		Event: e, world: c.world, pathResolver: c.pathResolver,
		command: pattern.Text{Value: e.Command}, prompt: pattern.Text{Value: e.Prompt},
		reply: pattern.Text{Value: e.Reply},
	}
}

// Cwd is the directory in which the event happens.
func (c *Call) Cwd() string { return absolute(c.world.Root, c.Event.Cwd) }

// Root is the project's root, in the worktree that the event concerns.
func (c *Call) Root() string {
	if c.Event.Path != "" {
		if root := c.rootOf(c.Event.Path); root != "" {
			return root
		}
	}
	return cmp.Or(c.rootOf(c.Cwd()), c.world.Root)
}

// Shell returns the analysis of a Bash call's command. For any other event it is empty.
func (c *Call) Shell() (*command.Script, error) {
	if c.script == nil && c.Event.Class == event.Shell {
		at := command.Place{Dir: c.Cwd(), Home: c.world.Home, Project: c.world.Root, IsPath: c.checksOutPath}
		if name := host.Of(c.Event).Settings().ProjectVariable; name != "" {
			at.Vars = []command.Var{{Name: name, Value: c.world.Root}}
		}
		c.script, c.scriptErr = command.Analyze(c.Event.Command, at)
	}
	if c.script == nil {
		c.script = &command.Script{}
	}
	return c.script, c.scriptErr
}

// Written lists the files that a tool call writes, as far as can be known. One
// that the shell would expand is a glob.
func (c *Call) Written() []string {
	if c.Event.Tool == DrainTool {
		return nil
	}
	paths := slices.Clone(c.Event.ShellEdits)
	for _, file := range c.Event.Files {
		if file.Changed() && !c.Event.Failed() {
			paths = append(paths, file.Path)
		}
	}
	script, _ := c.Shell()
	for _, command := range script.Commands {
		if command.Program == "mkdir" { // an empty folder changes no file
			continue
		}
		for _, file := range command.Files {
			if file.Write && !file.Unknown && !isDevice(file.Path) {
				paths = append(paths, file.Path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Remember adds a prompt or a finished tool call to the session's history. It
// comes after Judge, so that a rule's history never holds its own event.
func (c *Call) Remember() error {
	e := c.Event
	entry := Entry{Time: c.world.Now}
	switch {
	case e.Is(event.HasOutput):
		entry.Tool, entry.Command, entry.Path, entry.Cwd = e.Tool, e.Command, e.Path, e.Cwd
		entry.Failed, entry.Pending, entry.Edited = e.Failed(), e.Launched, len(e.ShellEdits) > 0
		for _, file := range e.Files {
			if file.Changed() && file.Path != e.Path {
				entry.Others = append(entry.Others, file.Path)
			}
		}
		if runner.Suspected(e.Command) {
			entry.Said = runner.Read(e.Output())
		}
	case e.Name == event.UserPromptSubmit:
		// The request is at one end; between the two is mostly what was pasted.
		const masked, kept = 8000, 1000
		entry.Prompt = text.Ends(trace.Mask(text.Ends(e.Prompt, masked), ""), kept)
	default:
		return nil
	}
	return c.world.Memory.Record(e.Agent, entry)
}

// Turn names the turn: by the host's id for its prompt, or, for clients that
// send none, by the time of the last prompt.
func (c *Call) Turn() string {
	if c.Event.PromptID != "" {
		return c.Event.PromptID
	}
	if c.Event.Name == event.UserPromptSubmit {
		return strconv.FormatInt(c.world.Now.UnixMicro(), 10)
	}
	for entry := range c.world.Memory.History("") {
		if entry.Tool == "" {
			return strconv.FormatInt(entry.Time.UnixMicro(), 10)
		}
	}
	return ""
}
