package event

import "time"

// Names of the events that other packages treat in a way of their own. Rules
// use Claude Code's names under every host.
const (
	SessionStart         = "SessionStart"
	SessionEnd           = "SessionEnd"
	UserPromptSubmit     = "UserPromptSubmit"
	PreToolUse           = "PreToolUse"
	PreSkillShellCommand = "PreSkillShellCommand"
	PermissionRequest    = "PermissionRequest"
	PostToolUse          = "PostToolUse"
	PostToolUseFailure   = "PostToolUseFailure"
	Stop                 = "Stop"
	StopFailure          = "StopFailure"
	SubagentStop         = "SubagentStop"
	FileChanged          = "FileChanged"
)

// Trait is a set of facts about an event.
type Trait uint32

// The answers that an event honours, what it carries, and how it is registered.
const (
	CanDeny    Trait = 1 << iota
	CanAsk           // the user can be asked
	CanAllow         // the permission prompt can be skipped
	CanRewrite       // the tool's input can be replaced
	CanContext       // context reaches the model at no extra request
	CanMessage       // a message reaches the user

	HasTool   // a tool call
	HasOutput // a tool's result or error
	HasFile   // a file, but no tool call
	HasPrompt
	HasReply
	BeforeCall // a tool call that has yet to run, so gates fail closed
	EndsTurn   // a refusal restarts the model, and so would context: it is queued

	Scripted // every answer that a script could give is modelled
	Costly   // registered only when a rule uses it
	Hijacks  // any hook replaces the host's own work; never registered
)

// Subject is what a matcher tests on an event. It is "" if matchers are ignored.
type Subject string

// The subjects that other packages treat in a way of their own.
const (
	ToolName    Subject = "tool"
	AgentType   Subject = "agent type"
	CommandName Subject = "command name"
	FileName    Subject = "file name"
)

// Kind is one row of the table of events.
type Kind struct {
	Name    string
	Subject Subject
	Traits  Trait
}

const (
	speaks = CanContext | CanMessage | Scripted
	guards = HasTool | BeforeCall | CanDeny | CanMessage | Scripted
	stops  = CanDeny | CanMessage | HasReply | EndsTurn | Scripted
)

// Kinds lists every event that a rule can name. A rule's revision depends on the
// rows' places, so a new one goes at the end.
var Kinds = [...]Kind{
	{PreToolUse, ToolName, guards | CanContext | CanAsk | CanAllow | CanRewrite},
	{PostToolUse, ToolName, speaks | HasTool | HasOutput | CanDeny},
	{PostToolUseFailure, ToolName, speaks | HasTool | HasOutput | CanDeny},
	{PermissionRequest, ToolName, guards | CanAllow},
	{"PermissionDenied", ToolName, HasTool | CanMessage},
	{"PostToolBatch", "", CanContext | CanMessage | Costly},
	{UserPromptSubmit, "", speaks | HasPrompt | CanDeny},
	{"UserPromptExpansion", CommandName, speaks | HasPrompt | CanDeny},
	{Stop, "", stops},
	{StopFailure, "error", HasReply | Scripted},
	{"SubagentStart", AgentType, speaks},
	{SubagentStop, AgentType, stops},
	{SessionStart, "source", speaks},
	{SessionEnd, "reason", Scripted},
	{"Setup", "trigger", CanMessage},
	{"PreCompact", "trigger", CanDeny | CanMessage},
	{"PostCompact", "trigger", CanMessage},
	{"PreModelSwitch", "", CanMessage},
	{"PostModelSwitch", "", CanContext | CanMessage},
	{"Notification", "type", Scripted},
	{"TaskCreated", "", CanMessage},
	{"TaskCompleted", "", CanMessage},
	{"TeammateIdle", "", CanMessage},
	{"Elicitation", "server", 0},
	{"ElicitationResult", "server", 0},
	{"ConfigChange", "source", HasFile | CanDeny | CanMessage},
	{"InstructionsLoaded", "cause", HasFile | Scripted},
	{"CwdChanged", "", 0},
	{FileChanged, FileName, HasFile | Costly},
	{"DirectoryAdded", "source", 0},
	{"WorktreeCreate", "", Hijacks},
	{"WorktreeRemove", "", 0},
	{"MessageDisplay", "", Costly},
	{PreSkillShellCommand, ToolName, guards},
	{"Interrupt", "source", Scripted},
}

// Lookup returns the row for an event. An unknown event gets a row with no
// traits, which honours no answer.
func Lookup(name string) (kind *Kind, known bool) {
	for i := range Kinds {
		if Kinds[i].Name == name {
			return &Kinds[i], true
		}
	}
	return &Kind{Name: name}, false
}

// Is reports whether the event has one of the traits.
func (k *Kind) Is(t Trait) bool { return k.Traits&t != 0 }

// CountsAs returns the other event whose rules this one must pass too, or nil.
// A skill's inline command is a command about to run, like any other.
func (k *Kind) CountsAs() *Kind {
	if k.Name != PreSkillShellCommand {
		return nil
	}
	kind, _ := Lookup(PreToolUse)
	return kind
}

// Subjects lists the values that a matcher can meet, where those are few and known.
func (k *Kind) Subjects() []string {
	switch k.Name {
	case SessionStart:
		return []string{"startup", "resume", "clear", "compact", "fork"}
	case "PreCompact", "PostCompact":
		return []string{"manual", "auto"}
	}
	return nil
}

// Ceiling is the timeout that hookmux registers for the event. A hook that
// passes it loses its answer, so a rule set's own deadlines must fit below.
func (k *Kind) Ceiling() time.Duration {
	switch {
	case k.Is(EndsTurn):
		return time.Hour
	case k.Name == SessionEnd:
		return time.Minute // the most that a host grants
	}
	return 15 * time.Minute
}
