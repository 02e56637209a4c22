// Package identity asks a program what it is, once, and remembers the answer.
//
// A [Question] says how to ask, and which files the answer rests on. A [Register] keeps the
// answers in one file, and forgets each when one of those files changes, so that an upgrade
// or a switch of version is noticed. The questions themselves are in package process.
package identity

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Question is one start of a program, which makes it describe itself.
type Question struct {
	Argv []string // the first is absolute
	Dir  string
	Env  []string
	// Context is whatever else the answer depends on: variables as NAME=value, and folders.
	Context []string
	// Acts says that the program may run the project's code, or change its files.
	Acts bool
	// Patience is how long the program may take.
	Patience time.Duration
	// Read turns the reply into what is remembered.
	Read func(Reply) Answer
}

// Reply is what a program said.
type Reply struct {
	Stdout, Stderr string
	Code           int
}

// Answer is what is remembered of a reply.
type Answer struct {
	// Facts is for the asker to read. It is empty if the program cannot be modelled.
	Facts string
	// Doubt then says why.
	Doubt string
	// Files are those on which the answer rests, besides the program. Some may be missing.
	Files []string
	// Passing says that the doubt may end with no change to those, so it is soon forgotten.
	Passing bool

	// Stamp is the state of the program and the files when the answer was given.
	Stamp string
}

// Key names a question.
func (q *Question) Key() string {
	return digest([]byte(strings.Join(slices.Concat(q.Argv, q.Context), "\x00")))
}

// Harmless reports whether a question may be put although no hook is about to start the
// program: it is one that the user has on PATH, in surroundings that are the user's own.
func (q *Question) Harmless() bool {
	for _, part := range q.Context {
		if name, value, _ := strings.Cut(part, "="); !paths.IsAbs(part) && os.Getenv(name) != value {
			return false
		}
	}
	folders := strings.Split(os.Getenv("PATH")+":/bin:/usr/bin", ":")
	holds := func(folder string) bool { return paths.Clean(folder) == paths.Dir(q.Argv[0]) }
	return !q.Acts && q.Argv[0] == paths.Clean(q.Argv[0]) && slices.ContainsFunc(folders, holds)
}

// ask starts the program.
func (q *Question) ask() Answer {
	const keep = 64 << 10
	stdout := &child.Capture{Keep: keep}
	stderr := &child.Capture{Keep: keep}
	result := child.Run(context.Background(), child.Spec{
		Argv: q.Argv, Dir: q.Dir, Env: q.Env, Stdout: stdout, Stderr: stderr, Timeout: q.Patience,
	})
	answer := Answer{Doubt: "did not say what it is", Passing: true}
	if result.Code >= 0 {
		answer = q.Read(Reply{stdout.String(), stderr.String(), result.Code})
	}
	answer.Stamp = stamp(q.Argv[0], answer.Files)
	return answer
}

func stamp(program string, files []string) string {
	state := disk.AppendStamp(make([]byte, 0, 256), program)
	for _, file := range files {
		state = disk.AppendStamp(state, file)
	}
	return digest(state)
}

func digest(data []byte) string { return strconv.FormatUint(xxhash.Sum64(data), 36) }
