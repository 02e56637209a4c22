package yamledit

import (
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// anew writes the whole file from its tree. The library drops or garbles some comments,
// mostly among brackets. Those go to the end.
func (f *file) anew(agrees func(string) bool) (string, error) {
	walk(&f.tree, func(node *yaml.Node) {
		if node.Tag == "!!merge" { // which would be spelled out
			node.Tag = ""
		}
	})
	text, err := Encode(&f.tree)
	if err == nil && !agrees(text) {
		walk(&f.tree, func(node *yaml.Node) {
			node.HeadComment, node.LineComment, node.FootComment = "", "", ""
		})
		text, err = Encode(&f.tree)
	}
	for _, comment := range f.commentsMissingFrom(text) {
		text += comment + "\n"
	}
	return strings.ReplaceAll(text, "\n", f.newline), err
}

func walk(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		walk(child, visit)
	}
}

// commentsMissingFrom returns the file's comments that a text lacks. A # starts a comment if
// the file means the same without the rest of its line.
func (f *file) commentsMissingFrom(text string) (missing []string) {
	data := func(lines []string) (value any) {
		_ = unmarshal(strings.Join(lines, ""), &value) // a broken text has no data
		return value
	}
	whole := data(f.original)
	for i, line := range f.original {
		for at, char := range line {
			if char != '#' {
				continue
			}
			rest := strings.TrimSpace(line[at:])
			if strings.Contains(text, rest+"\n") {
				break
			}
			without := slices.Clone(f.original)
			without[i] = line[:at] + f.newline
			if reflect.DeepEqual(data(without), whole) {
				missing = append(missing, rest)
				break
			}
		}
	}
	return missing
}
