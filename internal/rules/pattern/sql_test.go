package pattern

import (
	"slices"
	"strings"
	"testing"
)

func TestStatements(t *testing.T) {
	for sql, want := range map[string]string{
		"a;\n b\n\tc ;;d":                        "a|b c|d",
		"a -- b; c\nd /* e;\n */f":               "a d f",
		`a 'b;''c' "d;" ` + "`e;`; f":            "a '''' \"\" ``|f",
		`a 'it\'s;'; b 'C:\'; c`:                 "a ''|b ''|c",
		"\\c shop\na\n.mode csv\n # b\nc \\G\nd": "a c|d",
		"a 'open; b":                             "a ''",
	} {
		if got := strings.Join(slices.Collect(Statements(sql)), "|"); got != want {
			t.Errorf("%q: got %q, want %q", sql, got, want)
		}
	}
}
