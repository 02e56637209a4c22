package pattern

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLiteralTestNeverHidesAMatch(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "3000")
	pieces := strings.Fields(`a b ab K ſ é \x00 \x{FFFD} . \s \b ^ $ | ( ) ) (?i) (?i: (a|ab) (?i:ak|as)
		* + ? {2} {0,2} [ab] [^a] [kK]`)
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "source"), "")
		r, err := Compile(source)
		if err != nil {
			return
		}
		letters := []string{"a", "b", "A", "k", "K", "s", "É", "é", " ", "\x00", "\xff"}
		for _, s := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(letters), 0, 6), 10, 10).Draw(t, "texts") {
			if text := strings.Join(s, ""); r.Match(text) != regexp.MustCompile(source).MatchString(text) {
				t.Fatalf("%q on %q: the literal test %q hides a match", source, text, r.Needs)
			}
		}
	})
}

func TestLiteralTestRulesOutEverydayText(t *testing.T) {
	for _, source := range []string{`(?i)drop\s+database`, `\bgit\s+(push|commit)\b`, `AKIA[0-9A-Z]{16}`,
		`\b(npm|yarn)\s+add`, `(?i)(tell me|to you|sit|sus)\b.*`} {
		if r, err := Compile(source); err != nil || r.Could(&Text{Value: "git status && git add -A"}) {
			t.Errorf("%q would be compiled; error %v", source, err)
		}
	}
}

func TestLookAroundPointsToUnless(t *testing.T) {
	for _, source := range []string{`a(?=b)`, `a(?!b)`, `(?<=a)b`, `(?<!a)b`} {
		if _, err := Compile(source); err == nil || !strings.Contains(err.Error(), "unless") {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func place(abs string) Place {
	p := Place{Abs: abs}
	if rel, ok := strings.CutPrefix(abs, "/h/"); ok {
		p.Home = rel
	}
	if rel, ok := strings.CutPrefix(abs, "/h/p/"); ok {
		p.Rel = rel
	}
	return p
}

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		globs, path string
		want        bool
	}{
		{".env", "/elsewhere/.env", true},
		{".env* !.env.example", "/h/p/a/.env.local", true},
		{".env* !.env.example", "/h/p/a/.env.example", false},
		{"!*.md", "/h/p/a.go", true},
		{"web/**/*.ts", "/h/p/web/a.ts", true},
		{"web/**/*.ts", "/other/web/a.ts", false},
		{"vendor/", "/h/p/web/vendor/x/a.ts", true},
		{"./a.go", "/h/p/sub/a.go", false},
		{"~/.ssh/id_*", "/h/.ssh/id_rsa", true},
		{"/etc/**", "/etc/hosts", true},
	} {
		if got := Globs(strings.Fields(c.globs)).Match(place(c.path)); got != c.want {
			t.Errorf("%s on %s: got %v", c.globs, c.path, got)
		}
	}
}

func TestGlobsOverlapAShellPattern(t *testing.T) {
	globs := Globs{".env", "*.pem", "~/.ssh/id_*", "conf/a.ini", "/opt/tool", "**/bin/tool"}
	for path, want := range map[string]bool{
		"/h/p/.env*": true, "/h/p/.e*": true, "/h/p/certs/*.pem": true, "/h/.ssh/*": true,
		"/h/p/*": false, "/h/p/*.env": false, "/h/p/*.go": false,
		"/h/p/**/a.ini": true, "/h/p/c*/a.ini": true, "/h/p/src/**/a.ini": false, "/opt/*": true, "/h/p/bin/*": false,
	} {
		if got := globs.Overlap(place(path)); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func TestSentencesLeaveOutCodeAndQuotations(t *testing.T) {
	got := slices.Collect(Sentences("It’s **done**. See v1.2, or \"all pass. Yes\"!\r\n> quoted\n```\ncode\n```\n" +
		"- ran `go test` ok"))
	if want := []string{"It's done.", "See v1.2, or …!", "- ran … ok"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
