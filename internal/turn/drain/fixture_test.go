package drain_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/drain"
)

// fixture is a project with drain entries, and one session in it.
type fixture struct {
	*testing.T
	scope   scope.Scope
	set     *rule.Set
	session string
	agent   string
	seen    int // bytes of the file $RUNS that a test has looked at
}

// record is a command that notes its arguments, and fails while the file "broken" exists.
const record = `echo {targets} >>"$RUNS"; test ! -e broken`

// start makes a project, in a folder with an awkward name, that holds empty files.
func start(t *testing.T, yaml string, files ...string) *fixture {
	t.Helper()
	set, err := config.Compile(config.File{Name: "hookmux.yaml", Text: yaml})
	if err != nil {
		t.Fatal(err)
	}
	temp := disk.Resolve(t.TempDir())
	root := filepath.Join(temp, "mon projé")
	t.Setenv("RUNS", filepath.Join(temp, "runs"))
	t.Setenv("CLAUDE_PID", "")
	f := &fixture{T: t, set: set, session: "s1"}
	f.scope = scope.Scope{Start: root, Base: filepath.Join(temp, "state")}.At(root)
	for _, file := range append(files, ".claude/hookmux.yaml") {
		f.write(file, "")
	}
	return f
}

// entry is a rule file with the one entry "tests".
func entry(run string, keys ...string) string {
	return "drain:\n  - id: tests\n    run: |\n      " + run + "\n    " + strings.Join(keys, "\n    ") + "\n"
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) path(name string) string { return filepath.Join(f.scope.Root, name) }

func (f *fixture) write(name, text string) {
	f.Helper()
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.must(os.WriteFile(f.path(name), []byte(text), 0o700))
}

func (f *fixture) remove(name string) { f.must(os.RemoveAll(f.path(name))) }

func (f *fixture) git(args ...string) {
	f.Helper()
	author := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	cmd := exec.Command("git", append(author, args...)...)
	cmd.Dir, cmd.Env = f.scope.Root, []string{"PATH=" + os.Getenv("PATH")}
	if out, err := cmd.CombinedOutput(); err != nil {
		f.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// as returns the fixture as another session or agent sees it.
func (f *fixture) as(session, agent string) *fixture {
	other := *f
	other.session, other.agent = session, agent
	return &other
}

func (f *fixture) event(s event.Sketch) *event.Event {
	f.Helper()
	s.Session, s.Agent = f.session, f.agent
	e, err := host.Stage(&s, f.scope.Root, "")
	f.must(err)
	return e
}

func (f *fixture) queue(s event.Sketch, names []string) {
	f.Helper()
	s.Event = event.PostToolUse
	for _, name := range names {
		if s.Command == "" {
			s.Path = name
		}
		f.must(drain.Queue(f.scope, f.event(s), []string{f.path(name)}))
	}
}

func (f *fixture) edit(names ...string) { f.queue(event.Sketch{Tool: "Edit"}, names) }

func (f *fixture) editInShell(names ...string) {
	f.queue(event.Sketch{Tool: event.Bash, Command: "edit"}, names)
}

func (f *fixture) memory() *session.Session { return session.Open(f.scope.State, f.session) }

// remember adds to the history, with a pause for the clock by which files are stamped.
func (f *fixture) remember(entry engine.Entry) {
	const tick = 12 * time.Millisecond
	entry.Time, entry.Cwd = time.Now(), f.scope.Root
	f.must(f.memory().Record(f.agent, entry))
	time.Sleep(tick)
}

func (f *fixture) call(e *event.Event) *engine.Situation {
	return engine.Begin(e, &engine.World{Hosts: host.Catalog{}, Root: f.scope.Root, Machine: engine.Live{}})
}

func (f *fixture) prompt() {
	f.Helper()
	e := f.event(event.Sketch{Event: event.UserPromptSubmit})
	f.must(drain.Prepare(f.Context, f.scope, f.set, f.memory(), e))
	f.remember(engine.Entry{})
}

// claim puts a command that succeeded into the history, without running it.
func (f *fixture) claim(line string) { f.remember(engine.Entry{Tool: event.Bash, Command: line}) }

// shell runs a command whose edits the hook is not shown.
func (f *fixture) shell(line string) {
	f.Helper()
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir = f.scope.Root
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "EMAIL=test@example.com", "GIT_AUTHOR_NAME=t", "GIT_COMMITTER_NAME=t",
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		f.Fatalf("%s: %v\n%s", line, err, out)
	}
	f.claim(line)
}

func (f *fixture) stopEvent(more ...event.Member) *event.Event {
	if f.agent != "" {
		return f.event(event.Sketch{Event: event.SubagentStop, AgentType: "worker", More: more})
	}
	return f.event(event.Sketch{Event: event.Stop, More: more})
}

func (f *fixture) stopUntil(ctx context.Context, more ...event.Member) []drain.Result {
	e := f.stopEvent(more...)
	if err := drain.Scan(func() context.Context { return ctx }, f.scope, f.memory(), f.call(e)); err != nil {
		f.Error(err)
	}
	if drain.Pending(f.scope, e) {
		results, settle := drain.Run(ctx, f.scope, f.set, f.memory(), e)
		if err := settle(); err != nil {
			f.Error(err)
		}
		return results
	}
	return nil
}

// stop ends the turn, and checks the outcome of each result.
func (f *fixture) stop(want ...event.Outcome) drain.Result {
	f.Helper()
	return f.expect(f.stopUntil(f.Context()), want...)
}

// expect checks the outcomes and returns the last result.
func (f *fixture) expect(results []drain.Result, want ...event.Outcome) (last drain.Result) {
	f.Helper()
	var got []event.Outcome
	for _, last = range results {
		got = append(got, last.Trace.Outcome)
	}
	if !slices.Equal(got, want) {
		f.Fatalf("outcomes are %v, want %v\n%s%s", got, want, last.Report, last.Message)
	}
	return last
}

// ran checks the lines that commands have added to $RUNS since the last call.
func (f *fixture) ran(want ...string) {
	f.Helper()
	all, _ := os.ReadFile(os.Getenv("RUNS"))
	if got := strings.TrimSpace(string(all[f.seen:])); got != strings.Join(want, "\n") {
		f.Fatalf("ran %q, want %q", got, want)
	}
	f.seen = len(all)
}

func (f *fixture) holds(text string, parts ...string) {
	f.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}
