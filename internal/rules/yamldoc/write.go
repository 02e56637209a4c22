package yamldoc

import (
	"cmp"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"

	"hookmux/internal/event"
	"hookmux/internal/rules/yamledit"
)

// JSON returns n as JSON. What JSON has no literal for, such as 010, is a string.
func (n *Node) JSON() string {
	switch {
	case n.Is(Mapping):
		var members event.Object
		for _, member := range n.children {
			members.JSON(member.Key, member.JSON())
		}
		return cmp.Or(members.String(), "{}")
	case n.Is(List):
		return event.List(n.children, (*Node).JSON)
	case !n.Is(Scalar):
		return "null"
	case n.Literal && gjson.Valid(n.text):
		return n.text
	}
	return event.Quote(n.text)
}

// YAML returns a document in which key holds a list with n as its only item.
func (n *Node) YAML(key string) (string, error) {
	return yamledit.Encode(map[string][]*yaml.Node{key: {n.graph()}})
}

func (n *Node) graph() *yaml.Node {
	kinds := [...]yaml.Kind{yaml.ScalarNode, yaml.ScalarNode, yaml.SequenceNode, yaml.MappingNode}
	y := &yaml.Node{Kind: kinds[n.Kind], Value: n.text}
	if n.flow {
		y.Style = yaml.FlowStyle
	}
	if n.Kind == Scalar && !n.Literal {
		y.Tag = "!!str"
	}
	for _, child := range n.children {
		if n.Kind == Mapping {
			y.Content = append(y.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: child.Key})
		}
		y.Content = append(y.Content, child.graph())
	}
	return y
}
