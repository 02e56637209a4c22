// Package yamldoc reads YAML that people wrote by hand. It turns a file into a
// plain tree with positions, holds the tree to a Shape, and says what is wrong
// as file:line:col: cause; next step.
//
// Start with Parse, which returns a Node. Shape.Check then refuses what does not
// fit, so whoever reads the tree needs no error handling of its own for that.
// Shape.Schema gives editors the same Shape. Faults collects the reader's own
// complaints in the same form.
package yamldoc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Position is a place in a file, counted from 1.
type Position struct {
	File      string
	Line, Col int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Kind is the form of a Node.
type Kind uint8

// The forms.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// Node is a value with its aliases and merge keys expanded. A nil Node is a key
// that was left out: every method accepts it and gives a zero value.
type Node struct {
	Kind Kind
	At   Position
	// Key and KeyAt are set in a member of a mapping.
	Key   string
	KeyAt Position
	// Literal is set in an unquoted scalar that YAML reads as a number or a boolean.
	Literal bool

	text     string
	quoted   bool
	flow     bool
	children []*Node
}

// Is reports whether n is there and has that form.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Text returns a scalar as it was written: off, no and 010 stay what they are.
func (n *Node) Text() string {
	if !n.Is(Scalar) {
		return ""
	}
	return n.text
}

// Block is Text without the newline that YAML puts at the end of a | or > block.
func (n *Node) Block() string { return cmp.Or(strings.TrimSuffix(n.Text(), "\n"), n.Text()) }

// Members returns a mapping's values in the order written.
func (n *Node) Members() []*Node {
	if !n.Is(Mapping) {
		return nil
	}
	return n.children
}

// Get returns a member of a mapping.
func (n *Node) Get(key string) *Node {
	for _, member := range n.Members() {
		if member.Key == key {
			return member
		}
	}
	return nil
}

// Main returns a value that has a short and a long form, as in
// `log: a.jsonl` and `log: {file: a.jsonl}`.
func (n *Node) Main(key string) *Node {
	if n.Is(Mapping) {
		return n.Get(key)
	}
	return n
}

// Items returns a list's values. A single value is a list of one, and {} of none.
func (n *Node) Items() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List, n.Kind == Mapping && len(n.children) == 0:
		return n.children
	}
	return []*Node{n}
}

// Texts returns the text of each item.
func (n *Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Bool reads a scalar of the type Boolean.
func (n *Node) Bool() bool {
	value, _ := ParseBool(n.Text())
	return value
}

// Int reads a scalar of the type Count or Positive.
func (n *Node) Int() int {
	value, _ := strconv.Atoi(n.Text())
	return value
}

// Duration reads a scalar of the type Duration.
func (n *Node) Duration() time.Duration {
	value, _ := parseDuration(n.Text())
	return value
}

// ParseBool reads the booleans of YAML 1.2 and of YAML 1.1.
func ParseBool(s string) (value, ok bool) {
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

func parseDuration(s string) (time.Duration, bool) {
	if strings.Trim(s, "0123456789.") == "" {
		s += "s"
	}
	d, err := time.ParseDuration(s)
	return d, err == nil && d > 0
}

// Canonical writes n so that layout, quoting, comments, the order of keys and a
// list around a single value make no difference. It leaves out the named members.
func (n *Node) Canonical(without ...string) string {
	var parts []string
	switch {
	case n.Is(Mapping):
		byKey := func(a, b *Node) int { return cmp.Compare(a.Key, b.Key) }
		for _, member := range slices.SortedFunc(slices.Values(n.children), byKey) {
			if !slices.Contains(without, member.Key) {
				parts = append(parts, strconv.Quote(member.Key)+":"+member.Canonical())
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	case n.Is(List) && len(n.children) == 1:
		return n.children[0].Canonical()
	case n.Is(List):
		for _, item := range n.children {
			parts = append(parts, item.Canonical())
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return strconv.Quote(n.Text())
}
