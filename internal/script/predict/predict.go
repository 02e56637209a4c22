// Package predict proves that a hook would be silent, so that it need not be started.
//
// It walks the script with the real input, along the one path that the input takes, using
// only what it models exactly. At any output, any effect, or anything that it does not
// model, it gives up. Its work is bounded, and it runs no part of the script. It only asks each
// program that the script would start what it is, once (see package identity).
//
// This package is the door: [Of], and in evaluators.go the table of the programs that can be
// followed. Read package process next, which is what every evaluator works with. The evaluators
// are sh, tools, python and js. They share match for patterns, value for JSON, and lex and scan
// for reading text. A new language is a package with a func(*process.Process) int, and one row.
package predict

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/sh"
	"hookmux/internal/sys/child"
)

// Prediction says whether a process would exit with status 0, having printed and changed nothing.
type Prediction struct {
	Silent bool
	// Code, Programs and Data are the files on which that rests, as in process.Simulation.
	Code, Programs, Data []string

	// Otherwise, what prevents the proof:
	File   string // as its interpreter names it; empty in the command line itself
	Line   int    // 0 if no line was reached
	Reason string // a phrase such as "runs prettier"
	// Unasked says that this is only a program that has yet to be asked what it is.
	Unasked bool
}

// String is "silent", or the place and the reason.
func (p Prediction) String() string {
	switch {
	case p.Silent:
		return "silent"
	case p.File != "" && p.Line > 0:
		return p.File + ":" + strconv.Itoa(p.Line) + ": " + p.Reason
	case p.File != "":
		return p.File + ": " + p.Reason
	case p.Line > 1:
		return "line " + strconv.Itoa(p.Line) + ": " + p.Reason
	}
	return p.Reason
}

// Of predicts what a process would do, from its arguments, directory, environment and input.
func Of(spec child.Spec) Prediction { return new(Predictor).Of(spec) }

// Predictor shares what it learns of the machine among the predictions of one moment.
// Its zero value is ready for use.
type Predictor struct {
	// State is the folder in which programs' answers are kept, or "" to keep them in memory.
	State string
	// Dry says that the scripts are not about to be started. Nothing is then written, and
	// the only programs that are asked what they are are those on the user's own PATH.
	Dry bool

	machine *process.Machine
	waited  time.Duration // for programs' answers
}

// Of is the package's Of.
func (p *Predictor) Of(spec child.Spec) Prediction { return p.OfHook(spec, nil) }

// OfHook is Of, for a process whose reader takes some output for silence. It is asked only
// about a JSON object or blank space on stdout, and a shell's word on stderr that
// a program is missing.
func (p *Predictor) OfHook(spec child.Spec, ignored func(stdout, stderr string) bool) Prediction {
	if runtime.GOOS == "windows" { // no test holds the model to its shells and programs
		return Prediction{Reason: "is not predicted on Windows"}
	}
	stdout := &process.Output{Sink: process.Observed, Judged: ignored != nil}
	status, end := p.follow(spec, stdout)
	before := func(at process.Place, reason string) Prediction {
		return Prediction{File: at.File, Line: at.Line, Reason: reason}
	}
	printed := stdout.String()
	if end.Reason == "" && status != 0 {
		end.Reason = "exits with status " + strconv.Itoa(status)
	}
	switch {
	case printed != "" && (ignored == nil || !ignored(printed, "")):
		return before(stdout.First, "prints")
	case end.missing != "" && (status != 0 || !ignored(printed, end.missing+": not found")):
		return before(end.missingAt, "cannot find "+end.missing)
	case end.Reason != "":
		return end.Prediction
	}
	return Prediction{Silent: true, Code: end.Code, Programs: end.Programs, Data: end.Data}
}

// ending is how a simulation ended.
type ending struct {
	Prediction
	missing   string // a program that a shell has complained of
	missingAt process.Place
}

// follow returns a process's exit status and the last place reached,
// with a reason if it had to give up there.
func (p *Predictor) follow(spec child.Spec, stdout *process.Output) (status int, end ending) {
	if p.machine == nil {
		p.machine = process.NewMachine(evaluators, &identity.Register{Dir: p.State, ReadOnly: p.Dry})
	}
	// Asking must leave the script nearly all of its time, even if a program hangs.
	patience := min(cmp.Or(spec.Timeout, time.Minute)/4, 10*time.Second)
	for {
		*stdout = process.Output{Sink: stdout.Sink, Judged: stdout.Judged}
		status, end, question := p.simulate(spec, stdout)
		if question == nil || p.waited >= patience || (p.Dry && !question.Harmless()) {
			return status, end
		}
		if p.Dry {
			question.Env = append(os.Environ(), "LANGUAGE=C")
		}
		question.Patience = patience - p.waited
		began := time.Now()
		p.machine.Ask(question)
		p.waited += time.Since(began)
	}
}

// simulate is one try at follow. It ends early if a program has yet to be asked what it is.
func (p *Predictor) simulate(
	spec child.Spec, stdout *process.Output,
) (status int, end ending, question *identity.Question) {
	simulation := &process.Simulation{
		Budget:  new(process.Budget),
		Machine: p.machine,
		Event:   spec.Stdin,
		Payload: &process.Input{Text: spec.Stdin, Pipe: spec.Stdin != ""},
		Errors:  &process.Output{Sink: process.Observed, Judged: stdout.Judged},
	}
	defer func() {
		end.File, end.Line = simulation.At.File, simulation.At.Line
		end.Code, end.Programs, end.Data = simulation.Code, simulation.Programs, simulation.Data
		end.missing, end.missingAt = simulation.Missing, simulation.Errors.First
		switch cause := recover().(type) {
		case nil:
		case process.Doubt:
			end.Reason = string(cause)
		case *identity.Question:
			question = cause
			end.Unasked = true
			end.Reason = "runs " + cause.Argv[0] + ", which is identified when the hook first runs"
		default:
			end.Reason = fmt.Sprint(internalFault, cause)
		}
	}()
	return start(simulation, spec, stdout), end, nil
}

// internalFault begins the reason when the evaluator itself has panicked.
const internalFault = "could not be followed: "

// start runs the first process.
func start(simulation *process.Simulation, spec child.Spec, stdout *process.Output) int {
	env := spec.Env
	if env == nil {
		env = os.Environ()
	}
	p := &process.Process{
		Simulation:  simulation,
		Directory:   process.Directory{Dir: absolute(simulation, spec.Dir)},
		Environment: process.Variables(env),
	}
	p.In = simulation.Payload
	p.Out = stdout
	p.Err = simulation.Errors
	sh.CheckEnvironment(p)

	name := spec.Argv[0]
	path := p.LookPath(name)
	searched, _ := p.Getenv("PATH")
	// The real start seeks a bare name in our own PATH.
	if path == "" || (path != name && searched != os.Getenv("PATH")) {
		process.GiveUp("cannot find", name)
	}
	return p.ExecFile(path, spec.Argv)
}

func absolute(simulation *process.Simulation, dir string) string {
	if strings.HasPrefix(dir, "/") {
		return dir
	}
	here, err := os.Getwd()
	if err != nil {
		process.GiveUp("has no directory")
	}
	return simulation.Path(here, dir+"/.")
}
