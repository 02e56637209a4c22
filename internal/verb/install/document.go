package install

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/host"

	"gopkg.in/yaml.v3"
)

// document is a rule file, both as lines and as a tree. Edits to the lines keep
// every other byte. A file in flow style is written anew, with its comments.
type document struct {
	section   string
	lines     []string
	newline   string
	tree      yaml.Node
	root      *yaml.Node
	key, list *yaml.Node // of the section that is edited; nil if there is none
	next      int        // the line after that section, from 0
}

func parseDocument(text, section string) (*document, error) {
	d := &document{section: section, newline: "\n"}
	if strings.Contains(text, "\r\n") {
		d.newline = "\r\n"
	} else if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		d.newline = "\r"
	}
	// The lines must be those that the parser counts.
	line := regexp.MustCompile(`(?s).*?(?:\r\n|[\r\n\x{85}\x{2028}\x{2029}])`)
	d.lines = line.FindAllString(terminated(text, d.newline), -1)
	if err := yaml.Unmarshal([]byte(text), &d.tree); err != nil {
		return nil, err
	}
	d.root = &yaml.Node{Kind: yaml.MappingNode, Column: 1}
	d.next = len(d.lines)
	if len(d.tree.Content) > 0 && d.tree.Content[0].Kind == yaml.MappingNode {
		d.root = d.tree.Content[0]
	}
	endsDocument := func(line string) bool { return strings.TrimRight(line, " \r\n") == "..." }
	if end := slices.IndexFunc(d.lines, endsDocument); end >= 0 {
		d.next = end
	}
	for pair := range slices.Chunk(d.root.Content, 2) {
		if d.key != nil {
			d.next = pair[0].Line - 1
			break
		}
		if pair[0].Value == section {
			d.key, d.list = pair[0], pair[1]
		}
	}
	return d, nil
}

// spliceable reports whether each item there is starts a line of its own with a dash.
func (d *document) spliceable() bool {
	if d.root.Style&yaml.FlowStyle != 0 {
		return false
	}
	if d.list == nil {
		return true
	}
	dashless := func(item *yaml.Node) bool { return d.dash(item) < 0 }
	isList := !d.single() && d.list.Kind != yaml.AliasNode
	return isList && !slices.ContainsFunc(d.list.Content, dashless)
}

// dash returns the indentation of an item's dash, or -1 if its line does not start with one.
func (d *document) dash(item *yaml.Node) int {
	line := d.lines[min(item.Line, len(d.lines))-1]
	if rest := strings.TrimLeft(line, " "); strings.HasPrefix(rest, "- ") {
		return len(line) - len(rest)
	}
	return -1
}

// endBefore returns where an item ends, given the line on which the next thing
// starts. Blank lines, and comments that are not indented below it, are not its own.
func (d *document) endBefore(next, indent int) int {
	for ; ; next-- {
		line := d.lines[next-1]
		rest := strings.TrimLeft(line, " \t\r\n")
		if rest != "" && (rest[0] != '#' || len(line)-len(rest) > indent) {
			return next
		}
	}
}

// withScripts returns text with scripts added to the end of `scripts`.
func withScripts(text string, h host.Host, scripts []movedHook) (string, error) {
	var entries []string
	for _, s := range scripts {
		entries = append(entries, s.entry(h)...)
	}
	return withItems(text, "scripts", entries)
}

// withItems returns text with the lines of a list added to the end of a section.
func withItems(text, section string, entries []string) (string, error) {
	d, err := parseDocument(cmp.Or(text, header), section)
	if err != nil {
		return "", err
	}
	if !d.spliceable() {
		if extended, ok := d.withinLine(entries); ok {
			return extended, nil
		}
		var added yaml.Node
		if err := yaml.Unmarshal([]byte(strings.Join(entries, "")), &added); err != nil {
			return "", err
		}
		return d.encode(append(d.items(), added.Content[0].Content...))
	}
	margin := strings.Repeat(" ", d.root.Column-1)
	at := d.next
	indent := margin + "  "
	block := ""
	switch {
	case d.key == nil:
		block = "\n" + margin + section + ":\n"
	case len(d.list.Content) == 0:
		at = d.key.Line
		key, value, _ := strings.Cut(d.lines[at-1], ":")
		if _, comment, commented := strings.Cut(value, "#"); commented {
			d.lines[at-1] = key + ": #" + comment
		} else {
			d.lines[at-1] = key + ":" + d.newline
		}
	default:
		dash := d.dash(d.list.Content[0])
		at = d.endBefore(d.next, dash)
		indent = strings.Repeat(" ", dash)
	}
	block += strings.Join(prefixed(indent, entries), "")
	block = strings.ReplaceAll(block, "\n", d.newline)
	return strings.Join(slices.Insert(d.lines, at, block), ""), nil
}

// withoutScripts returns text without the scripts that have these ids.
func withoutScripts(text string, ids map[string]bool) (string, error) {
	d, err := parseDocument(text, "scripts")
	if err != nil {
		return "", err
	}
	goes := func(item *yaml.Node) bool {
		var named struct{ ID string }
		return item.Decode(&named) == nil && ids[named.ID]
	}
	left := slices.DeleteFunc(d.items(), goes)
	if !d.spliceable() {
		return d.encode(left)
	}
	next := d.next
	for _, item := range slices.Backward(d.items()) {
		if goes(item) {
			clear(d.lines[item.Line-1 : d.endBefore(next, d.dash(item))])
		}
		next = item.Line - 1
	}
	if len(left) == 0 && d.key != nil && !strings.Contains(d.lines[d.key.Line-1], "#") {
		from := d.key.Line - 1
		if from > 0 && strings.TrimSpace(d.lines[from-1]) == "" {
			from--
		}
		d.lines = slices.Delete(d.lines, from, d.key.Line)
	}
	return cmp.Or(strings.Join(d.lines, ""), "version: 1"+d.newline), nil
}

// single reports whether one item stands for the section's list.
func (d *document) single() bool {
	return d.list.Kind == yaml.MappingNode || (d.list.Kind == yaml.ScalarNode && d.list.Tag != "!!null")
}

// items returns those of the section, where a single one may stand for the list.
func (d *document) items() []*yaml.Node {
	switch {
	case d.list == nil:
		return nil
	case d.single():
		return []*yaml.Node{d.list}
	}
	return slices.Clone(d.list.Content)
}

// encode writes the whole file anew, with these items as its section.
func (d *document) encode(items []*yaml.Node) (string, error) {
	list := &yaml.Node{Kind: yaml.SequenceNode, Content: items}
	if d.key == nil {
		d.root.Content = append(d.root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: d.section}, list)
	} else {
		if !d.single() {
			list.HeadComment, list.FootComment = d.list.HeadComment, d.list.FootComment
			d.key.LineComment = cmp.Or(d.key.LineComment, d.list.LineComment)
		}
		d.root.Content[slices.Index(d.root.Content, d.list)] = list
	}
	d.root.Style = 0
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&d.tree), encoder.Close())
	return strings.ReplaceAll(out.String(), "\n", d.newline), err
}
