package script

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/child"
)

// WatchVerb is the hidden verb by which hookmux starts itself to watch a script in the background.
const WatchVerb = "watch-script"

// Slow is the time from which a script that never answers is worth putting in the background.
const Slow = 100 * time.Millisecond

// SuggestBackground words the advice for a slow script that has never answered.
func SuggestBackground(name string) string {
	return name + " is slow and has never answered. If it only observes, give it background: true under scripts; " +
		"it is then not waited for, and cannot refuse."
}

// Report says where a script's failure is to be traced.
type Report struct {
	State, Home string
	Line        trace.Line // names the call
}

// watched is what the watcher is told. The script's directory, environment and input are its own.
type watched struct {
	Report
	Timeout time.Duration
}

// detach starts a script that nobody waits for, under a watcher that enforces its
// deadline and traces its failure. Whatever it answers is dropped.
func (c Client) detach(choice *Choice, report Report) Result {
	began := time.Now()
	spec := c.Spec(&choice.Script.Invocation, choice.Event)
	entry := newEntry(choice.Script)
	entry.Outcome, entry.At = event.Silent, trace.Background
	report.Line.Rules = []trace.Rule{entry}
	if err := startWatcher(spec, watched{report, spec.Timeout}); err != nil {
		entry.Outcome, entry.Reason = event.Error, "could not start: "+err.Error()
	}
	entry.Micros = time.Since(began).Microseconds()
	return Result{Trace: entry}
}

func startWatcher(spec child.Spec, job watched) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(job)
	if err != nil {
		return err
	}
	spec.Argv = append([]string{self, WatchVerb, string(encoded)}, spec.Argv...)
	return child.Detach(spec)
}

// Watch is the watcher. Its arguments are those that follow WatchVerb.
func Watch(args []string, stdin io.Reader) error {
	var job watched
	if len(args) < 2 || json.Unmarshal([]byte(args[0]), &job) != nil || len(job.Line.Rules) != 1 {
		return os.ErrInvalid
	}
	payload, err := io.ReadAll(stdin)
	if err != nil {
		return err
	}
	const keep = 1 << 10
	stderr := &child.Capture{Keep: keep}
	spec := child.Spec{Argv: args[1:], Stdin: string(payload), Stderr: stderr, Timeout: job.Timeout}
	result := child.Run(context.Background(), spec)
	if result.OK() {
		return nil
	}
	line := &job.Line
	entry := &line.Rules[0]
	line.V = trace.Version
	line.Time = time.Now()
	line.Exit = trace.Late
	entry.Outcome, entry.Code = event.Error, result.Code
	entry.Micros = result.Took.Microseconds()
	entry.Reason = strings.TrimSuffix(result.Ending()+": "+strings.TrimSpace(stderr.String()), ": ")
	if result.TimedOut {
		entry.Outcome = event.Timeout
	}
	return trace.Append(job.State, job.Home, line)
}
