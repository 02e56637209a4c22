package command

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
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
	WordCost      = 32
	PointerCost   = 8
)

// Analyze finds the commands in a line. Its only errors are limits passed.
func Analyze(line string, language Language, at Place, readers Readers) (result *Line, err error) {
	if len(line) > MaxLength {
		return nil, fmt.Errorf("%w: it is longer than %d KiB", ErrLimit, MaxLength>>10)
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case limit:
			result = nil
			err = fmt.Errorf("%w: %s", ErrLimit, cause)
		default:
			panic(cause)
		}
	}()
	line = strings.ToValidUTF8(line, "\uFFFD")
	first := readAs(line, language, at, readers)
	if other := language.otherDialect(); other != language && first.diverges() {
		first.include(&readAs(line, other, at, readers).Line)
	}
	if first.Followed {
		first.dropUnplaced()
	}
	return &first.Line, nil
}

// readAs analyses a line as one shell would run it.
func readAs(line string, language Language, at Place, readers Readers) *Analysis {
	keyboard := Stream{Text: Unknown, Typed: true}
	a := &Analysis{
		Line:         Line{Plain: true},
		Place:        at,
		newReader:    readers,
		budget:       baseBudget + budgetPerByte*len(line),
		Scope:        Scope{Dir: cmp.Or(at.Dir, Unknown), OldDir: Unknown, LastWord: Unknown},
		Frame:        Frame{Stdin: keyboard, rounds: 1, Language: language},
		differsAfter: math.MaxInt,
	}
	a.process(func() { a.read(line) })
	a.literal = a.Plain && !a.Inexact && !strings.ContainsFunc(line, isUnprintable)
	a.Plain = a.Plain && !a.risky
	return a
}

func isUnprintable(r rune) bool {
	return (r < ' ' && r != '\n' && r != '\t') || r == utf8.RuneError || IsMarked(string(r))
}

// Analysis follows a line as a shell would, noting commands instead of running them.
// All the readers of one line share it, and so they share its limits.
type Analysis struct {
	Line
	Scope
	Frame

	Place Place

	newReader Readers
	readers   [languages]Reader // each is made when it is first needed
	budget    int
	depth     int

	// Guessed is set when an expansion takes the likeliest value for one that
	// it cannot know, and is passed on to the command that gets the word.
	Guessed bool
	// risky is set by a flag that could write a file or run a program.
	risky bool
	// Inexact is set by what shells and their versions expand differently.
	Inexact bool
	// Switches is not in the scope, since a change of branch outlives a subshell.
	Switches []Switch
	// visits counts the changes of directory.
	visits int
	// differsAfter is how many commands the other dialect would read alike.
	differsAfter int
	// spentBeyond is how much of followBudget is gone.
	spentBeyond int
}

// Frame is what a command inherits from the constructs around it.
type Frame struct {
	Origin
	Stdin    Stream
	Stdout   *Sink // nil when nothing on the line reads it
	via      []string
	Calls    []string // the functions that are running
	entered  []string // the scripts and tasks that are
	rounds   int      // how often the enclosing loops go round
	Language Language
	Remote   bool // it is on another machine
}

// limit is the panic that unwinds an analysis; Analyze turns it into ErrLimit.
type limit string

// The limits that a reader can meet.
const (
	TooDeep limit = "it is nested too deeply"
	tooWide limit = "it expands to too much"
)

// Spend pays for work. It ends the analysis once the budget is used up.
func (a *Analysis) Spend(cost int) {
	a.budget -= cost
	if a.budget < 0 {
		panic(tooWide)
	}
}

// Descend goes one level down. It ends the analysis below MaxDepth.
func (a *Analysis) Descend() {
	a.depth++
	if a.depth > MaxDepth {
		panic(TooDeep)
	}
}

// Ascend undoes Descend.
func (a *Analysis) Ascend() { a.depth-- }
