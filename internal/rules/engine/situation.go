package engine

import (
	"cmp"
	"slices"
	"strconv"

	"hookmux/internal/command"
	"hookmux/internal/command/readers"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/runner"
	"hookmux/internal/sys/paths"
)

// Situation is one event in a world. What rules ask about it, such as the analysis
// of its command, is worked out when the first one asks, and only once.
type Situation struct {
	Event *event.Event
	world *World

	command, prompt, reply pattern.Text
	output                 *pattern.Text

	script    *command.Line
	scriptErr error
	past      []*Situation // see sharedPastCall
	pending   bool         // it is the call of a Pending entry
	said      runner.Said  // of an entry

	followed       *Situation   // see second_hand.go
	standIns       []*Situation // see mcp.go
	triedFollowing bool
	secondHand     bool // it is the followed of another
	query          bool // it stands in for an MCP tool's query

	*pathResolver
	weighing evaluation // of the rule in hand; kept here, so that a rule that misses allocates nothing
}

// Begin starts the judging of an event.
func Begin(e *event.Event, w *World) *Situation {
	return (&Situation{world: w, pathResolver: &pathResolver{world: w}}).with(e)
}

// with returns the situation of another event in the same world.
func (s *Situation) with(e *event.Event) *Situation {
	return &Situation{
		Event:        e,
		world:        s.world,
		pathResolver: s.pathResolver,
		command:      pattern.Text{Value: e.Command},
		prompt:       pattern.Text{Value: e.Prompt},
		reply:        pattern.Text{Value: e.Reply},
	}
}

// Refresh forgets what has been worked out, since the disk may have changed.
func (s *Situation) Refresh() { *s = *Begin(s.Event, s.world) }

// Cwd is the directory in which the event happens.
func (s *Situation) Cwd() string { return paths.From(s.world.Root, s.Event.Cwd) }

// Root is the project's root, in the worktree that the event concerns.
func (s *Situation) Root() string {
	if s.Event.Path != "" {
		if root := s.rootOf(s.Event.Path); root != "" {
			return root
		}
	}
	return cmp.Or(s.rootOf(s.Cwd()), s.world.Root)
}

// Shell returns the analysis of a Bash call's command. For any other event it is empty.
func (s *Situation) Shell() (*command.Line, error) {
	if s.script == nil && s.Event.Class == event.Shell {
		s.script, s.scriptErr = s.analyze(s.shellPlace())
	}
	if s.script == nil {
		s.script = &command.Line{}
	}
	return s.script, s.scriptErr
}

func (s *Situation) shellPlace() command.Place {
	at := command.Place{
		Dir: s.Cwd(), Home: s.world.Home, Project: s.world.Root,
		IsPath: s.checksOutPath,
	}
	if name := s.world.Hosts.ProjectVariable(s.Event); name != "" {
		at.Vars = []command.Var{{Name: name, Value: s.world.Root}}
	}
	return at
}

func (s *Situation) analyze(at command.Place) (*command.Line, error) {
	return readers.Analyze(s.Event.Command, LanguageOf(s.Event.ToolType), at)
}

// Written lists the files that a tool call writes, as far as can be known. One
// that the shell would expand is a glob.
func (s *Situation) Written() []string {
	if s.Event.Tool == DrainTool {
		return nil
	}
	paths := slices.Clone(s.Event.ShellEdits)
	for _, file := range s.Event.Files {
		if file.Changed() && !s.Event.Failed() {
			paths = append(paths, file.Path)
		}
	}
	script, _ := s.Shell()
	for _, cmd := range script.Commands {
		if cmd.Program == "mkdir" { // an empty folder changes no file
			continue
		}
		for _, file := range cmd.Files {
			if file.Write && !file.Unknown && !isDevice(file.Path) {
				paths = append(paths, file.Path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Turn names the turn: by the host's id for its prompt, or, for clients that
// send none, by the time of the last prompt.
func (s *Situation) Turn() string {
	if s.Event.PromptID != "" {
		return s.Event.PromptID
	}
	if s.Event.Name == event.UserPromptSubmit {
		return strconv.FormatInt(s.world.Now.UnixMicro(), 10)
	}
	for entry := range s.world.Memory.History("") {
		if entry.Tool == "" {
			return strconv.FormatInt(entry.Time.UnixMicro(), 10)
		}
	}
	return ""
}
