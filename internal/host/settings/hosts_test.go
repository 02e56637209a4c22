package settings_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hookmux/internal/host/codex"
	"hookmux/internal/host/gemini"
	"hookmux/internal/host/settings"
)

func TestCommentsAroundHooksSurviveAnyEdit(t *testing.T) {
	layout := gemini.Host{}.Settings()
	rapid.Check(t, func(t *rapid.T) {
		// A bar is a gap that may hold a comment.
		const shape = `|{|"a":1|,|"hooks"|:|{|"AfterAgent":[|` + `{"hooks":[{"type":"command","command":"one"}]}|,|` +
			`{"hooks":[{"type":"command","command":"two"},{"type":"command","command":"three"}]}|]|}|}|`
		gap := rapid.SampledFrom([]string{"", " ", "\n  ", "/* note, */", " // note\n", "\r\n// note ]\r\n"})
		text := ""
		for part := range strings.SplitSeq(shape, "|") {
			text += part + gap.Draw(t, "gap")
		}
		f, err := layout.Parse(settings.Place{}, "s", text)
		if err != nil {
			t.Fatal(err)
		}
		added := []settings.Handler{layout.Handler("AfterAgent", "four"), layout.Handler("BeforeTool", "five")}
		if err := f.Add(added...); err != nil {
			t.Fatal(err)
		}
		var gone, left []settings.Handler
		for i, h := range f.Handlers() {
			if rapid.Bool().Draw(t, "goes") && (i != 3 || len(left) > 0) { // the event stays, with its comments
				gone = append(gone, h)
			} else {
				left = append(left, h)
			}
		}
		f.Remove(gone)
		notes := strings.Count(text, "note")
		if !slices.EqualFunc(f.Handlers(), left, settings.Handler.Equal) || strings.Count(f.Text(), "note") != notes {
			t.Fatalf("from %q\ncame %q", text, f.Text())
		}
	})
}

func TestNoGroupShiftsWhereTheHostGoesByPlace(t *testing.T) {
	layout := codex.Host{}.Settings()
	f := layout.None()
	_ = f.Add(layout.Handler("Stop", "a"), layout.Handler("Stop", "b"), layout.Handler("Stop", "c"))
	f, _ = layout.Parse(settings.Place{}, "s", f.Text())
	f.Remove([]settings.Handler{f.Handlers()[0], f.Handlers()[2]})
	if group, _ := f.Handlers()[0].Slot(); group != 1 || strings.Count(f.Text(), `"hooks"`) != 3 {
		t.Errorf("b has shifted, or c has left a group:\n%s", f.Text())
	}
	if f.Remove(f.Handlers()); !f.Empty() {
		t.Errorf("the empty group stays with nothing after it:\n%s", f.Text())
	}
}

func TestHooksInTOML(t *testing.T) {
	layout := codex.Host{}.Settings()
	f, err := layout.Parse(settings.Place{TOML: true}, "c", "\uFEFF"+`features.hooks = true
hooks.Stop = [{hooks = [{type = "command", command = """one"""}]}]
[[hooks.PreToolUse]]
matcher = 'Bash' # a comment
[[hooks.PreToolUse.hooks]]
type = "command"
command = "two\u00e9"
timeout = 1_0
[hooks.state."/a.b:stop:0:0"]
trusted_hash = "x"
`)
	if err != nil {
		t.Fatal(err)
	}
	two := layout.Handler("PreToolUse", "twoé")
	two.Matcher = "Bash"
	two.Timeout = 10 * time.Second
	got := f.Handlers()
	if !slices.EqualFunc(got, []settings.Handler{layout.Handler("Stop", "one"), two}, settings.Handler.Equal) ||
		got[1].Position != "c:5" || len(f.Events()) != 2 || !f.Get("features").Get("hooks").Bool() {
		t.Errorf("got %+v", got)
	}
	for text, want := range map[string]string{"a = 1\nb = \n": "c:2:", "[a": "c:1:", `a = "x`: "c:1:"} {
		_, err := layout.Parse(settings.Place{TOML: true}, "c", text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzTOML(f *testing.F) {
	f.Add("a.b = [1, {c = 'x'}]\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = 'command'\n[a.b.d]\n")
	f.Fuzz(func(_ *testing.T, text string) {
		if file, err := (codex.Host{}).Settings().Parse(settings.Place{TOML: true}, "c", text); err == nil {
			file.Flaws()
		}
	})
}
