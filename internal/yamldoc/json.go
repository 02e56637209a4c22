package yamldoc

import (
	"strings"

	"github.com/tidwall/gjson"
)

// JSON returns n as JSON. What JSON has no literal for, such as 010, is a string.
func (n *Node) JSON() string {
	var parts []string
	switch {
	case n.Is(Mapping):
		for _, member := range n.children {
			parts = append(parts, quote(member.Key)+":"+member.JSON())
		}
		return object(parts...)
	case n.Is(List):
		for _, item := range n.children {
			parts = append(parts, item.JSON())
		}
		return "[" + strings.Join(parts, ",") + "]"
	case !n.Is(Scalar):
		return "null"
	case n.Literal && gjson.Valid(n.text):
		return n.text
	}
	return quote(n.text)
}
