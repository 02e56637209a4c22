package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// The limits of an analysis.
const (
	MaxLength = 256 << 10 // bytes in a line
	MaxDepth  = 64        // levels of blocks, substitutions, wrappers and calls
)

// ErrLimit is the cause of every error that Analyze returns.
var ErrLimit = errors.New("the command is too big to analyse")

// Loops, braces, variables and functions can multiply a short line without
// end, so all work is paid for from a budget that is linear in the line's
// length. Its unit is about one byte of memory.
const (
	baseBudget    = 2 << 20
	budgetPerByte = 64
	lookupCost    = 32 << 10 // a question for the disk
	commandCost   = 256
	wordCost      = 32
	pointerCost   = 8
)

// Analyze finds the commands in a line. Its only errors are limits passed.
func Analyze(line string, at Place) (script *Line, err error) {
	if len(line) > MaxLength {
		return nil, fmt.Errorf("%w: it is longer than %d KiB", ErrLimit, MaxLength>>10)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case limit:
			script, err = nil, fmt.Errorf("%w: %s", ErrLimit, cause)
		default:
			panic(cause)
		}
	}()
	line = strings.ToValidUTF8(line, "\uFFFD")
	bash := readAs(line, at, false)
	if bash.diverges() {
		bash.include(&readAs(line, at, true).Line)
	}
	return &bash.Line, nil
}

// readAs analyses a line as bash or as zsh would run it.
func readAs(line string, at Place, zsh bool) *analysis {
	a := &analysis{
		Line:         Line{Plain: true},
		place:        at,
		budget:       baseBudget + budgetPerByte*len(line),
		scope:        scope{dir: cmp.Or(at.Dir, unknown), oldDir: unknown, lastWord: unknown},
		frame:        frame{stdin: stream{text: unknown, typed: true}, rounds: 1, zsh: zsh},
		differsAfter: math.MaxInt,
	}
	a.process(func() { a.code(line) })
	a.literal = a.Plain && !a.inexact && !strings.ContainsFunc(line, isUnprintable)
	a.Plain = a.Plain && !a.risky
	return a
}

func isUnprintable(r rune) bool {
	return (r < ' ' && r != '\n' && r != '\t') || r == utf8.RuneError || isMarked(string(r))
}

// analysis walks a line as a shell would, noting commands instead of running them.
type analysis struct {
	Line
	scope
	frame

	place  Place
	parser *syntax.Parser
	budget int
	depth  int

	// guessed is set when an expansion takes the likeliest value for one that
	// it cannot know, and is passed on to the command that gets the word.
	guessed bool
	// risky is set by a flag that could write a file or run a program.
	risky bool
	// inexact is set by variables, $'...' and here-documents, in which shells and their versions differ.
	inexact bool
	// readers holds the >(...) of the present statement, which run after it.
	readers []*syntax.ProcSubst
	// switches is not in the scope, since a change of branch outlives a subshell.
	switches []Switch
	// visits counts the changes of directory.
	visits int
	// differsAfter is how many commands zsh would read as bash does.
	differsAfter int
}

// frame is what a command inherits from the constructs around it.
type frame struct {
	stdin  stream
	stdout *sink // nil when nothing on the line reads it
	via    []string
	calls  []string // the functions that are running
	rounds int      // how often the enclosing loops go round
	zsh    bool     // the shell is zsh, not bash
	remote bool     // it is on another machine
}

// stream is text that flows from commands to others.
type stream struct {
	text  string
	from  []*Command
	typed bool // it is the line's own input, or a copy of that
}

// sink gathers a stream.
type sink struct {
	strings.Builder
	earlier []*Command // those whose output a variable has carried here
	typed   bool
}

// limit is the panic that unwinds an analysis; Analyze turns it into ErrLimit.
type limit string

const (
	tooDeep limit = "it is nested too deeply"
	tooWide limit = "it expands to too much"
)

func (a *analysis) spend(cost int) {
	a.budget -= cost
	if a.budget < 0 {
		panic(tooWide)
	}
}

func (a *analysis) descend() {
	a.depth++
	if a.depth > MaxDepth {
		panic(tooDeep)
	}
}

func (a *analysis) ascend() { a.depth-- }
