package pattern

import (
	"strings"
	"testing"
)

func TestStatements(t *testing.T) {
	for _, c := range [][2]string{
		{"a;\n b\n\tc ;;d", "a|b c|d"},
		{"a -- b; c\nd /* e;\n */f # g; h\n; // i\nj #> k", "a d f|j #> k"},
		{`a 'b;''c' "d;" ` + "`e;`; f", "a '''' \"\" ``|f"},
		{`a 'it\'s;', 'he\'s'; b 'C:\'; c`, "a '', ''|b ''|c"},
		{`a 'b\'; c'; d`, "a ''|d"},
		{"a 'open; b", "a ''"},
		{"\\c shop\n.mode csv\n # b\nc \\G\nuse a\nd\n.e()\nGO\nf; \\x \\\\ g", "c|d .e()|f|g"},
		{"a $$ b; 'c $$, $t$ $$; $t$, $1; d", "a '', '', $1|d"},
		{"DO $b$ BEGIN a $$;$$; b; END $b$; c", "DO|BEGIN a ''|b|END|c"},
		{"create trigger a begin b; c; END ; d; create trigger e; f", "create trigger a begin b c END|d|create trigger e|f"},
		{"DELIMITER $$\na$$\nb$$", "DELIMITER|a|b"},
		{"with a as (delete b (c) (select d)) e (f)", "select d|delete b (c) ()|with a as () e (f)"},
		{") (select g", "select g|) ("},
	} {
		if got := strings.Join(Statements(c[0]), "|"); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("do $a$ (select '\\') /* \n.b $a$ \\\\;")
	f.Fuzz(func(t *testing.T, sql string) {
		for _, statement := range Statements(sql) {
			if statement == "" || strings.ContainsAny(statement, ";\n") {
				t.Errorf("%q is not one statement on one line", statement)
			}
		}
	})
}
