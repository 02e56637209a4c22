package drain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/baseline"
	"hookmux/internal/turn/program"
)

// skip is why a job did not run, in the trace's word. For an empty placeholder it is
// "no_" and its name.
type skip string

const (
	atInterrupted skip = "interrupted"
	atWhen        skip = "when"
	atUnless      skip = "unless"
	atNested      skip = "nested"
	atTooMany     skip = "too_many" // its paths do not fit on a command line
	atOthers      skip = "others"   // it ran, and failed only with a running subagent's edits
	atAccepted    skip = "allowed"  // it ran, and the user has accepted its failures
	atUnread      skip = "unread"   // nothing failed, but some of the edited code was never read
)

// run is what became of a job.
type run struct {
	*job
	runner.Result
	at     skip
	code   int
	took   time.Duration
	output string
	log    string // "" if there is none
	cut    bool   // the output has lost its middle

	unreadByRun []string // edited files that its runner has found to be unread

	counts baseline.Tally     // of all its failures
	fresh  []baseline.Failure // the new ones, if others are old
	doubt  string             // why old ones could not be told from new ones
}

// needsRetry reports whether the job's files are to join the next run. Too many
// of them would keep that one from starting as well.
func (r run) needsRetry() bool {
	return r.Outcome == event.Red || r.Outcome == event.Timeout ||
		(r.Outcome == event.NotStarted && r.at != atTooMany)
}

func (r run) interrupted() bool { return r.at == atInterrupted }

func (j *job) skipped(at skip) run {
	return run{job: j, Result: runner.Result{Outcome: event.Skipped}, at: at}
}

// idle returns the run of a job that starts no command, if it is one.
func (j *job) idle() (r run, ok bool) {
	if j.skip != "" {
		return j.skipped(j.skip), true
	}
	if name := j.lacks(); name != "" {
		return j.skipped(skip("no_" + name)), true
	}
	return run{job: j, Result: runner.Result{Outcome: event.Shadow}}, j.entry.Mode == rule.Shadow
}

// execute runs a job's command, and keeps the output of one that is not green.
func (d *drain) execute(ctx context.Context, j *job, timeout time.Duration) run {
	if r, ok := j.idle(); ok {
		return r
	}
	if !disk.Exists(j.dir) {
		cause := "there is no directory " + j.dir
		return run{job: j, Result: runner.Result{Outcome: event.NotStarted, Cause: cause}}
	}
	j.runner.Forget(j.causes)
	r := j.start(ctx, j.command(ctx, d.queue.dir, timeout))
	if r.Outcome != event.Green && r.at == "" {
		// The name is the same at every stop, so that a repeated failure reads the same.
		place := fmt.Sprint(d.event.Agent, " ", j.dir, j.runner.OnlyChecks)
		log := paths.Join(d.queue.dir, scope.Name(j.entry.ID)+"-"+scope.Hash(place)[8:]+".log")
		if disk.Replace(log, []byte(r.output), disk.PrivateFile) == nil {
			r.log = log
		}
	}
	return r
}

func (j *job) command(ctx context.Context, scratch string, timeout time.Duration) program.Job {
	site := program.Site{Root: j.root, Dir: j.dir, Files: j.files}
	return program.Job{
		Line: j.entry.Run, Lookup: j.lookup,
		Root: j.root, Dir: j.dir, Files: existing(j.files), Targets: j.targets,
		Env: append(environment(j.root), j.runner.Env(ctx, site)...), Scratch: scratch, Timeout: timeout,
	}
}

// start runs a job's command, and reads its output.
func (j *job) start(ctx context.Context, command program.Job) run {
	ran := j.runner.Run(ctx, command)
	r := run{job: j, code: ran.Code, took: ran.Took, cut: ran.Cut, unreadByRun: ran.Unread}
	if ctx.Err() != nil && ran.Code < 0 {
		r.Outcome, r.at = event.Skipped, atInterrupted
		return r
	}
	if ran.TooLong() {
		r.Outcome, r.at = event.NotStarted, atTooMany
		return r
	}
	r.output = runner.Plain(ran.Output)
	patterns := runner.Patterns{
		Failures: j.entry.Failures, NoTests: j.entry.NoTests, NotStarted: j.entry.NotStarted,
	}
	r.Result = patterns.Judge(j.entry.Run, ran.Result, r.output)
	if r.Outcome == event.Red && ran.Missing != "" {
		r.Result = runner.Result{Outcome: event.NotStarted, Cause: ran.Missing}
	}
	return r
}

// unreadFiles returns the edited files of which the run says nothing.
func (r run) unreadFiles() []string { return slices.Concat(r.unread, r.unreadByRun) }

// withoutFalsePass keeps a run from standing for code that it has not read.
func (r run) withoutFalsePass() run {
	hadNoWork := r.at == "no_targets" && r.entry.Mode == rule.Enforce
	passed := r.Outcome == event.Green || r.Outcome == event.NoTests || r.at == Covered
	if len(r.unreadFiles()) > 0 && (passed || hadNoWork) {
		r.Outcome, r.at = event.NoTests, atUnread
	}
	return r
}
