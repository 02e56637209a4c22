package yamldoc

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/text"
)

// Type is what a scalar must be.
type Type uint8

// The types of scalars. The zero Type takes no scalar.
const (
	Text     Type = iota + 1 // not empty
	AnyText                  // may be empty or null
	Boolean                  // true or false
	Count                    // a whole number from 0
	Positive                 // a whole number from 1
	Duration                 // 30s, 10m, or seconds
	Date                     // 2006-01-02
	Anything                 // also any list or mapping
)

var typeNames = [...]string{
	Text:     "text",
	AnyText:  "text",
	Boolean:  "true or false",
	Count:    "a whole number",
	Positive: "a whole number from 1 up",
	Duration: "a time above zero, such as 30s, 10m or 2h",
	Date:     "a date such as 2030-12-31",
	Anything: "a value",
}

// Shape says what a value may be. Check and Schema both read it, so an editor
// and the program cannot disagree. A Shape may take a scalar and a mapping.
type Shape struct {
	// Name is what messages and the schema call it. A Shape that holds itself needs one.
	Name string

	Scalar   Type
	Choices  []string // the only texts allowed
	Suggests []string // texts for an editor to offer

	Keys   []Key  // a mapping with these keys
	Values *Shape // or with any keys
	Spare  string // keys with this prefix are ignored, and can hold anchors

	Each *Shape // a list of these, or a single one; a mapping is held to Keys if there are any

	MayBeEmpty bool // of a list or a mapping
}

// One returns the Shape of a single scalar.
func (t Type) One() *Shape { return &Shape{Scalar: t} }

// Some returns the Shape of a list of s, or a single one.
func (s *Shape) Some() *Shape { return &Shape{Each: s} }

// Choice returns the Shape of one of some texts.
func Choice[T ~string](name string, choices ...T) *Shape {
	s := &Shape{Name: name, Scalar: Text}
	for _, c := range choices {
		s.Choices = append(s.Choices, string(c))
	}
	return s
}

// Key is one key of a mapping.
type Key struct {
	Name     string
	Shape    *Shape
	Doc      string
	Required bool
}

func (s *Shape) key(name string) *Key {
	if s.Each != nil && s.Keys == nil {
		return s.Each.key(name)
	}
	if i := slices.IndexFunc(s.Keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return &s.Keys[i]
	}
	return nil
}

func (s *Shape) keyNames() []string {
	names := make([]string, len(s.Keys))
	for i, k := range s.Keys {
		names[i] = k.Name
	}
	return names
}

func (s *Shape) takesMapping() bool { return s.Keys != nil || s.Values != nil }

// wants describes the values that fit.
func (s *Shape) wants() string {
	if s.Each != nil {
		return s.Each.wants()
	}
	var forms []string
	if s.Choices != nil {
		forms = append(forms, "one of "+firstFew(s.Choices))
	} else if s.Scalar != 0 {
		forms = append(forms, typeNames[s.Scalar])
	}
	if s.Keys != nil {
		forms = append(forms, "a mapping with keys such as "+firstFew(s.keyNames()))
	} else if s.Values != nil {
		forms = append(forms, "a mapping of names to values")
	}
	return strings.Join(forms, ", or ")
}

func firstFew(words []string) string {
	const few = 5
	if len(words) > few {
		return strings.Join(words[:few], ", ") + ", …"
	}
	return strings.Join(words, ", ")
}

// Check returns every way in which a document departs from the Shape.
func (s *Shape) Check(root *Node) error {
	var c checker
	c.value(root, s, place{label: "the file"})
	return c.Err()
}

type checker struct{ Faults }

// place is where a value stands.
type place struct {
	label  string // its key, in quotes
	parent *Shape // the mapping that has that key
}

