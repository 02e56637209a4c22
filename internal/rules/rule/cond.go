package rule

import (
	"strings"
	"time"

	"hookmux/internal/rules/pattern"
)

// Op is a kind of condition: its key in YAML, or for one below another key both,
// as in "git.branch". Package engine describes each.
type Op string

// The conditions that are asked for by name. There are more.
const (
	All Op = "all"
	Any Op = "any"
	Not Op = "not"

	Command Op = "command"
	Prompt  Op = "prompt"
	Reply   Op = "reply"
	Output  Op = "output"
	Field   Op = "field"
	Path    Op = "path"
	History Op = "history"
	Host    Op = "host"
	Shell   Op = "shell"
	Program Op = "program"
	Unknown Op = "unknown"

	Subcommand Op = "subcommand"
	Flags      Op = "flags"
	Args       Op = "args"
	Reads      Op = "reads"
	Writes     Op = "writes"
	Added      Op = "added"
	Branch     Op = "git.branch"

	Reveals     Op = "reveals"
	Overwrites  Op = "overwrites"
	FirstWrites Op = "first_writes"

	TestsRed Op = "tests_red"
	Reruns   Op = "reruns"
)

// String returns the outer key, by which the trace names the condition.
func (op Op) String() string {
	outer, _, _ := strings.Cut(string(op), ".")
	return outer
}

// Leaf returns the inner key.
func (op Op) Leaf() string { return string(op[strings.IndexByte(string(op), '.')+1:]) }

// Combines reports whether the condition only joins or negates others.
func (op Op) Combines() bool { return op == All || op == Any || op == Not }

// ReadsHistory reports whether the condition is about the agent's past calls.
func (c *Cond) ReadsHistory() bool { return c.Op == History || c.Op == TestsRed || c.Op == Reruns }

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

	Age time.Duration // the file changed at most this long ago, or the check took at least this long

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
	Temp    = "temp"    // strictly below a temporary folder, apart from the project and home
	Outside = "outside" // anywhere else
	Unsure  = "unknown"
)

// Find returns the first node of the tree that passes test, or nil.
func (c *Cond) Find(test func(*Cond) bool) *Cond {
	if c != nil && c.Op == Folded {
		c.Unfold()
	}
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

// Find returns the first of the trigger's conditions that passes test, or nil.
func (t *Trigger) Find(test func(*Cond) bool) *Cond {
	for _, tree := range t.trees() {
		if found := tree.Find(test); found != nil {
			return found
		}
	}
	return nil
}

// trees returns the tops of the trigger's conditions. Some may be nil.
func (t *Trigger) trees() []*Cond {
	trees := []*Cond{t.When, t.Unless}
	if t.Limits != nil {
		for i := range t.Limits.Exempt {
			trees = append(trees, &t.Limits.Exempt[i].When)
		}
	}
	return trees
}
