package settings

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"hookmux/internal/event"
)

// tomlTree builds, from TOML, the tree that the same settings would have in JSON.
// The library's decoder would give no lines, and is several times the size of its parser.
type tomlTree struct {
	parser   unstable.Parser
	newlines []int
	members  map[tomlKey]*node
}

type tomlKey struct {
	table *node
	name  string
}

func parseTOML(name, text string) (*node, error) {
	text = strings.TrimPrefix(text, byteOrderMark)
	t := tomlTree{members: map[tomlKey]*node{}}
	for at, c := range []byte(text) {
		if c == '\n' {
			t.newlines = append(t.newlines, at)
		}
	}
	t.parser.Reset([]byte(text))
	root := &node{raw: "{"}
	for table := root; t.parser.NextExpression(); {
		switch e := t.parser.Expression(); e.Kind {
		case unstable.Table:
			table = t.find(root, e.Key())
		case unstable.ArrayTable:
			list := t.find(root, e.Key())
			table = &node{raw: "{", line: t.lineOf(e.Child())}
			list.raw = "["
			list.items = append(list.items, table)
		case unstable.KeyValue:
			t.set(t.find(table, e.Key()), e.Value())
		}
	}
	var fault *unstable.ParserError
	if errors.As(t.parser.Error(), &fault) {
		at := t.parser.Shape(t.parser.Range(fault.Highlight)).Start
		return nil, fmt.Errorf("%s:%d:%d: %s; mend the TOML", name, at.Line, at.Column, fault.Message)
	}
	render(root)
	return root, t.parser.Error()
}

func (t *tomlTree) lineOf(n *unstable.Node) int {
	line, _ := slices.BinarySearch(t.newlines, int(n.Raw.Offset))
	return line
}

// find returns the node that a dotted key names, and makes the tables on the way.
func (t *tomlTree) find(n *node, keys unstable.Iterator) *node {
	for keys.Next() {
		if n.isArray() && len(n.items) > 0 {
			n = n.items[len(n.items)-1]
		}
		key := tomlKey{n, string(keys.Node().Data)}
		if t.members[key] == nil {
			t.members[key] = &node{key: key.name, raw: "{", line: t.lineOf(keys.Node())}
			n.items = append(n.items, t.members[key])
		}
		n = t.members[key]
	}
	return n
}

func (t *tomlTree) set(n *node, value *unstable.Node) {
	data := string(value.Data)
	switch children := value.Children(); value.Kind {
	case unstable.InlineTable:
		for children.Next() {
			t.set(t.find(n, children.Node().Key()), children.Node().Value())
		}
	case unstable.Array:
		n.raw = "["
		for children.Next() {
			n.items = append(n.items, &node{raw: "{", line: n.line})
			t.set(n.items[len(n.items)-1], children.Node())
		}
	case unstable.Bool:
		n.raw = data
	case unstable.Integer:
		number, _ := strconv.ParseInt(data, 0, 64)
		n.raw = strconv.FormatInt(number, 10)
	default: // no setting for hooks is a fraction or a date
		n.raw = event.Quote(data)
	}
}

// render gives each table and array its JSON.
func render(n *node) {
	items := make([]string, len(n.items))
	for i, item := range n.items {
		render(item)
		items[i] = item.raw
		if n.isObject() {
			items[i] = event.Quote(item.key) + ":" + item.raw
		}
	}
	if n.isObject() {
		n.raw = "{" + strings.Join(items, ",") + "}"
	} else if n.isArray() {
		n.raw = "[" + strings.Join(items, ",") + "]"
	}
}
