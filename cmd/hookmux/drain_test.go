package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/sys/disk"
)

// drainProject is a project whose hooks are real processes.
type drainProject struct {
	*testing.T
	root, home string
}

// The runner notes its files, and any overlap with another run. While the file
// "hold" exists it waits, and so does a background process that ignores SIGTERM.
// Both keep the FIFO "alive" open.
const drainRunner = `
mkdir running || touch overlap
printf '%s\n' "$@" >>tested
if test -e hold; then
	exec 3>alive
	(trap '' TERM; touch started; while test -e hold; do sleep 0.02; done) &
	wait
fi
sleep 0.02
rmdir running
`

func newDrainProject(t *testing.T, wait, timeout string) *drainProject {
	t.Parallel()
	p := &drainProject{T: t, root: t.TempDir(), home: t.TempDir()}
	p.write(".claude/hookmux.yaml", fmt.Sprintf("drain_wait: %s\ndrain: [{id: tests, timeout: %s, run: 'sh runner.sh {files}'}]", wait, timeout))
	p.write("runner.sh", drainRunner)
	return p
}

func (p *drainProject) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *drainProject) path(name string) string { return filepath.Join(p.root, name) }

func (p *drainProject) write(name, text string) {
	p.must(disk.Replace(p.path(name), []byte(text), disk.PrivateFile))
}

// start runs a hook. finish waits for it and returns its answer.
func (p *drainProject) start(s event.Sketch) (process *os.Process, finish func() string) {
	var out bytes.Buffer
	cmd := exec.Command("hookmux", "hook")
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.home, "CLAUDE_PROJECT_DIR=" + p.root}
	cmd.Stdin = strings.NewReader(host.Default().Payload(&s, p.root))
	cmd.Stdout = &out
	p.must(cmd.Start())
	return cmd.Process, func() string {
		_ = cmd.Wait() // some are killed
		return out.String()
	}
}

func (p *drainProject) edit(session, name string) (finish func() string) {
	p.write(name, "")
	_, finish = p.start(event.Sketch{Event: event.PostToolUse, Session: session, Tool: "Edit", Path: name})
	return finish
}

func (p *drainProject) stop(session string) (finish func() string) {
	_, finish = p.start(event.Sketch{Event: event.Stop, Session: session})
	return finish
}

// hold starts a stop that hangs on the file "a". gone waits until all of its command's processes have ended.
func (p *drainProject) hold() (hook *os.Process, finish func() string, gone func()) {
	p.write("hold", "")
	p.must(exec.Command("mkfifo", p.path("alive")).Run())
	closed := make(chan struct{})
	go func() {
		_, _ = os.ReadFile(p.path("alive"))
		close(closed)
	}()
	p.edit("s1", "a")()
	hook, finish = p.start(event.Sketch{Event: event.Stop, Session: "s1"})
	for deadline := time.Now().Add(time.Minute); !disk.Exists(p.path("started")); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("the drain never started: %s", finish())
		}
	}
	return hook, finish, func() {
		select {
		case <-closed:
		case <-time.After(time.Minute):
			p.Fatal("a process of the drain's command is still alive")
		}
	}
}

func (p *drainProject) release() { p.must(os.Remove(p.path("hold"))) }

func (p *drainProject) says(answer, want string) {
	p.Helper()
	if !strings.Contains(answer, want) || strings.Contains(answer, `"decision"`) || (want == "" && answer != "") {
		p.Errorf("the answer is %q; want %q and no block", answer, want)
	}
}

func (p *drainProject) tested(want ...string) {
	p.Helper()
	data, _ := os.ReadFile(p.path("tested"))
	got := strings.Fields(string(data))
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		p.Errorf("tested %v, want %v", got, want)
	}
}

func TestFiftyHooksQueueingAmongStopsLoseNothing(t *testing.T) {
	p := newDrainProject(t, "2m", "1m")
	var names []string
	var hooks []func() string
	for i := range 50 {
		names = append(names, fmt.Sprint("file", i))
		if hooks = append(hooks, p.edit("s1", names[i])); i%10 == 5 {
			hooks = append(hooks, p.stop("s1"))
		}
	}
	for _, finish := range hooks {
		p.says(finish(), "")
	}
	p.says(p.stop("s1")(), "")
	p.tested(names...)
}

func TestStopsNeverOverlap(t *testing.T) {
	p := newDrainProject(t, "2m", "1m")
	sessions := []string{"s1", "s2", "s3", "s4", "s5", "s6"}
	for _, session := range sessions {
		p.edit(session, session)()
	}
	var stops []func() string
	for _, session := range slices.Concat(sessions, sessions) {
		stops = append(stops, p.stop(session))
	}
	for _, finish := range stops {
		p.says(finish(), "")
	}
	if p.tested(sessions...); disk.Exists(p.path("overlap")) {
		t.Error("two drains ran at once")
	}
}

func TestAKilledDrainLosesNothingAndLeavesNoLockOrProcess(t *testing.T) {
	p := newDrainProject(t, "1ms", "1m")
	hook, finish, gone := p.hold()
	p.must(hook.Kill())
	finish()
	gone()
	p.release()
	p.says(p.stop("s1")(), "")
	p.tested("a", "a")
}

func TestSIGTERMEndsADrainsWholeGroupAndKeepsItsEdits(t *testing.T) {
	p := newDrainProject(t, "1ms", "1m")
	hook, finish, gone := p.hold()
	p.must(hook.Signal(syscall.SIGTERM))
	p.says(finish(), "interrupted")
	gone()
	p.release()
	p.says(p.stop("s1")(), "")
	p.tested("a", "a")
}

func TestATimeoutEndsADrainsWholeGroup(t *testing.T) {
	p := newDrainProject(t, "1ms", "2s")
	_, finish, gone := p.hold()
	p.says(finish(), "timed out")
	gone()
}

func TestAWaiterGivesUpOnAHeldLockAndKeepsItsEdits(t *testing.T) {
	p := newDrainProject(t, "100ms", "1m")
	_, finish, _ := p.hold()
	p.edit("s2", "b")()
	p.says(p.stop("s2")(), "another drain is busy")
	p.tested("a")
	p.release()
	p.says(finish(), "")
	p.says(p.stop("s2")(), "")
	p.tested("a", "b")
}
