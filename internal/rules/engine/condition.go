package engine

import (
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// condition describes one kind of condition, whole. Validation, the hints in
// errors, the editors' schema, the order of judging and explain all follow from
// it. Each is a constant value in a file cond_*.go, and registers itself there.
type condition struct {
	// op is its key. One below another key is named as in "git.branch".
	op     rule.Op
	doc    string
	levels level // where it can stand; 0 below another key
	basic  bool  // hints name it first

	shape func(grammar) *shape
	// options returns the keys beside it that qualify it.
	options func() []yamldoc.Key
	// perName is set if its value maps names to values, each of which is a condition.
	perName bool

	needs event.Trait // the event has one of these; 0 is any event
	// worksOn stands in for needs where that depends on the condition's value.
	worksOn func(*Compiler, *rule.Cond, *event.Kind) bool
	tools   []event.Class // the matcher takes a tool of one of these; nil is any

	cost  int  // of conditions that must all hold, the cheapest is tried first
	live  bool // it reads the machine, so a replay cannot judge it
	globs bool // its Words are globs for the project's files

	// compile reads a value that fits the shape. It may leave Op empty.
	compile func(clause) rule.Cond
	// judge gets a command only below a shell condition. If live, it has a Machine.
	judge func(*evaluation, *rule.Cond, *command.Command) Truth
	// show writes the value back, if that is more than its words or expressions.
	show func(*rule.Cond) string
}

// level is a set of the things that a mapping of conditions can be about.
type level uint8

const (
	onEvent    level = 1 << iota // under when and unless
	onCommand                    // under shell
	onPastCall                   // under history
)

// Costs, by what a condition must do. A number added to one orders those within
// it. The order shows in the trace's at, so that of existing conditions is fixed.
const (
	costLookup = 100 * (iota + 1)
	costWords
	costSearch
	costAnalysis
	costDisk
	costProcess
)

// registry is filled at start-up with two stores for each condition. It is an
// array, so that nothing is allocated and no condition's own memory is touched.
var (
	registry   [80]*condition
	registered int
)

func register(c *condition) bool {
	registry[registered] = c
	registered++
	return true
}

func conditions() []*condition { return registry[:registered] }

// foundConditions holds the latest results of conditionFor, by a hash of their keys.
var foundConditions [128]atomic.Pointer[condition]

// conditionFor returns nil for a key that is no condition.
func conditionFor(op rule.Op) *condition {
	found := &foundConditions[xxhash.Sum64String(string(op))%uint64(len(foundConditions))]
	if c := found.Load(); c != nil && c.op == op {
		return c
	}
	for _, c := range conditions() {
		if c.op == op {
			found.Store(c)
			return c
		}
	}
	return nil
}

// IsLive reports whether a condition reads the machine as it is now, which a replay cannot do.
func IsLive(c *rule.Cond) bool { return conditionFor(c.Op).live }

// GlobsOf returns the globs for the project's files that a condition has.
func GlobsOf(c *rule.Cond) []string {
	if conditionFor(c.Op).globs {
		return c.Words
	}
	return nil
}

// Carries reports whether an event has what a kind of condition looks at.
func Carries(kind *event.Kind, op rule.Op) bool {
	needs := conditionFor(op).needs
	return needs == 0 || kind.Is(needs)
}
