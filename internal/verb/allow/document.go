package allow

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"hookmux/internal/text"
)

const comment = "# Written by `hookmux allow --always`. Delete this item to take it back."

// exemption is an item of a rule's exempt.
type exemption struct {
	When   when   `yaml:"when"`
	Reason string `yaml:"reason"`
}

// withExemption returns a rule file in which the rule with an id has one more exemption.
// It only adds lines, unless what it must change is in flow style: then it writes the
// file anew, with its comments.
func withExemption(file, id string, e exemption) (string, error) {
	file = text.Decode(file)
	var tree, item yaml.Node
	if err := errors.Join(yaml.Unmarshal([]byte(file), &tree), item.Encode(e)); err != nil {
		return "", err
	}
	item.HeadComment = comment
	if len(tree.Content) == 0 || tree.Content[0].Kind != yaml.MappingNode {
		return withExemption(strings.TrimLeft(file+"\nversion: 1\n", "\n"), id, e)
	}
	added := graft(tree.Content[0], id, &item)
	anew, err := encode(&tree)
	if err != nil {
		return "", err
	}
	if spliced, err := added.into(file); err == nil && sameData(spliced, anew) {
		return spliced, nil
	}
	return withEndsOf(file, anew), nil
}

// addition is a node that has joined the tree, with its place among the file's lines.
type addition struct {
	node         *yaml.Node
	line, indent int  // it goes before this line, counted from 1; 0 is the end of the file
	replaces     bool // or in that line's place
}

func (a addition) into(file string) (string, error) {
	block, err := encode(a.node)
	lines := slices.Collect(strings.Lines(file))
	if !strings.HasSuffix(file, "\n") {
		lines[len(lines)-1] += withEndsOf(file, "\n")
	}
	var added []string
	for line := range strings.Lines(withEndsOf(file, block)) {
		added = append(added, strings.Repeat(" ", max(a.indent, 0))+line)
	}
	at := len(lines)
	if a.line > 0 {
		at = min(a.line-1, at)
	}
	if a.replaces && at < len(lines) {
		lines = slices.Delete(lines, at, at+1)
	}
	return strings.Join(slices.Insert(lines, at, added...), ""), err
}

// graft puts an exemption into the tree: where the file defines or uses the rule, or else
// into a new item of use.
func graft(root *yaml.Node, id string, exemption *yaml.Node) addition {
	used := mapping(scalar("id"), scalar(id), scalar("exempt"), list(exemption))
	for _, section := range [...]string{"gates", "scripts", "use"} {
		for _, item := range items(member(root, section)) {
			switch name := member(item, "id"); {
			case item.Kind == yaml.ScalarNode && item.Value == id:
				used.Content[1].LineComment = item.LineComment
				added := addition{list(new(*used)), item.Line, item.Column - 3, true}
				used.HeadComment = item.HeadComment
				*item = *used
				return added
			case name != nil && name.Value == id:
				return prepend(item, "exempt", exemption, name.Line+1)
			}
		}
	}
	return prepend(root, "use", used, 0)
}

// prepend makes an item the first of a mapping's list. A key that is new goes before a line.
func prepend(parent *yaml.Node, key string, item *yaml.Node, line int) addition {
	parent.Style = 0
	old := member(parent, key)
	if old == nil {
		parent.Content = append(parent.Content, scalar(key), list(item))
		return addition{node: mapping(scalar(key), list(item)), line: line, indent: parent.Column - 1}
	}
	added := addition{node: list(item), line: old.Line, indent: old.Column - 1}
	rest := items(old)
	*old = *list(append([]*yaml.Node{item}, rest...)...)
	return added
}

// items returns a list's values, where a single one may stand for the list.
func items(n *yaml.Node) []*yaml.Node {
	switch {
	case n == nil || n.Tag == "!!null":
		return nil
	case n.Kind == yaml.AliasNode && n.Alias.Kind == yaml.SequenceNode:
		return slices.Clone(n.Alias.Content)
	case n.Kind != yaml.SequenceNode:
		*n = *list(new(*n))
	}
	return n.Content
}

func member(n *yaml.Node, key string) *yaml.Node {
	if n.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

func scalar(s string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s}
}

func list(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

func mapping(pairs ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: pairs}
}

func encode[T any](value T) (string, error) {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return out.String(), err
}

func sameData(a, b string) bool {
	var first, second any
	err := errors.Join(yaml.Unmarshal([]byte(a), &first), yaml.Unmarshal([]byte(b), &second))
	return err == nil && reflect.DeepEqual(first, second)
}

// withEndsOf gives lines the endings that a file has.
func withEndsOf(file, lines string) string {
	if strings.Contains(file, "\r\n") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}
