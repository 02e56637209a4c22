package text

import "testing"

func TestText(t *testing.T) {
	for _, c := range [][2]string{
		{Head("aéééé", 7), "aé…"},
		{Head("abc", 3), "abc"},
		{Tail("ééééa", 7), "…éa"},
		{Ends("abcdefghijklmnopq", 12), "abcde…\n…q"},
		{Line("a\x1b[2J\n\u202e"), `a\x1b[2J\n\u202e`},
		{Lines("a\r\n\tb\a"), "a\n    b\\a"},
		{Quote("a/b.go"), "a/b.go"},
		{Quote("it's a"), `'it'\''s a'`},
		{Decode("\uFEFFé"), "é"},
		{Decode("\xff\xfe\xe9\x00"), "é"},
		{WithoutNumbers("3 failed in 0.12s"), "N failed in N.Ns"},
		{Hint("mather", []string{"mode", "matcher"}), `did you mean "matcher"?`},
		{Hint("zzz", []string{"mode", "on"}), "use one of: mode, on"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
