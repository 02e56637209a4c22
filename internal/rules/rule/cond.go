package rule

import (
	"time"

	"hookmux/internal/rules/pattern"
)

// Op is a kind of condition.
type Op uint8

// The conditions. Those that are ANDed are tried in this order, cheapest first.
const (
	Tool   Op = iota // Regex or Words[0]: a matcher; in History
	Failed           // N is 1 or 0; in History
	Env              // Name, Words

	// Parts of Shell, which hold for one command.
	Program    // Words
	Subcommand // Words
	Flags      // Words
	Args       // Words
	MaxArgs    // N
	Via        // Words
	Unknown    // N is 1 or 0
	Target     // Words
	FedBy      // Sub[0]
	Executes   // Sub[0]

	// Text conditions: Regex, and perhaps Text.
	Command
	Prompt
	Reply
	Field // Name
	Output
	Added

	Path // Words, as pattern.Globs
	Reads
	Writes
	Shell // Sub: what one command may be

	File    // Words, Limit.Age
	Branch  // Words
	History // Sub[0], Limit
	Changed // Words, as pattern.Globs

	All // Sub
	Any
	Not // Sub[0]
)

// String returns the condition's key in YAML.
func (op Op) String() string {
	return [...]string{
		"tool", "failed", "env",
		"program", "subcommand", "flags", "args", "max_args", "via", "unknown", "target", "fed_by", "executes",
		"command", "prompt", "reply", "field", "output", "added",
		"path", "reads", "writes", "shell",
		"file", "git", "history", "git",
		"all", "any", "not",
	}[op]
}

// Live reports whether the condition reads the machine as it is now, which a
// replay cannot do.
func (op Op) Live() bool { return op == Env || op == File || op == Branch || op == Changed }

// Cond is a node in a tree of conditions. Its Op says which fields count.
// Words and Regex are alternatives: one match is enough.
type Cond struct {
	Op    Op
	N     int32
	Words []string
	Regex []pattern.Regex
	Sub   []Cond
	*Detail
}

// Detail holds what few conditions need, to keep Cond small. It is nil in the others.
type Detail struct {
	Name string // of the field or the variable

	Except []pattern.Regex // a line or sentence that matches one of these does not count
	Lines  bool            // judge line by line, as Except does too
	Prose  bool            // judge sentence by sentence, without code and quotations

	Age time.Duration // the file changed at most this long ago

	Since   Since
	Last    int // look at only so many entries; 0 is all
	AtLeast int // so many must match
}

// Since is how far back a History condition looks.
type Since string

// The choices for Since.
const (
	SinceSession Since = "session"
	SincePrompt  Since = "prompt"
	SinceEdit    Since = "edit"
)

// Where a Target condition can find a path.
const (
	Inside  = "inside"  // strictly inside the project
	Root    = "root"    // the project itself
	Temp    = "temp"    // strictly below /tmp or /var/tmp, and neither in nor above the project or home
	Outside = "outside" // anywhere else
	Unsure  = "unknown"
)

// Find returns the first node of the tree that passes test, or nil.
func (c *Cond) Find(test func(*Cond) bool) *Cond {
	if c == nil || test(c) {
		return c
	}
	for i := range c.Sub {
		if found := c.Sub[i].Find(test); found != nil {
			return found
		}
	}
	return nil
}

// Find returns the first of the rule's conditions that passes test, or nil.
func (r *Rule) Find(test func(*Cond) bool) *Cond {
	trees := []*Cond{r.When, r.Unless}
	if r.Limits != nil {
		for i := range r.Limits.Exempt {
			trees = append(trees, &r.Limits.Exempt[i].When)
		}
	}
	for _, tree := range trees {
		if found := tree.Find(test); found != nil {
			return found
		}
	}
	return nil
}
