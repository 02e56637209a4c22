package script

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/child"
)

// WatchVerb is the hidden verb by which hookmux starts itself to watch a script in the background.
const WatchVerb = "watch-script"

// Slow is the time from which a script that never answers is worth putting in the background.
const Slow = 100 * time.Millisecond

// SuggestBackground words the advice for a slow script that provably cannot answer.
func SuggestBackground(name string) string {
	return name + " is slow, and its code has no way to answer. " +
		"Give it background: true under scripts, and it is not waited for."
}

// Report says where a script's failure is to be traced.
type Report struct {
	State, Home string
	Line        trace.Line // names the call
}

// watched is what the watcher is told. The script's directory, environment and input are its own.
type watched struct {
	Report
	Host    string
	Timeout time.Duration
	Proof   *proof // of its silence, if this run is to confirm one
}

// detach starts a script that nobody waits for, under a watcher that enforces its
// deadline and traces its failure. Whatever it answers is dropped, but the user
// is told of a refusal.
func (c Client) detach(choice *Choice, report Report, proof *proof) Result {
	began := time.Now()
	spec := c.Spec(&choice.Script.Invocation, choice.Event)
	entry := newEntry(choice.Script)
	entry.Outcome, entry.At = event.Silent, trace.Background
	report.Line.Rules = []trace.Rule{entry}
	job := watched{report, host.Of(choice.Event).Name(), spec.Timeout, proof}
	if err := startWatcher(spec, job); err != nil {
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
	h, known := host.Named(job.Host)
	if !known {
		return os.ErrInvalid
	}
	e, err := h.Parse(string(payload), "")
	if err != nil {
		return err
	}
	stdout := &child.Capture{Keep: keepStdout}
	stderr := &child.Capture{Keep: 1 << 10}
	result := child.Run(context.Background(), child.Spec{
		Argv: args[1:], Stdin: string(payload), Stdout: stdout, Stderr: stderr, Timeout: job.Timeout,
	})
	ending := event.Ending{
		Code: result.Code, TimedOut: result.TimedOut, Stdout: stdout.String(), Stderr: stderr.String(),
	}
	answer, err := h.Read(&ending, e)

	entry := &job.Line.Rules[0]
	entry.Code = result.Code
	entry.Micros = result.Took.Microseconds()
	entry.Outcome, entry.Action = event.Error, answer.Action()
	entry.Reason = strings.TrimSuffix(result.Ending()+": "+strings.TrimSpace(ending.Stderr), ": ")
	if result.TimedOut {
		entry.Outcome = event.Timeout
	}
	refused := answer.Decision >= event.Ask || answer.Halt
	var faults error
	if refused {
		if result.OK() {
			entry.Reason = cmp.Or(answer.Reason, answer.HaltReason)
		}
		faults = leaveNotice(job.State, "hookmux: the script "+entry.ID+" refused on "+e.Name+
			", to no effect, since it has background: true. Remove that if it is a guard. "+
			"`hookmux trace` has its words.")
	} else {
		entry.Action = ""
	}
	spoke := !result.OK() || err != nil || answer.Action() != ""
	faults = errors.Join(faults, job.confirm(*entry, spoke))
	if result.OK() && !refused {
		return faults
	}
	job.Line.V = trace.Version
	job.Line.Time = time.Now()
	job.Line.Exit = trace.Late
	return errors.Join(faults, trace.Append(job.State, job.Home, &job.Line))
}

// confirm records whether the run bore out the proof, if there is one.
func (w *watched) confirm(entry trace.Rule, spoke bool) error {
	if w.Proof == nil {
		return nil
	}
	if !spoke {
		entry.Outcome, entry.At = event.Silent, ""
	}
	l := ledger{dir: w.State}
	l.load()
	if warning := l.settle(w.Proof, &entry); warning != "" {
		return leaveNotice(w.State, warning)
	}
	return nil
}
