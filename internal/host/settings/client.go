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

// Releases says at which clients a host's reading of settings changed. With the
// zero value, no client is asked for its version.
type Releases struct {
	Oldest      Version // the first whose events are known
	Tolerant    Version // before it, an unknown event or a malformed hook voids the whole file
	PassesArgs  Version // before it, a command is run without its arguments
	FailsClosed Version // before it, a handler cannot ask that its failure block
	// Gains lists the events of the clients before Tolerant. One between two rows knows only
	// the earlier.
	Gains []Gain
	// DirVariable moves the user's settings elsewhere.
	DirVariable string
	// RunningIsOld reports whether the client that started this process may be older than Tolerant.
	RunningIsOld func() bool
}

// Gain is the events that a client added, separated by spaces.
type Gain struct {
	Version Version
	Events  string
}

// firstToLoad returns the oldest client that loads a file with hooks on an event.
func (r *Releases) firstToLoad(name string) Version {
	for _, gain := range r.Gains {
		if slices.Contains(strings.Fields(gain.Events), name) {
			return gain.Version
		}
	}
	return r.Tolerant
}

// Client is the host's program on PATH. If there is none, it is taken to be recent.
type Client struct {
	Version Version // zero unless it has told
	Err     error   // why it has not; it is then taken to be as old as can be

	layout *Layout
}

// Client finds the host's program on PATH.
func (l *Layout) Client(ctx context.Context) Client {
	client := Client{layout: l}
	if path, err := exec.LookPath(l.Program); err == nil && l.Releases.Oldest.Known() {
		client.Version, client.Err = l.askVersion(ctx, path)
	}
	return client
}

// askVersion starts no session. It asks outside the project and without the
// user's settings, so that none of their commands can run.
func (l *Layout) askVersion(ctx context.Context, path string) (Version, error) {
	dir, err := os.MkdirTemp("", "hookmux-client-")
	if err != nil {
		return Version{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	stdout := child.Capture{Keep: 4096}
	result := child.Run(ctx, child.Spec{
		Argv: []string{path, "--version"}, Dir: dir, Stdout: &stdout, Timeout: 10 * time.Second,
		Env: append(os.Environ(), l.Releases.DirVariable+"="+dir),
	})
	if !result.OK() {
		return Version{}, errors.New(l.Program + " --version " + result.Ending())
	}
	// A version manager's shim may print its own version first.
	for line := range strings.Lines(stdout.String()) {
		if version, found := ParseVersion(line); found && strings.Contains(line, l.Title) {
			return version, nil
		}
	}
	if version, found := ParseVersion(stdout.String()); found {
		return version, nil
	}
	return Version{}, errors.New(l.Program + " --version printed no version")
}

func (c Client) String() string { return c.layout.Title + " " + c.Version.String() }

// Before reports whether the client is known to be older than v.
func (c Client) Before(v Version) bool { return c.Version.Known() && c.Version.Before(v) }

// Loads reports whether the client is sure to load a file with hooks on an event.
func (c Client) Loads(name string) bool {
	if c.Err != nil {
		return c.layout.Releases.firstToLoad(name) == c.layout.Releases.Oldest
	}
	return !c.Before(c.layout.Releases.firstToLoad(name))
}

// DropsArgs reports whether the client runs a handler without its arguments.
func (c Client) DropsArgs(h Handler) bool {
	return len(h.Args) > 0 && c.Before(c.layout.Releases.PassesArgs)
}

// RunningIsOld reports whether the client that started this process may load only the
// events that it knows.
func (l *Layout) RunningIsOld() bool {
	return l.Releases.RunningIsOld != nil && l.Releases.RunningIsOld()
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

// Demands lists what the file needs, beyond the oldest client, to be loaded and to run hookmux.
func (f *File) Demands() (demands []Demand) {
	releases := &f.layout.Releases
	fatal := func(d Demand) {
		d.Loss = "ignores the whole file, its permissions too"
		d.Fatal = true
		if releases.Oldest.Before(d.Version) {
			demands = append(demands, d)
		}
	}
	for _, e := range f.Events() {
		what := fmt.Sprintf("the event %q", e.Name)
		fatal(Demand{
			Version: releases.firstToLoad(e.Name), Position: e.Position, Event: e.Name, What: what,
		})
	}
	for _, flaw := range f.Flaws() {
		fatal(Demand{Version: releases.Tolerant, Position: flaw.Position, What: "a malformed hook"})
	}
	for _, h := range f.Handlers() {
		t, _ := f.layout.typeNamed(h.Type)
		fatal(Demand{Version: t.Since, Position: h.Position, What: fmt.Sprintf("the type %q", h.Type)})
		if len(h.Args) > 0 && h.Dispatches() {
			demands = append(demands, Demand{
				Version: releases.PassesArgs, Position: h.Position,
				What: `"args"`, Loss: "starts hookmux without them",
			})
		}
		call, _ := h.Own()
		reliesOnHost := h.FailClosed && !h.BlocksByStatus() && !call.Fallback
		if h.Event == event.PreToolUse && h.Dispatches() && reliesOnHost {
			demands = append(demands, Demand{
				Version: releases.FailsClosed, Position: h.Position,
				What: `"onFailure"`, Loss: "lets tool calls pass when hookmux is missing",
			})
		}
	}
	return demands
}

// Oldest returns the oldest client that meets all the demands.
func (l *Layout) Oldest(demands []Demand) Version {
	oldest := l.Releases.Oldest
	for _, d := range demands {
		if oldest.Before(d.Version) {
			oldest = d.Version
		}
	}
	return oldest
}
