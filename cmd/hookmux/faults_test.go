package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

// guardedRules use every kind of state on the way to a refusal.
const guardedRules = `
gates:
  - {id: forbidden, when: {shell: {program: forbidden}}, unless: {history: {command: permit}}, deny: Forbidden.}
  - {id: unfinished, on: Stop, when: {reply: unfinished}, deny: Go on.}
nudges:
  - {id: counted, when: {command: count}, count: {per: session, every: 2}, context: Counted.}
  - {id: slow, when: {command: slow}, run: touch started; sleep 60}
  - {id: note, on: Stop, context: A note.}
drain:
  - {id: tests, run: "true"}
`

// site is a project with guardedRules, in which the real program is run.
type site struct {
	*testing.T
	dir, state string
	env        []string
	prefix     []string // a wrapper for the program
}

func newSite(t *testing.T) *site {
	t.Parallel()
	s := &site{T: t, dir: t.TempDir(), state: t.TempDir()}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "HOOKMUX_STATE_DIR=" + s.state}
	s.check(os.Mkdir(s.dir+"/.claude", 0o700))
	s.check(os.WriteFile(s.dir+"/.claude/hookmux.yaml", []byte(guardedRules), 0o600))
	return s
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) scopeState() string { return scope.Scope{Base: s.state}.At(s.dir).State }

func (s *site) command(sketch event.Sketch) (*exec.Cmd, *bytes.Buffer) {
	if sketch.Session == "" {
		sketch.Session = "s1"
	}
	h, _ := host.Named(sketch.Host)
	argv := append(slices.Clip(s.prefix), "hookmux", "hook", "--host", h.Name(), sketch.Event)
	cmd := exec.Command(argv[0], argv[1:]...)
	out := &bytes.Buffer{}
	cmd.Dir, cmd.Env = s.dir, s.env
	cmd.Stdin = strings.NewReader(h.Payload(&sketch, s.dir))
	cmd.Stdout = out
	return cmd, out
}

// hook requires exit status 0 and at most one JSON object.
func (s *site) hook(sketch event.Sketch) gjson.Result {
	s.Helper()
	cmd, out := s.command(sketch)
	if err := cmd.Run(); err != nil || (out.Len() > 0 && !gjson.Valid(out.String())) {
		s.Errorf("%s: %v, with the answer %q", sketch.Event, err, out)
	}
	return gjson.Parse(out.String())
}

func call(command string) event.Sketch {
	return event.Sketch{Event: event.PreToolUse, Tool: event.Bash, Command: command}
}

func decision(answer gjson.Result) string {
	return answer.Get("hookSpecificOutput.permissionDecision").Str
}

// turn plays every kind of event, and requires that both refusals are given.
func (s *site) turn(id string) {
	s.Helper()
	s.hook(event.Sketch{Event: event.SessionStart})
	s.hook(event.Sketch{Event: event.UserPromptSubmit, PromptID: id})
	if answer := s.hook(call("forbidden; count")); decision(answer) != "deny" {
		s.Errorf("the call was not denied: %s", answer.Raw)
	}
	s.hook(event.Sketch{Event: event.PostToolUse, Tool: "Edit", Path: ".claude/hookmux.yaml"})
	stop := event.Sketch{Event: event.Stop, PromptID: id, Reply: "unfinished"}
	if answer := s.hook(stop); answer.Get("decision").Str != "block" {
		s.Errorf("the stop was not blocked: %s", answer.Raw)
	}
	stop.Continued = true
	if answer := s.hook(stop); answer.Get("decision").Exists() || !strings.Contains(answer.Get("systemMessage").Str, "Go on.") {
		s.Errorf("the second stop was not let go with a word: %s", answer.Raw)
	}
	s.hook(event.Sketch{Event: event.PostToolUse, Tool: "Edit", Path: "left for the next turn"})
}

// traced returns the trace's lines.
func (s *site) traced() []string {
	s.Helper()
	cmd := exec.Command("hookmux", "trace", "--json")
	cmd.Dir, cmd.Env = s.dir, s.env
	out, err := cmd.Output()
	s.check(err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func (s *site) eachStateFile(do func(path string)) {
	s.check(filepath.WalkDir(s.state, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			do(path)
		}
		return err
	}))
}

