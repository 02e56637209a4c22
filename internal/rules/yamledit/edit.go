package yamledit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// ErrNoItem says that a section has no item with the id.
var ErrNoItem = errors.New("no item has that id")

// Append adds items to the end of a section. They are the text of a list with dashes.
func Append(text, name, items string) (string, error) {
	l, err := section(text, name)
	if err != nil {
		return "", err
	}
	return l.add(items)
}

// AppendBelow is Append for the list under a key of a section's item.
func AppendBelow(text, name, id, key, items string) (string, error) {
	l, err := section(text, name)
	if err != nil {
		return "", err
	}
	index := slices.IndexFunc(l.items(), func(item *yaml.Node) bool { return idOf(item) == id })
	if index < 0 {
		return "", ErrNoItem
	}
	return l.below(index, key).add(items)
}

// add returns the smallest edit that means what the changed tree does.
func (l *list) add(items string) (string, error) {
	var added yaml.Node
	if err := yaml.Unmarshal([]byte(items), &added); err != nil || len(added.Content) == 0 {
		return strings.Join(l.lines, ""), err
	}
	l.set(append(l.items(), added.Content[0].Content...))
	agrees, err := l.agreesWith()
	if err != nil {
		return "", err
	}
	if !l.spliceable() {
		if text := l.withinLine(items, agrees); text != "" {
			return text, nil
		}
	} else if text := l.spliced(items); agrees(text) {
		return text, nil
	}
	if text, err := l.anew(agrees); err != nil || agrees(text) {
		return text, err
	}
	return "", errors.New(`"` + l.name + `" cannot be changed by itself; write it with no anchor`)
}

// spliced returns the text with the lines of more items, for a list that is spliceable.
func (l *list) spliced(items string) string {
	margin := strings.Repeat(" ", l.parent.Column-1)
	at := l.next
	indent := margin + "  "
	var block strings.Builder
	switch {
	case l.key == nil && l.parent == l.root():
		block.WriteString("\n" + margin + l.name + ":\n")
	case l.key == nil:
		block.WriteString(margin + l.name + ":\n")
	case len(l.value.Content) == 0:
		at = l.key.Line
		key, value, _ := strings.Cut(l.lines[at-1], ":")
		if _, comment, commented := strings.Cut(value, "#"); commented {
			l.lines[at-1] = key + ": #" + comment
		} else {
			l.lines[at-1] = key + ":" + l.newline
		}
	default:
		dash := l.dash(l.value.Content[0])
		at = l.endBefore(l.next, dash)
		indent = strings.Repeat(" ", dash)
	}
	for line := range strings.Lines(items) {
		block.WriteString(indent + line)
	}
	added := strings.ReplaceAll(block.String(), "\n", l.newline)
	return strings.Join(slices.Insert(l.lines, at, added), "")
}

// Remove takes the items with some ids out of a section.
func Remove(text, name string, ids map[string]bool) (string, error) {
	l, err := section(text, name)
	if err != nil {
		return "", err
	}
	goes := func(item *yaml.Node) bool { return ids[idOf(item)] }
	left := slices.DeleteFunc(l.items(), goes)
	if !l.spliceable() {
		l.set(left)
		agrees, err := l.agreesWith()
		if err != nil {
			return "", err
		}
		return l.anew(agrees)
	}
	next := l.next
	for _, item := range slices.Backward(l.items()) {
		if goes(item) {
			clear(l.lines[item.Line-1 : l.endBefore(next, l.dash(item))])
		}
		next = item.Line - 1
	}
	if len(left) == 0 && l.key != nil && !strings.Contains(l.lines[l.key.Line-1], "#") {
		from := l.key.Line - 1
		if from > 0 && strings.TrimSpace(l.lines[from-1]) == "" {
			from--
		}
		l.lines = slices.Delete(l.lines, from, l.key.Line)
	}
	return cmp.Or(strings.Join(l.lines, ""), "version: 1"+l.newline), nil
}
