// Package predict proves that a hook would be silent, so that it need not be started.
//
// It walks the script with the real input, along the one path that the input takes, using
// only what it models exactly. At any output, any effect, or anything that it does not
// model, it gives up. It starts no process and writes no file, and its work is bounded.
package predict

import (
	"fmt"
	"os"
	"strconv"

	"hookmux/internal/script/predict/sim"
	"hookmux/internal/sys/child"
)

// Prediction says whether a process would exit with status 0, having printed and changed nothing.
type Prediction struct {
	Silent bool

	// Otherwise, what prevents the proof:
	File   string // as the shell names it; empty in the command line itself
	Line   int    // 0 if no line was reached
	Reason string // a phrase such as "runs prettier"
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
	found   map[search]string  // the result of each search of PATH
	known   map[string]program // by path
	checked map[string]bool    // directories in which Python finds no impostor
}

// run is one prediction.
type run struct {
	*Predictor
	sim.Budget
	payload  *sim.Input
	imported []string // the names of the functions in the environment
	depth    sim.Depth
	at       Prediction // the place reached
}

// Of is the package's Of.
func (p *Predictor) Of(spec child.Spec) Prediction {
	status, result := p.follow(spec, &sim.Output{Sink: sim.Observed})
	switch {
	case result.Reason != "":
	case status != 0:
		result.Reason = "exits with status " + strconv.Itoa(status)
	default:
		return Prediction{Silent: true}
	}
	return result
}

// follow returns a process's exit status and the last place reached, with a reason if it had to give up there.
func (p *Predictor) follow(spec child.Spec, stdout *sim.Output) (status int, reached Prediction) {
	if p.found == nil {
		*p = Predictor{map[search]string{}, map[string]program{}, map[string]bool{}}
	}
	r := &run{Predictor: p}
	defer func() {
		reached = r.at
		switch cause := recover().(type) {
		case nil:
		case sim.Doubt:
			reached.Reason = string(cause)
		default:
			reached.Reason = fmt.Sprint(internalFault, cause)
		}
	}()
	return r.start(spec, stdout), reached
}

// internalFault begins the reason when the evaluator itself has panicked.
const internalFault = "could not be followed: "

func (r *run) start(spec child.Spec, stdout *sim.Output) int {
	r.payload = &sim.Input{Text: spec.Stdin, Pipe: spec.Stdin != ""}
	s := &shell{
		run:       r,
		inherited: spec.Env,
		dir:       spec.Dir,
		Streams:   sim.Streams{In: r.payload, Out: stdout, Err: &sim.Output{Sink: sim.Observed}},
	}
	if s.inherited == nil {
		s.inherited = os.Environ()
	}
	if s.dir == "" || s.dir[0] != '/' {
		here, err := os.Getwd()
		if err != nil {
			sim.GiveUp("has no directory")
		}
		s.dir = sim.Path(here, s.dir+"/.")
	}
	s.checkEnvironment()
	path := s.lookPath(spec.Argv[0])
	if own, _ := s.getenv("PATH"); path == "" || path != spec.Argv[0] && own != os.Getenv("PATH") {
		sim.GiveUp("cannot find", spec.Argv[0]) // a bare name is sought in our own PATH
	}
	return s.execute(path, spec.Argv)
}
