// Package pattern matches text and paths for rules.
//
// Start with [Regex], which is compiled only when a text holds the literals that it needs, and
// [Globs], a list of path patterns with exceptions. [Sentences] and [Statements] cut prose and
// SQL into the pieces that an expression is tried on.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"hookmux/internal/rules/pattern/prefilter"
)

// Regex is a valid RE2 expression. It is two strings, so that it can be stored
// and loaded without being compiled.
type Regex struct {
	Source string
	Needs  string // the literals that any match holds; see package prefilter
}

// Text is a string that many expressions are tried on.
type Text struct {
	Value     string
	searched  prefilter.Text
	sentences []Text
	searches  []search // those that passed the literal test, and so were costly
}

// search is what an expression found in a Text.
type search struct {
	source string
	span   []int // nil if it found nothing
}

// find runs an expression once, however many conditions have it.
func (t *Text) find(r Regex) (span []int) {
	for _, s := range t.searches {
		if s.source == r.Source {
			return s.span
		}
	}
	span = r.Regexp().FindStringIndex(t.Value)
	t.searches = append(t.searches, search{r.Source, span})
	return span
}

// Sentences returns the text's own sentences, which are worked out once.
func (t *Text) Sentences() []Text {
	if t.sentences == nil {
		for sentence := range Sentences(t.Value) {
			t.sentences = append(t.sentences, Text{Value: sentence})
		}
	}
	return t.sentences
}

// Compile checks source and works out its literal test.
func Compile(source string) (Regex, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return Regex{}, explain(err)
	}
	return Regex{Source: source, Needs: prefilter.Encode(prefilter.Needs(tree))}, nil
}

func explain(err error) error {
	var fault *syntax.Error
	if !errors.As(err, &fault) {
		return err
	}
	for _, lookAround := range []string{"(?=", "(?!", "(?<=", "(?<!"} {
		if strings.HasPrefix(fault.Expr, lookAround) {
			const hint = `put what must not match under "unless"`
			return fmt.Errorf("RE2 has no look-around such as %s...); %s", lookAround, hint)
		}
	}
	return fmt.Errorf("bad regular expression: %s in `%s`; the syntax is RE2", fault.Code, fault.Expr)
}

// Find returns the first match in text.
func (r Regex) Find(text *Text) (match string, ok bool) {
	if !r.Could(text) {
		return "", false
	}
	span := text.find(r)
	if span == nil {
		return "", false
	}
	return text.Value[span[0]:span[1]], true
}

// Match reports whether s holds a match.
func (r Regex) Match(s string) bool {
	return r.Could(&Text{Value: s}) && r.Regexp().MatchString(s)
}

// Could is the literal test alone: if it is false, text holds no match.
func (r Regex) Could(text *Text) bool {
	text.searched.Value = text.Value
	return text.searched.SatisfiesEncoded(r.Needs)
}

var compiled sync.Map // source to *regexp.Regexp

// Regexp compiles r, once a process.
func (r Regex) Regexp() *regexp.Regexp {
	re, ok := compiled.Load(r.Source)
	if !ok {
		re, _ = compiled.LoadOrStore(r.Source, regexp.MustCompile(r.Source))
	}
	return re.(*regexp.Regexp)
}
