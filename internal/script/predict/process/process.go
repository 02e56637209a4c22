// Package process is the simulated process in which every evaluator runs, whatever its language.
//
// An evaluator is a func(*Process) int. It reads the [Process] for its arguments, environment
// and directory, prints to its streams, and returns the exit status. It reads the real disk
// with [Simulation.Stat], [Simulation.ReadFile] and, for code, [Simulation.Load], and never
// changes it. For any other look it takes the name from [Simulation.Path].
// It learns which program it stands for from [Process.Tool], [Process.Python] or [Process.Node].
// To start another program it calls
// [Process.Fork], redirects the copy's streams, and calls [Process.Exec], which finds the
// program's row in the table of evaluators.
//
// An evaluator is exact or it gives up. [GiveUp] ends the whole simulation from any depth, and
// the place last given to [Simulation.Reach] is reported with the reason. All work is charged
// to one [Budget], so that every simulation ends soon.
package process

import (
	"runtime"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"
)

// GNU says whether the system's tools are the GNU ones, which the tests compare
// with. Elsewhere only what POSIX fixes is modelled.
const GNU = runtime.GOOS == "linux"

// Simulation is what the processes of one prediction share.
type Simulation struct {
	*Budget
	Machine *Machine
	Nesting Depth   // of processes, and of the statements within them
	Event   string  // all that Payload held at the start
	Payload *Input  // the first process's standard input
	Errors  *Output // and its standard error
	Missing string  // the first program of which a shell has said there that it is missing
	At      Place   // what to report if the prediction ends now
	// Functions names the shell functions that are exported in the first process's environment.
	Functions []string
	// Code, Programs and Data have a part for each such file that was used.
	// A part is NAME=STATE: a hash of the path, and one that changes when the file does.
	Code, Programs, Data []string
}

// addPart notes that the prediction rests on a file, in some state.
func addPart(parts *[]string, path, state string) {
	hash := func(text string) string { return strconv.FormatUint(xxhash.Sum64String(text), 36) }
	if part := hash(path) + "=" + hash(state); !slices.Contains(*parts, part) {
		*parts = append(*parts, part)
	}
}

// Place is a line of a script.
type Place struct {
	File string // as the script's interpreter names it; empty in the command line itself
	Line int    // 0 if no line was reached
}

// Reach notes the line that is being run. Text that is in no file, such as that of -c,
// keeps the place of the file that started it.
func (s *Simulation) Reach(file string, line int) {
	if file != "" || s.At.File == "" {
		s.At = Place{file, line}
	}
}

// Process is one run of a modelled program.
type Process struct {
	*Simulation
	Streams
	Directory
	Environment

	Program Program  // the file that is running
	Name    string   // the last element of Program.Found
	Arg0    string   // the name as its parent gave it
	Args    []string // after the name

	// DiesQuietly says that a broken pipe would end it without a word or another step.
	DiesQuietly bool
}

// Fork returns a child that shares this process's streams, directory and environment,
// until the caller gives it others.
func (p *Process) Fork() *Process {
	child := *p
	return &child
}

// Status is the exit status of a program that answers yes or no.
func Status(yes bool) int {
	if yes {
		return 0
	}
	return 1
}
