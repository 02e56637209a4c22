package drain

import (
	"context"
	"fmt"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/rules/template"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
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
	const keptEachEnd = 8 << 20
	if r, ok := j.idle(); ok {
		return r
	}
	argv, err := template.Command(j.entry.Run, j.lookup)
	if err == nil && !disk.Exists(j.dir) {
		err = fmt.Errorf("there is no directory %s", j.dir)
	}
	if err != nil {
		return run{job: j, Result: runner.Result{Outcome: event.NotStarted, Cause: err.Error()}}
	}
	j.runner.Forget(j.causes)
	site := program.Site{Root: j.root, Dir: j.dir, Files: j.files}
	output := &child.Capture{Keep: keptEachEnd}
	ran := child.Run(ctx, child.Spec{
		Argv: argv, Dir: j.dir, Env: append(environment(j.root), j.runner.Env(ctx, site)...),
		Stdout: output, Stderr: output, Timeout: timeout, Tethered: true,
	})
	r := run{job: j, code: ran.Code, took: ran.Took}
	if ctx.Err() != nil && ran.Code < 0 {
		r.Outcome, r.at = event.Skipped, atInterrupted
		return r
	}
	if ran.TooLong() {
		r.Outcome, r.at = event.NotStarted, atTooMany
		return r
	}
	r.output = runner.Plain(output.String())
	patterns := runner.Patterns{
		Failures: j.entry.Failures, NoTests: j.entry.NoTests, NotStarted: j.entry.NotStarted,
	}
	r.Result = patterns.Judge(j.entry.Run, ran, r.output)
	if r.Outcome != event.Green {
		// The name is the same at every stop, so that a repeated failure reads the same.
		name := scope.Name(j.entry.ID) + "-" + scope.Hash(d.event.Agent + " " + j.dir)[8:] + ".log"
		log := paths.Join(d.queue.dir, name)
		if disk.Replace(log, []byte(r.output), disk.PrivateFile) == nil {
			r.log = log
		}
	}
	return r
}
