package yamldoc

import (
	"strings"
	"testing"
	"time"
)

func parse(t *testing.T, source string) *Node {
	t.Helper()
	root, err := Parse("f", source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return root
}

// A rule's revision is a digest of this form, so it must never change.
func TestCanonicalIsTheSameForEverySpelling(t *testing.T) {
	const want = `{"a":"1","b":["x","y"]}`
	for name, source := range map[string]string{
		"block":           "a: 1\nb:\n  - x\n  - y\n",
		"flow":            "{a: 1, b: [x, y]}",
		"other order":     "b: [x, y]\na: 1",
		"quotes":          `{"a": '1', b: ["x", y]}`,
		"comments":        "# top\na: 1 # one\nb: [x, y]",
		"list of one":     "a: [1]\nb: [x, y]",
		"left out":        "id: r\na: 1\nb: [x, y]",
		"alias":           "id: &list [x, y]\na: 1\nb: *list",
		"merge":           "id: &base {a: 1, b: z}\n<<: *base\nb: [x, y]",
		"CR LF":           "a: 1\r\nb: [x, y]\r\n",
		"byte-order mark": "\uFEFFa: 1\nb: [x, y]",
		"blank with tab":  "a: 1\n\t\nb: [x, y]",
		"empty documents": "---\n---\na: 1\nb: [x, y]\n---\n",
	} {
		if got := parse(t, source).Canonical("id"); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestScalarsAreReadAsWritten(t *testing.T) {
	for _, c := range []struct {
		text     string
		boolean  bool
		number   int
		duration time.Duration
	}{
		{text: "off"},
		{text: "Yes", boolean: true},
		{text: "010", number: 10, duration: 10 * time.Second},
		{text: "1.5", duration: 1500 * time.Millisecond},
		{text: "2m", duration: 2 * time.Minute},
	} {
		n := parse(t, "a: "+c.text).Get("a")
		if n.Text() != c.text || n.Bool() != c.boolean || n.Int() != c.number {
			t.Errorf("%s: got %q, %v and %d", c.text, n.Text(), n.Bool(), n.Int())
		}
		if n.Duration() != c.duration {
			t.Errorf("%s: got %s, want %s", c.text, n.Duration(), c.duration)
		}
	}
}

func TestItems(t *testing.T) {
	for source, want := range map[string]int{"a: [x, y]": 2, "a: x": 1, "a: {}": 0, "a:": 0, "b: x": 0} {
		if got := len(parse(t, source).Get("a").Items()); got != want {
			t.Errorf("%s: got %d items, want %d", source, got, want)
		}
	}
}

func TestParseNamesThePlaceAndTheCause(t *testing.T) {
	tooDeep := strings.Repeat("[", MaxDepth+2) + strings.Repeat("]", MaxDepth+2)
	for _, c := range []struct{ source, want string }{
		{"a: 1\na: 2", `f:2:1: duplicate key "a", first on line 1`},
		{"a: 1\n---\nb: 2", "f:2:1: a second YAML document"},
		{"a:\n\tb: 1", "f:2:1: a tab in the indentation"},
		{"a: \xff", "f:1:4: the file is not UTF-8"},
		{"a: \x07", "f:1:4: control character U+0007"},
		{"a: *.go", "f:1:4: YAML takes text that starts with *"},
		{`a: "\d"`, "f:1:5: in double quotes a backslash"},
		{"a: 'open", "f:1:4: this quote is never closed"},
		{"a: stop: now", `f:1:8: unquoted text holds ": "`},
		{"a: !x y", "f:1:4: YAML takes !x for a tag"},
		{"a: runner #2", `f:1:4: YAML cuts this text off at "#2"`},
		{"<<: text", "f:1:5: << merges only mappings"},
		{tooDeep, "f:1:66: this nests past the limit"},
		{strings.Repeat("#", MaxSize+1), "f:1:1: the file is over the limit"},
	} {
		if _, err := Parse("f", c.source); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%.20q: got %v, want %s", c.source, err, c.want)
		}
	}
}
