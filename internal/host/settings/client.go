package settings

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/sys/child"
)

// The clients at which the reading of settings changed.
var (
	// OldestClient is the first whose events are known.
	OldestClient = Version{2, 0, 77}
	// Before tolerant, an unknown event or a malformed hook voids the whole file, its permissions included.
	tolerant = Version{2, 1, 101}
	// Before passesArgs, a command with "args" is run without them.
	passesArgs = Version{2, 1, 139}
	// Before failsClosed, "onFailure" is ignored.
	failsClosed = Version{2, 1, 295}
)

// intolerant lists the events that old clients gained. One between two rows is taken to know only the earlier.
var intolerant = [...]struct {
	version Version
	events  string
}{
	{Version{2, 0, 77}, "PreToolUse PostToolUse PostToolUseFailure PermissionRequest Notification UserPromptSubmit " +
		"SessionStart SessionEnd Stop SubagentStart SubagentStop PreCompact"},
	{Version{2, 1, 50}, "Setup TeammateIdle TaskCompleted ConfigChange WorktreeCreate WorktreeRemove"},
	{Version{2, 1, 100}, "StopFailure PostCompact PermissionDenied TaskCreated Elicitation ElicitationResult " +
		"InstructionsLoaded CwdChanged FileChanged"},
}

// firstToLoad returns the oldest client that loads a file with hooks on an event.
func firstToLoad(name string) Version {
	for _, row := range intolerant {
		if slices.Contains(strings.Fields(row.events), name) {
			return row.version
		}
	}
	return tolerant
}

// Client is the host's program on PATH. If there is none, it is taken to be recent.
type Client struct {
	Version Version // zero unless it has told
	Err     error   // why it has not; it is then taken to be as old as can be
}

// FindClient asks the client for its version, which starts no session. It does so
// outside the project and without the user's settings, so that none of their commands can run.
func FindClient(ctx context.Context) Client {
	path, err := exec.LookPath("claude")
	if err != nil {
		return Client{}
	}
	dir, err := os.MkdirTemp("", "hookmux-client-")
	if err != nil {
		return Client{Err: err}
	}
	defer func() { _ = os.RemoveAll(dir) }()
	stdout := child.Capture{Keep: 4096}
	result := child.Run(ctx, child.Spec{
		Argv: []string{path, "--version"}, Dir: dir, Stdout: &stdout, Timeout: 10 * time.Second,
		Env: append(os.Environ(), "CLAUDE_CONFIG_DIR="+dir, "DISABLE_AUTOUPDATER=1"),
	})
	if !result.OK() {
		return Client{Err: errors.New("claude --version " + result.Ending())}
	}
	// A version manager's shim may print its own version first.
	for line := range strings.Lines(stdout.String()) {
		if version, found := ParseVersion(line); found && strings.Contains(line, "Claude Code") {
			return Client{Version: version}
		}
	}
	if version, found := ParseVersion(stdout.String()); found {
		return Client{Version: version}
	}
	return Client{Err: errors.New("claude --version printed no version")}
}

// Before reports whether the client is known to be older than v.
func (c Client) Before(v Version) bool { return c.Version != Version{} && c.Version.Before(v) }

// Loads reports whether the client is sure to load a file with hooks on an event.
func (c Client) Loads(name string) bool {
	if c.Err != nil {
		return firstToLoad(name) == OldestClient
	}
	return !c.Before(firstToLoad(name))
}

// DropsArgs reports whether the client runs a handler without its arguments.
func (c Client) DropsArgs(h Handler) bool { return len(h.Args) > 0 && c.Before(passesArgs) }

// RunningIsOld reports whether the client that started this process may be one
// that loads only the events that it knows. Later ones name themselves.
func RunningIsOld() bool {
	return os.Getenv("CLAUDE_CODE_ENTRYPOINT") != "" && os.Getenv("AI_AGENT") == ""
}

// Demand is a part of a settings file that older clients do not honour.
type Demand struct {
	Version  Version // the oldest client that does
	Position string
	Event    string // set if the event's name is all that they mind
	What     string
	Loss     string // what an older one does
	Fatal    bool   // it ignores the whole file
}

// Demands lists what the file needs, beyond OldestClient, to be loaded and to run hookmux.
func (f *File) Demands() (demands []Demand) {
	fatal := func(d Demand) {
		d.Loss, d.Fatal = "ignores the whole file, its permissions too", true
		if OldestClient.Before(d.Version) {
			demands = append(demands, d)
		}
	}
	for _, e := range f.Events() {
		what := fmt.Sprintf("the event %q", e.Name)
		fatal(Demand{Version: firstToLoad(e.Name), Position: e.Position, Event: e.Name, What: what})
	}
	for _, flaw := range f.Flaws() {
		fatal(Demand{Version: tolerant, Position: flaw.Position, What: "a malformed hook"})
	}
	for _, h := range f.Handlers() {
		if h.Type == "mcp_tool" {
			fatal(Demand{Version: tolerant, Position: h.Position, What: `the type "mcp_tool"`})
		}
		if len(h.Args) > 0 && h.Dispatches() {
			const loss = "starts hookmux without them"
			demands = append(demands, Demand{Version: passesArgs, Position: h.Position, What: `"args"`, Loss: loss})
		}
		if h.Event == event.PreToolUse && h.FailClosed && h.Dispatches() && !h.BlocksByStatus() {
			const what, loss = `"onFailure"`, "lets tool calls pass when hookmux is missing"
			demands = append(demands, Demand{Version: failsClosed, Position: h.Position, What: what, Loss: loss})
		}
	}
	return demands
}

// Oldest returns the oldest client that meets all the demands.
func Oldest(demands []Demand) Version {
	oldest := OldestClient
	for _, d := range demands {
		if oldest.Before(d.Version) {
			oldest = d.Version
		}
	}
	return oldest
}