func (c *checker) value(n *Node, s *Shape, in place) {
	empty := n.Kind != Scalar && len(n.children) == 0
	bareBraces := n.Kind == Mapping && n.flow && len(n.children) == 1 && n.children[0].Kind == Null
	switch {
	case s.Scalar == Anything, empty && s.MayBeEmpty, n.Kind == Null && s.Scalar == AnyText:
	case n.Kind == Null && n.text != "":
		c.Add(n.At, "YAML reads %s as no value; put it in quotes", n.text)
	case empty:
		c.Add(n.At, "%s is empty; remove it, or give it %s", in.label, s.wants())
	case s.Each != nil && (n.Kind != Mapping || s.Keys == nil):
		for _, item := range n.Items() {
			c.value(item, s.Each, in)
		}
	case n.Kind == Scalar && s.Scalar != 0:
		c.scalar(n, s, in)
	case bareBraces && (s.Scalar != 0 || s.Each != nil):
		c.Add(n.At, "YAML takes {%s} for a mapping; put the text in quotes", n.children[0].Key)
	case n.Kind == Mapping && s.takesMapping():
		c.mapping(n, s, in)
	case n.Kind == Mapping && s.Scalar == Text && s.Choices == nil:
		c.Add(n.At, `%s takes text, not a mapping; `+
			`put text that holds ": " or starts with { in quotes`, in.label)
	case n.Kind == List && s.key("any") != nil:
		c.Add(n.At, `%s cannot be a list; put the list under "any" or under "all"`, in.label)
	default:
		forms := [...]string{Scalar: "a single word or text", List: "a list", Mapping: "a mapping"}
		c.Add(n.At, "%s cannot be %s; give it %s", in.label, forms[n.Kind], s.wants())
	}
}

func (c *checker) scalar(n *Node, s *Shape, in place) {
	switch {
	case s.Choices != nil && !slices.Contains(s.Choices, n.text):
		word := n.text
		if word == "false" && slices.Contains(s.Choices, "off") { // as a YAML 1.1 tool writes it back
			word = "off"
		}
		c.Add(n.At, "unknown %s %q; %s", s.Name, n.text, text.Hint(word, s.Choices))
	case !s.Scalar.fits(n.text):
		c.Add(n.At, "%s cannot be %q; give it %s", in.label, n.text, s.wants())
	}
}

func (t Type) fits(s string) bool {
	switch t {
	case Text:
		return s != ""
	case Boolean:
		_, ok := ParseBool(s)
		return ok
	case Count, Positive:
		number, err := strconv.ParseUint(s, 10, 31)
		return err == nil && (number > 0 || t == Count)
	case Duration:
		_, ok := parseDuration(s)
		return ok
	case Date:
		_, err := time.Parse(time.DateOnly, s)
		return err == nil
	}
	return true
}

func (c *checker) mapping(n *Node, s *Shape, in place) {
	misspelt := false
	for _, member := range n.children {
		inside := place{strconv.Quote(member.Key), s}
		switch key := s.key(member.Key); {
		case member.Key == "":
			c.Add(member.KeyAt, "a key is empty; name it")
		case key != nil:
			c.value(member, key.Shape, inside)
		case s.Values != nil:
			c.value(member, s.Values, inside)
		case s.Spare == "" || !strings.HasPrefix(member.Key, s.Spare):
			c.Add(member.KeyAt, "unknown key %q; %s", member.Key, keyHint(n, member, s, in.parent))
			misspelt = true
		}
	}
	for _, key := range s.Keys {
		if key.Required && n.Get(key.Name) == nil && !misspelt {
			c.Add(n.At, "%q is missing; add it, with %s", key.Name, key.Shape.wants())
		}
	}
}

// keyHint guesses how an unknown key came about: it is cut-off text, stands at
// the wrong level, or is misspelt.
func keyHint(n, member *Node, s, parent *Shape) string {
	name := member.Key
	switch {
	case n.flow && member.Kind == Null && strings.Contains(name, ":"):
		return "put a space after the colon"
	case n.flow && member.Kind == Null:
		return "inside { } a comma ends a value, so put text in quotes and a list in [ ]"
	case name == "true" && s.key("on") != nil:
		return `did you mean "on"? A YAML 1.1 tool may have rewritten it`
	}
	if owner := s.owner(name); owner != "" {
		return "it belongs under " + strconv.Quote(owner)
	}
	if parent == nil {
		return text.Hint(name, s.keyNames())
	}
	if parent.key(name) != nil {
		return "it belongs one level up, so indent it less"
	}
	// Rules and their kin are lists of named mappings: the key may suit another list.
	owner := parent.owner(name)
	if s.Name != "" && owner != "" && parent.key(owner).Shape.Each != nil {
		return "it belongs in an entry of " + strconv.Quote(owner)
	}
	return text.Hint(name, s.keyNames())
}

// owner returns the first key of s whose value can have a key of that name.
func (s *Shape) owner(name string) string {
	for _, key := range s.Keys {
		if key.Shape.key(name) != nil {
			return key.Name
		}
	}
	return ""
}
