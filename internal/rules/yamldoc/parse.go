package yamldoc

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"hookmux/internal/rules/yamledit"
	"hookmux/internal/text"
)

// Limits on one file.
const (
	MaxSize      = 1 << 20 // bytes
	MaxDepth     = 64      // lists and mappings inside each other
	MaxKeys      = 1000    // of one mapping
	MaxExpansion = 2 << 20 // bytes that aliases add

	valueCost = 16 // what each value adds toward MaxExpansion, beyond its text
)

// Parse reads a file that holds one document. One with only comments gives a Null.
func Parse(name, source string) (*Node, error) {
	start := Position{name, 1, 1}
	if len(source) > MaxSize {
		const format = "the file is over the limit of %d MB; move long texts into files of their own"
		return nil, fault(start, format, MaxSize>>20)
	}
	source = yamledit.EmptyBlankLines(Clean(source))
	if err := checkCharacters(name, source); err != nil {
		return nil, err
	}
	reader := &lineReader{rest: source}
	documents, err := decode(reader)
	switch {
	case err != nil:
		read := len(source) - len(reader.rest)
		restOfLine := strings.IndexByte(reader.rest, '\n') + 1
		return nil, syntaxFault(name, source[:read+restOfLine], err)
	case len(documents) == 0:
		return &Node{At: start}, nil
	case len(documents) > 1:
		return nil, fault(Position{name, documents[1].Line, 1},
			"a second YAML document starts here; remove the --- line and join the two")
	}
	x := expander{file: name}
	root := x.expand(documents[0].Content[0], 0)
	if err := x.faults.Err(); err != nil {
		return nil, err
	}
	return root, nil
}

// Clean undoes what editors do to a file: UTF-16, a byte-order mark, and line
// ends other than a newline.
func Clean(source string) string {
	source = strings.ReplaceAll(strings.ReplaceAll(text.Decode(source), "\r\n", "\n"), "\r", "\n")
	return strings.TrimSuffix(source, "\n") + "\n"
}

func checkCharacters(name, source string) error {
	at := Position{name, 1, 1}
	for i, r := range source {
		switch {
		case r == 0 || (r == utf8.RuneError && !strings.HasPrefix(source[i:], "\uFFFD")):
			return fault(at, "the file is not UTF-8 text; save it as UTF-8")
		case r == '\n':
			at.Line++
			at.Col = 0
		case r != '\t' && unicode.IsControl(r):
			return fault(at, "control character %U; delete it", r)
		}
		at.Col++
	}
	return nil
}

// lineReader gives at most a line at a time, so that rest shows how far the parser got.
type lineReader struct{ rest string }

func (r *lineReader) Read(p []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	n := copy(p, r.rest)
	if end := bytes.IndexByte(p[:n], '\n'); end >= 0 {
		n = end + 1
	}
	r.rest = r.rest[n:]
	return n, nil
}

// decode returns the documents that hold something.
func decode(source io.Reader) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(source)
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		if document.Content[0].Tag != "!!null" {
			documents = append(documents, document)
		}
	}
}

// expander copies yaml.v3's graph into a tree, within the limits.
type expander struct {
	file    string
	faults  Faults
	alias   *yaml.Node // the outermost one that is being expanded
	added   int
	stopped bool
}

func (x *expander) at(y *yaml.Node) Position { return Position{x.file, y.Line, y.Column} }

func (x *expander) expand(y *yaml.Node, depth int) *Node {
	n := &Node{At: x.at(y), flow: y.Style&yaml.FlowStyle != 0}
	if !x.withinLimits(y, depth) {
		return n
	}
	if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") {
		x.faults.Add(n.At, "YAML takes %s for a tag; put text that starts with ! in quotes", y.Tag)
	}
	switch y.Kind {
	case yaml.AliasNode:
		if x.alias == nil {
			x.alias = y
			defer func() { x.alias = nil }()
		}
		return x.expand(y.Alias, depth)
	case yaml.SequenceNode:
		n.Kind = List
		for _, item := range y.Content {
			n.children = append(n.children, x.expand(item, depth+1))
		}
	case yaml.MappingNode:
		n.Kind = Mapping
		n.children = x.members(y, depth+1)
	default:
		x.scalar(n, y)
	}
	return n
}

func (x *expander) withinLimits(y *yaml.Node, depth int) bool {
	if x.alias != nil {
		x.added += valueCost + len(y.Value)
	}
	switch {
	case x.stopped:
	case x.added > MaxExpansion:
		x.faults.Add(x.at(x.alias), "aliases expand past the limit of %d MB; "+
			"use fewer aliases inside anchors", MaxExpansion>>20)
	case depth > MaxDepth:
		x.faults.Add(x.at(y), "this nests past the limit of %d levels; "+
			"flatten it, and use no alias inside its own anchor", MaxDepth)
	default:
		return true
	}
	x.stopped = true
	return false
}

func (x *expander) scalar(n *Node, y *yaml.Node) {
	n.text = y.Value
	n.quoted = y.Style != 0
	if y.Tag != "!!null" {
		n.Kind = Scalar
	}
	n.Literal = y.Tag == "!!int" || y.Tag == "!!float" || y.Tag == "!!bool"
	// Nobody starts a comment with a number right after the #: this is text, as in "use runner #2".
	comment := y.LineComment
	if y.Tag == "!!str" && !n.quoted && len(comment) > 1 && unicode.IsDigit(rune(comment[1])) {
		x.faults.Add(n.At, "YAML cuts this text off at %q; "+
			"put the text in quotes, or a space after the #", comment)
	}
}

func (x *expander) members(y *yaml.Node, depth int) []*Node {
	var members, merged []*Node
	lines := map[string]int{}
	for i := 0; i+1 < len(y.Content) && !x.stopped; i += 2 {
		key := x.expand(y.Content[i], depth)
		value := x.expand(y.Content[i+1], depth)
		line, seen := lines[key.text]
		switch {
		case y.Content[i].Tag == "!!merge":
			merged = append(merged, x.merge(value)...)
		case key.Kind == List || key.Kind == Mapping:
			x.faults.Add(key.At, "YAML takes this for a list or a mapping; "+
				"put text that starts with { or [ in quotes")
		case seen:
			x.faults.Add(key.At, "duplicate key %q, first on line %d; "+
				"keep one, and put all its entries under it", key.text, line)
		default:
			value.Key = key.text
			value.KeyAt = key.At
			lines[key.text] = key.At.Line
			members = append(members, value)
		}
	}
	for _, member := range merged {
		if _, seen := lines[member.Key]; !seen {
			members = append(members, member)
			lines[member.Key] = member.KeyAt.Line
		}
	}
	if len(members) > MaxKeys {
		x.faults.Add(x.at(y), "this mapping is over the limit of %d keys; split it", MaxKeys)
	}
	return members
}

func (x *expander) merge(value *Node) []*Node {
	var members []*Node
	for _, source := range value.Items() {
		if source.Kind != Mapping && !x.stopped {
			x.faults.Add(source.At, "<< merges only mappings; point it at the anchor of one")
		}
		members = append(members, source.Members()...)
	}
	return members
}
