package program

import (
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"hookmux/internal/rules/template"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/paths"
)

// Args is the placeholder by which a command leaves its arguments to its runner.
const Args = "args"

// Job is an entry's command, for one directory.
type Job struct {
	Line    string
	Lookup  template.Lookup // for the placeholders other than Args
	Dir     string
	Root    string   // of the project
	Files   []string // the edited files that still exist
	Targets []string
	Env     []string
	Scratch string // a folder outside the project, which lasts for the session
	Timeout time.Duration
}

// Moved returns the job for a copy of the project, given what becomes of a text and of a path.
func (j Job) Moved(text, path func(string) string) Job {
	all := func(files []string) (moved []string) {
		for _, file := range files {
			moved = append(moved, path(file))
		}
		return moved
	}
	j.Line = text(j.Line)
	j.Root, j.Dir = path(j.Root), path(j.Dir)
	j.Files, j.Targets = all(j.Files), all(j.Targets)
	return j
}

// Result is how a job ended: as the first of its commands that failed, with the time of all.
type Result struct {
	child.Result
	Output  string
	Cut     bool     // the output has lost its middle
	Unread  []string // the edited files of which a pass says nothing
	Missing string   // a line that shows that it failed only for want of a dependency
}

// execution is a job under way. A runner's drive function works out the arguments, and
// calls run with them.
type execution struct {
	Job
	ctx        context.Context
	onlyChecks bool
	deadline   time.Time
	output     *child.Capture
	result     Result
}

// Run starts a job's command and waits for it.
func (r Runner) Run(ctx context.Context, job Job) Result {
	const keptEachEnd = 8 << 20
	x := &execution{
		Job: job, ctx: ctx, onlyChecks: r.OnlyChecks,
		deadline: time.Now().Add(job.Timeout), output: &child.Capture{Keep: keptEachEnd},
	}
	if r.drive != nil && slices.Contains(template.Names(job.Line), Args) {
		r.drive(x)
	} else {
		x.run(x.relative(x.Targets)...)
	}
	x.result.Output, x.result.Cut = x.output.String(), x.output.Cut()
	if r.missing != nil && !x.result.OK() {
		x.result.Missing = r.missing(x.result.Output)
	}
	return x.result
}

// run starts the entry's command with some arguments, and reports whether it passed.
func (x *execution) run(args ...string) bool {
	argv, err := x.command(func(name string) (template.Value, bool) {
		if name == Args {
			return template.Value{Words: args, List: true, Flags: true}, true
		}
		return x.Lookup(name)
	})
	ran := child.Result{Code: -1, Err: err}
	if err == nil {
		spec := x.spec(argv)
		spec.Stdout, spec.Stderr = x.output, x.output
		ran = child.Run(x.ctx, spec)
	}
	took := x.result.Took + ran.Took
	if x.result.OK() || ran.TimedOut || ran.Canceled {
		x.result.Result = ran
	}
	x.result.Took = took
	return ran.OK()
}

// startOver forgets how the commands so far have ended, and what they printed.
func (x *execution) startOver() {
	x.result.Result = child.Result{Took: x.result.Took}
	x.output = &child.Capture{Keep: x.output.Keep}
}

// command returns the arguments that run the entry's line. Windows may have no shell,
// and its shell is slow to start, so there a line of plain words starts its program itself.
func (x *execution) command(lookup template.Lookup) ([]string, error) {
	if runtime.GOOS == "windows" {
		if words := template.Words(x.Line, lookup); words != nil {
			if words[0] = x.find(words[0]); words[0] != "" {
				return words, nil
			}
		}
	}
	return template.Command(x.Line, lookup)
}

// ask starts another program beside the entry's command, and returns what it prints.
func (x *execution) ask(program string, args ...string) (output string, ok bool) {
	path := x.find(program)
	if path == "" {
		return "", false
	}
	var out strings.Builder
	spec := x.spec(append([]string{path}, args...))
	spec.Stdout = &out
	ran := child.Run(x.ctx, spec)
	x.result.Took += ran.Took
	return out.String(), ran.OK()
}

func (x *execution) spec(argv []string) child.Spec {
	return child.Spec{
		Argv: argv, Dir: x.Dir, Env: x.Env, Timeout: time.Until(x.deadline), Tethered: true,
	}
}

// replaceProgram changes the start of a command that begins with the usual program.
func (x *execution) replaceProgram(usual, other string) {
	if rest, starts := strings.CutPrefix(x.Line, usual+" "); starts {
		x.Line = other + " " + rest
	}
}

// find returns the file that a program's name stands for on the job's PATH, or "".
func (x *execution) find(program string) string {
	for _, dir := range filepath.SplitList(x.variable("PATH")) {
		if path, err := exec.LookPath(paths.From(paths.From(x.Dir, dir), program)); err == nil {
			return path
		}
	}
	return ""
}

func (x *execution) variable(name string) string {
	for _, variable := range slices.Backward(x.Env) {
		key, value, _ := strings.Cut(variable, "=")
		if key == name || (runtime.GOOS == "windows" && strings.EqualFold(key, name)) {
			return value
		}
	}
	return ""
}

// relative spells paths as arguments, of which none can be taken for a flag.
func (x *execution) relative(files []string) (args []string) {
	for _, file := range files {
		args = append(args, paths.Rel(x.Dir, file))
		if last := &args[len(args)-1]; strings.IndexAny(*last, "-+@") == 0 {
			*last = "./" + *last
		}
	}
	return args
}

// wantsAll reports whether the job's own directory is a target.
func (x *execution) wantsAll() bool { return slices.Contains(x.Targets, x.Dir) }

// filesWith returns the edited files that have one of the extensions.
func (x *execution) filesWith(extensions ...string) []string {
	return slices.DeleteFunc(slices.Clone(x.Files), func(file string) bool {
		return !slices.Contains(extensions, paths.Ext(file))
	})
}
