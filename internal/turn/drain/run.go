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
	spec, err := j.command(ctx, timeout)
	if err != nil {
		return run{job: j, Result: runner.Result{Outcome: event.NotStarted, Cause: err.Error()}}
	}
	j.runner.Forget(j.causes)
	r := j.start(ctx, spec)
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

func (j *job) command(ctx context.Context, timeout time.Duration) (child.Spec, error) {
	argv, err := template.Command(j.entry.Run, j.lookup)
	if err == nil && !disk.Exists(j.dir) {
		err = fmt.Errorf("there is no directory %s", j.dir)
	}
	site := program.Site{Root: j.root, Dir: j.dir, Files: j.files}
	return child.Spec{
		Argv: argv, Dir: j.dir, Env: append(environment(j.root), j.runner.Env(ctx, site)...),
		Timeout: timeout, Tethered: true,
	}, err
}

// start runs a job's command, and reads its output.
func (j *job) start(ctx context.Context, spec child.Spec) run {
	const keptEachEnd = 8 << 20
	output := &child.Capture{Keep: keptEachEnd}
	spec.Stdout, spec.Stderr = output, output
	ran := child.Run(ctx, spec)
	r := run{job: j, code: ran.Code, took: ran.Took, cut: output.Cut()}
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
	return r
}
