package match

import (
	"fmt"
	"testing"

	"hookmux/internal/script/predict/process"
)

func TestPython(t *testing.T) {
	for _, c := range []struct{ pattern, text, want string }{
		{`rm\s+(-\w+)`, "a rm  -rf", "[2 9 6 9]"},
		{`a$`, "a\n", "[0 1]"},
		{`a{,2}b`, "aaab", "[1 4]"},
		{`a{x}`, "a{x}", "[0 4]"},
		{`\s`, "a\x1c", "[1 2]"},
		{`\w+`, "— é1", "[4 7]"},
		{`\.env(?!\.sample)`, ".env.sample .env", "[12 16]"},
		{`(?<![\w-])rm\b`, "x-rm rm", "[5 7]"},
		{`(?i)[a-c]+X`, "-aBx", "[1 4]"},
		{`(a|ab)(c|bcd)*?$`, "abcd", "[0 4 0 1 1 4]"},
		{`(a*)*b`, "aab", "[0 3 2 2]"},
		{`(["'])x\1`, `"x' 'x'`, "[4 7 4 5]"},
		{"(?x) a + # more\n b", "aab", "[0 3]"},
		{`x|`, "a", "[0 0]"},
		{`b`, "a", "[]"},
		{`(?i)i`, "ı", "gives up"},
		{`a(?i)b`, "", "gives up"},
		{`[[:space:]]`, "", "gives up"},
		{`[a||b]`, "", "gives up"},
		{`(?<=a+)b`, "", "gives up"},
		{`a*+`, "", "gives up"},
		{`\e`, "", "gives up"},
		{`(a+)+$`, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab", "gives up"},
	} {
		search := func() (got string) {
			defer func() {
				if _, doubted := recover().(process.Doubt); doubted {
					got = "gives up"
				}
			}()
			return fmt.Sprint(Python(new(process.Budget), c.pattern, 0).Search(c.text, 0, 0))
		}
		if got := search(); got != c.want {
			t.Errorf("%s on %q: %s, want %s", c.pattern, c.text, got, c.want)
		}
	}
}
