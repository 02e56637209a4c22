package yamledit

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// list is the value of one key of a mapping, as the file's lines have it.
type list struct {
	*file
	parent     *yaml.Node
	name       string
	key, value *yaml.Node // nil if the mapping lacks the key
	next       int        // the line after the value, from 0
	inFlow     bool       // the mapping, or something around it, is written in brackets
}

// section returns a list at the top of a file.
func section(text, name string) (*list, error) {
	f, err := parse(text)
	if err != nil {
		return nil, err
	}
	end := slices.IndexFunc(f.lines, func(line string) bool {
		line, _, _ = strings.Cut(line, " #")
		return strings.TrimRight(line, " \r\n") == "..."
	})
	if end < 0 {
		end = len(f.lines)
	}
	return f.listIn(f.root(), name, end), nil
}

// listIn returns a list of a mapping that ends before a line.
func (f *file) listIn(parent *yaml.Node, name string, end int) *list {
	l := &list{file: f, parent: parent, name: name, next: end}
	l.inFlow = parent.Style&yaml.FlowStyle != 0
	for pair := range slices.Chunk(parent.Content, 2) {
		if l.key != nil {
			l.next = pair[0].Line - 1
			break
		}
		if pair[0].Value == name {
			l.key, l.value = pair[0], pair[1]
		}
	}
	return l
}

// below returns a list of the item at an index. An item that is only a name becomes a
// mapping with that id.
func (l *list) below(index int, name string) *list {
	items := l.items()
	item := *items[index] // a copy, so that its aliases keep their meaning
	end := l.next
	if l.spliceable() {
		if index+1 < len(items) {
			end = items[index+1].Line - 1
		}
		end = l.endBefore(end, l.dash(&item))
	}
	if id := item; id.Kind == yaml.ScalarNode {
		if l.spliceable() {
			l.lines[id.Line-1] = strings.Replace(l.lines[id.Line-1], "- ", "- id: ", 1)
		}
		item = yaml.Node{Kind: yaml.MappingNode, Column: id.Column, HeadComment: id.HeadComment}
		id.HeadComment = ""
		item.Content = []*yaml.Node{{Kind: yaml.ScalarNode, Value: "id"}, &id}
	}
	inner := l.listIn(&item, name, end)
	inner.inFlow = inner.inFlow || !l.spliceable()
	items[index] = &item
	l.set(items)
	return inner
}

// single reports whether one item stands for the list.
func (l *list) single() bool {
	return l.value.Kind == yaml.MappingNode ||
		(l.value.Kind == yaml.ScalarNode && l.value.Tag != "!!null")
}

func (l *list) items() []*yaml.Node {
	switch {
	case l.value == nil:
		return l.inherited()
	case l.single():
		return []*yaml.Node{l.value}
	}
	return slices.Clone(cmp.Or(l.value.Alias, l.value).Content)
}

// inherited returns the items that the mapping has through <<, which a key of its own would hide.
func (l *list) inherited() []*yaml.Node {
	var merged map[string]yaml.Node
	_ = l.parent.Decode(&merged) // the edit's own check reports what cannot be decoded
	value, has := merged[l.name]
	if !has {
		return nil
	}
	return (&list{value: &value}).items()
}

// idOf returns the id that an item has, or is.
func idOf(item *yaml.Node) string {
	var named struct{ ID string }
	if item.Kind == yaml.MappingNode && item.Decode(&named) == nil {
		return named.ID
	}
	return item.Value
}

// set gives the list other items in the tree, in block style. The lines stay as they are.
func (l *list) set(items []*yaml.Node) {
	value := &yaml.Node{Kind: yaml.SequenceNode, Content: items}
	l.parent.Style = 0
	if l.key == nil {
		key := &yaml.Node{Kind: yaml.ScalarNode, Value: l.name}
		l.parent.Content = append(l.parent.Content, key, value)
		return
	}
	if !l.single() {
		value.HeadComment, value.FootComment = l.value.HeadComment, l.value.FootComment
		l.key.LineComment = cmp.Or(l.key.LineComment, l.value.LineComment)
	}
	l.parent.Content = slices.Clone(l.parent.Content) // a copied item shares it
	l.parent.Content[slices.Index(l.parent.Content, l.value)] = value
}

// spliceable reports whether each item there is starts a line of its own with a dash.
func (l *list) spliceable() bool {
	if l.inFlow || l.value == nil {
		return !l.inFlow
	}
	dashless := func(item *yaml.Node) bool { return l.dash(item) < 0 }
	isList := !l.single() && l.value.Kind != yaml.AliasNode
	return isList && !slices.ContainsFunc(l.value.Content, dashless)
}

// dash returns the indentation of an item's dash, or -1 if its line does not start with one.
func (f *file) dash(item *yaml.Node) int {
	line := f.lines[min(item.Line, len(f.lines))-1]
	if rest := strings.TrimLeft(line, " "); strings.HasPrefix(rest, "- ") {
		return len(line) - len(rest)
	}
	return -1
}

// endBefore returns where an item ends, given the line on which the next thing
// starts. Blank lines, and comments that are not indented below it, are not its own.
func (f *file) endBefore(next, indent int) int {
	for ; ; next-- {
		line := f.lines[next-1]
		rest := strings.TrimLeft(line, " \t\r\n")
		if rest != "" && (rest[0] != '#' || len(line)-len(rest) > indent) {
			return next
		}
	}
}
