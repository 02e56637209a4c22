// Package yamledit adds items to the lists of a rule file, and removes them.
//
// An edit changes only the lines that it must. Where the layout does not allow that, the
// file is written anew, with its comments. Start at Append, in edit.go.
package yamledit

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	encoding "hookmux/internal/text"
)

// file is a rule file, both as lines and as a tree.
type file struct {
	lines    []string
	original []string // the lines before any edit
	newline  string
	tree     yaml.Node
}

func parse(text string) (*file, error) {
	if !utf8.ValidString(text) { // UTF-16, which is written back as UTF-8
		text = encoding.Decode(text)
	}
	f := &file{newline: "\n"}
	if strings.Contains(text, "\r\n") {
		f.newline = "\r\n"
	} else if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		f.newline = "\r"
	}
	if text != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, f.newline) {
		text += f.newline
	}
	// The lines must be those that the parser counts.
	line := regexp.MustCompile(`(?s).*?(?:\r\n|[\r\n\x{85}\x{2028}\x{2029}])`)
	f.lines = line.FindAllString(text, -1)
	f.original = slices.Clone(f.lines)
	if err := unmarshal(text, &f.tree); err != nil {
		return nil, err
	}
	if len(f.tree.Content) == 0 || f.root().Kind != yaml.MappingNode {
		f.tree.Kind = yaml.DocumentNode
		f.tree.Content = []*yaml.Node{{Kind: yaml.MappingNode, Column: 1}}
	}
	return f, nil
}

// unmarshal reads a text as the rules are read, with tabs allowed on a blank line.
func unmarshal[T any](text string, into *T) error {
	return yaml.Unmarshal([]byte(EmptyBlankLines(text)), into)
}

// EmptyBlankLines removes the tabs that YAML forbids even on a line with nothing else.
func EmptyBlankLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if end := strings.TrimLeft(line, " \t"); end == "\n" || end == "\r\n" {
			line = end
		}
		out.WriteString(line)
	}
	return out.String()
}

func (f *file) root() *yaml.Node { return f.tree.Content[0] }

// agreesWith returns a test of whether a text holds the data that the tree has now.
func (f *file) agreesWith() (func(text string) bool, error) {
	var want any
	err := f.tree.Decode(&want)
	return func(text string) bool {
		var got any
		return unmarshal(text, &got) == nil && reflect.DeepEqual(got, want)
	}, err
}

// Encode writes a value as YAML, indented as the manual's examples are.
func Encode[T any](value T) (string, error) {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return out.String(), err
}