func TestRefusalsSurviveWithoutState(t *testing.T) {
	for name, spoil := range map[string]func(*site){
		"no HOME":           func(s *site) { s.env = s.env[:1] },
		"missing directory": func(s *site) { s.check(os.RemoveAll(s.state)) },
		"file in its place": func(s *site) { s.check(errors.Join(os.RemoveAll(s.state), os.WriteFile(s.state, nil, 0o600))) },
		// No file can grow, as on a full disk.
		"full disk": func(s *site) { s.prefix = []string{"sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$@"`, "sh"} },
		"read-only": func(s *site) {
			if os.Geteuid() == 0 {
				s.env[2] = "HOOKMUX_STATE_DIR=/sys/hookmux" // root may not write there either
				return
			}
			s.check(exec.Command("chmod", "-R", "a-w", s.state).Run())
			s.Cleanup(func() { s.check(exec.Command("chmod", "-R", "u+w", s.state).Run()) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.turn("before")
			spoil(s)
			s.turn("after")
		})
	}
}

func TestRefusalsSurviveCorruptState(t *testing.T) {
	for name, corrupt := range map[string]func([]byte) []byte{
		"emptied": func([]byte) []byte { return nil },
		"cut":     func(data []byte) []byte { return data[:len(data)/2] },
		"garbage": func(data []byte) []byte { return bytes.Repeat([]byte("[\xff\x00{"), len(data)+1) },
		"altered": func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("forbidden"), []byte("permitted")) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.turn("before")
			s.eachStateFile(func(path string) {
				data, err := os.ReadFile(path)
				s.check(errors.Join(err, os.WriteFile(path, corrupt(data), 0o600)))
			})
			s.turn("after")
			if lines := strings.Join(s.traced(), "\n"); strings.Count(lines, `"prompt_id":"after"`) != 3 {
				t.Errorf("trace lines were lost:\n%s", lines)
			}
		})
	}
}

func TestCacheOfAnotherBuildIsNotUsed(t *testing.T) {
	s := newSite(t)
	s.hook(call("ls"))
	path := s.scopeState() + "/rules.cache"
	data, err := os.ReadFile(path)
	s.check(err)
	parts := strings.SplitN(string(data), "\n", 3)
	foreign := parts[1] + "0\n" + strings.ReplaceAll(parts[2], "forbidden", "permitted")
	s.check(os.WriteFile(path, []byte(scope.Hash(foreign)+"\n"+foreign), 0o600))
	s.turn("after")
}

func TestRefusalsSurviveALockThatIsNeverReleased(t *testing.T) {
	s := newSite(t)
	s.turn("before")
	lock := flock.New(session.Open(s.scopeState(), "s1").Path("lock"))
	s.check(lock.Lock())
	defer lock.Close()
	s.turn("after")
}

func TestRefusalsSurviveSavesOfTheRuleFile(t *testing.T) {
	s := newSite(t)
	s.hook(call("ls"))
	path := s.dir + "/.claude/hookmux.yaml"
	done := make(chan struct{})
	var editor sync.WaitGroup
	var slowest time.Duration
	editor.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
			}
			began := time.Now()
			if i%2 == 0 { // some editors move the old file away first
				_ = os.Rename(path, path+"~")
			}
			_ = os.WriteFile(path, fmt.Appendf(nil, "# save %d\n%s", i, guardedRules), 0o600)
			slowest = max(slowest, time.Since(began))
		}
	})
	var passed []string
	for range 60 {
		if answer := s.hook(call("forbidden")); decision(answer) != "deny" {
			passed = append(passed, answer.Raw)
		}
	}
	close(done)
	editor.Wait()
	for _, answer := range passed {
		// On a busy machine a save can stall for so long that it counts as a deletion.
		if slowest < 250*time.Millisecond || !strings.Contains(answer, "systemMessage") {
			t.Errorf("the call was not denied: %s", answer)
		}
	}
}

func TestSIGTERMKeepsTheRefusal(t *testing.T) {
	s := newSite(t)
	cmd, out := s.command(call("slow; forbidden"))
	s.check(cmd.Start())
	for began := time.Now(); time.Since(began) < 30*time.Second; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(s.dir + "/started"); err == nil {
			break
		}
	}
	s.check(errors.Join(cmd.Process.Signal(syscall.SIGTERM), cmd.Wait()))
	if line := s.traced()[0]; decision(gjson.Parse(out.String())) != "deny" || gjson.Get(line, "exit").Str != string(trace.Signal) {
		t.Errorf("answer %s, trace %s", out, line)
	}
}

func TestAWholePayloadIsAnsweredThoughItsPipeStaysOpen(t *testing.T) {
	s := newSite(t)
	sketch := call("forbidden")
	cmd, out := s.command(sketch)
	cmd.Stdin = nil
	stdin, err := cmd.StdinPipe()
	s.check(errors.Join(err, cmd.Start()))
	_, err = stdin.Write([]byte(host.Default().Payload(&sketch, s.dir)))
	s.check(errors.Join(err, cmd.Wait()))
	if decision(gjson.Parse(out.String())) != "deny" {
		t.Errorf("answer %s", out)
	}
}

func TestSIGTERMEndsAnInputThatIsNeverClosed(t *testing.T) {
	s := newSite(t)
	sketch := call("forbidden")
	// A signal can come before the hook has seen the stall, so the wait grows until one is caught.
	for wait := 100 * time.Millisecond; wait < time.Minute; wait *= 2 {
		cmd, out := s.command(sketch)
		cmd.Stdin = nil
		stdin, err := cmd.StdinPipe()
		s.check(errors.Join(err, cmd.Start()))
		payload := host.Default().Payload(&sketch, s.dir)
		_, err = stdin.Write([]byte(payload[:strings.LastIndex(payload, "}")])) // a whole one ends the wait
		time.Sleep(wait)
		s.check(errors.Join(err, cmd.Process.Signal(syscall.SIGTERM)))
		if cmd.Wait() == nil {
			if line := s.traced()[0]; decision(gjson.Parse(out.String())) != "ask" || gjson.Get(line, "exit").Str != string(trace.Signal) {
				t.Errorf("answer %s, trace %s", out, line)
			}
			return
		}
	}
	t.Error("the signal always killed the hook")
}

func TestSignalsAtRandomMomentsLeaveSoundState(t *testing.T) {
	s := newSite(t)
	began := time.Now()
	s.hook(call("ls"))
	random := rand.New(rand.NewPCG(1, 2))
	span := time.Since(began)
	for i := range 80 {
		sketch := []event.Sketch{call("forbidden; count"), {Event: event.Stop, Reply: "unfinished"}, {Event: event.UserPromptSubmit}}[i%3]
		s.check(os.WriteFile(s.dir+"/.claude/hookmux.yaml", fmt.Appendf(nil, "# %d\n%s", i/4, guardedRules), 0o600))
		cmd, out := s.command(sketch)
		s.check(cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(span))))
		_ = cmd.Process.Signal([]os.Signal{syscall.SIGTERM, syscall.SIGKILL}[i%2])
		_ = cmd.Wait()
		answer := out.String()
		lost := cmd.ProcessState.Success() && sketch.Tool != "" && decision(gjson.Parse(answer)) != "deny"
		if cmd.ProcessState.ExitCode() > 0 || (answer != "" && !gjson.Valid(answer)) || lost {
			t.Errorf("%s: %v, with the answer %q", sketch.Event, cmd.ProcessState, answer)
		}
	}
	s.turn("after")
	data, err := os.ReadFile(trace.Path(s.scopeState()))
	s.check(err)
	for line := range strings.Lines(string(data)) {
		if !gjson.Valid(line) {
			t.Errorf("torn line %q", line)
		}
	}
}

func TestManyHooksAtOnceAcrossARotation(t *testing.T) {
	s := newSite(t)
	s.env = append(s.env, trace.SizeVariable+"=256K")
	var hooks sync.WaitGroup
	for i := range 200 {
		hooks.Go(func() {
			sketch := call("forbidden")
			if sketch.ToolUseID = fmt.Sprint(i); decision(s.hook(sketch)) != "deny" {
				t.Errorf("call %d was not denied", i)
			}
		})
	}
	hooks.Wait()
	seen := map[string]bool{}
	lines := s.traced()
	for _, line := range lines {
		seen[gjson.Get(line, "tool_use_id").Str] = true
	}
	current, _ := os.ReadFile(trace.Path(s.scopeState()))
	if len(seen) != 200 || len(lines) != 200 || bytes.Count(current, []byte("\n")) == 200 {
		t.Errorf("%d calls in %d lines, of which %d are in the newest file", len(seen), len(lines), bytes.Count(current, []byte("\n")))
	}
}

func TestPayloadLimits(t *testing.T) {
	s := newSite(t)
	large := call("forbidden")
	large.Input = event.SetField(large.Input, "description", `"`+strings.Repeat("x", 65<<20)+`"`)
	huge := call("ls")
	huge.Input = event.SetField(huge.Input, "description", `"`+strings.Repeat("x", event.MaxPayload)+`"`)
	deep := call("ls")
	deep.Input = event.SetField(deep.Input, "x", strings.Repeat("[", 1<<20)+strings.Repeat("]", 1<<20))
	for want, sketch := range map[string]event.Sketch{
		"Forbidden.":        large,
		"is over 128 MB":    huge,
		"nests deeper than": deep,
		"longer than":       call("forbidden " + strings.Repeat("$(", 1<<20)),
	} {
		if answer := s.hook(sketch); decision(answer) == "" || !strings.Contains(answer.Raw, want) {
			t.Errorf("got %.300s, want a refusal with %q", answer.Raw, want)
		}
	}
}
