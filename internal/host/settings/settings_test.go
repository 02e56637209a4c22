package settings_test

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
	"pgregory.net/rapid"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/settings"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func parse(text string) (*settings.File, error) {
	return claude.Host{}.Settings().Parse(settings.Place{}, "s", text)
}

func entryFor(program string, user bool, name string) settings.Handler {
	call := settings.Call{Program: program, User: user}
	return claude.Host{}.Entry(call, settings.Event{Name: name, On: name}, false)
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1,\n}":          "s:2:9: JSON allows no comma after the last item",
		"{\n  // mine\n}":            "s:2:3: JSON has no comments",
		"{\"a\": 1\n \"b\": 2}":      `s:2:2: found '"'; expected ',' or '}'`,
		"\uFEFF{'a': 1}":             `s:1:2: found '\''; expected a key in double quotes`,
		`{"é": tru}`:                 "s:1:7: found 't'; expected a value",
		`{"a": "C:\dir"}`:            "s:1:7: this string has an unknown escape",
		"{\"a\": \"b\n}":             "s:1:7: this string does not end on its line",
		`{"a": [`:                    "s:1:8: the file ends early",
		"{}\n{}":                     "s:2:1: found '{'; expected the end of the file",
		"{\n<<<<<<< HEAD\n":          "s:2:1: a merge conflict is unresolved",
		"\xff\xfe{\x00}\x00":         "s:1:1: the file is UTF-16",
		"[]":                         "s:1:1: settings are one JSON object",
		`{"hooks": {}, "hooks": {}}`: `s:1:15: "hooks" is given twice`,
		`{"hooks": {"Stop": [], "St\u006fp": []}}`: `s:1:24: "Stop" is given twice`,
		`{"a":` + strings.Repeat("[", 1<<20):       "s:1:206: values are nested more than 200 deep",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestHandlersAreReadWhole(t *testing.T) {
	f, err := parse(`{"hooks": {"PreToolUse": [{"matcher": "Bash", "note": 1, "hooks": [
		{"type": "command", "command": "node", "args": ["a b"], "timeout": 0.5, "onFailure": "block", "once": true},
		{"type": "command", "command": "x", "timeout": "5"}]}]}}`)
	if err != nil {
		t.Fatal(err)
	}
	want := settings.Handler{Event: "PreToolUse", Matcher: "Bash", Type: "command", Command: "node",
		Direct: true, Args: []string{"a b"},
		Timeout: time.Second / 2, FailClosed: true,
		Other: []event.Member{{Name: "note", Value: "1"}, {Name: "once", Value: "true"}}}
	if got := f.Handlers()[0]; !got.Equal(want) || got.Position != "s:2" {
		t.Errorf("got %+v", got)
	}
	if flaws := f.Flaws(); len(flaws) != 1 || !flaws[0].Fatal || flaws[0].Position != "s:3" {
		t.Errorf("flaws: %+v", flaws)
	}
}

func TestOwnHandlersAreKnownByTheirCommand(t *testing.T) {
	quoted := settings.Call{Program: "/opt/it's here/hm", User: true}
	entry := entryFor(quoted.Program, true, event.PreToolUse).Command
	for _, c := range []struct {
		command    string
		call       settings.Call
		dispatches bool
	}{
		{entry, quoted, true},
		{strings.Replace(entry, "Put its binary on PATH", "Ask the team", 1), quoted, true},
		{entryFor("/opt/hm", false, "PreCompact").Command, settings.Call{Program: "/opt/hm", User: false}, true},
		{"hookmux hook", settings.Call{Program: "hookmux", User: false}, true},
		{`exec "$HOME"/bin/hookmux hook --user Stop`, settings.Call{Program: "${HOME}/bin/hookmux", User: true}, true},
		{"DEBUG=1 hookmux hook Stop", settings.Call{}, true},
		{"hookmux hook Stop; ./mine.sh", settings.Call{}, true},
		{"$(pwd)/hookmux hook Stop", settings.Call{}, true},
		{"hookmux test", settings.Call{}, false},
		{"./hookmux-like.sh hook", settings.Call{}, false},
	} {
		h := settings.Handler{Type: "command", Command: c.command}
		if call, _ := h.Own(); call != c.call || h.Dispatches() != c.dispatches {
			t.Errorf("%s: got %+v, dispatches %t", c.command, call, h.Dispatches())
		}
	}
}

func anyHandler() *rapid.Generator[settings.Handler] {
	return rapid.Custom(func(t *rapid.T) settings.Handler {
		return settings.Handler{
			Event:   rapid.SampledFrom([]string{"PreToolUse", "Stop", "SessionStart"}).Draw(t, "event"),
			Matcher: rapid.SampledFrom([]string{"", "Bash", `a\.b`}).Draw(t, "matcher"),
			Type:    "command", Command: rapid.String().Draw(t, "command"),
			Timeout: time.Duration(rapid.IntRange(0, 9).Draw(t, "timeout")) * time.Second / 2,
		}
	})
}

// anyFile draws settings as different editors would save them.
func anyFile(t *rapid.T) *settings.File {
	const hooks = `"hooks":{"Stop":[{"hooks":[{"type":"command","command":"a && b <c"},` +
		`{"command":"\u00e9","type":"command"}]}]}`
	members := rapid.Permutation([]string{`"env":{"Z":"1","A":"{["}`, `"n":1.50`, `"list":[]`, hooks}).Draw(t, "order")
	text := "{" + strings.Join(members[:rapid.IntRange(0, 4).Draw(t, "members")], ",") + "}"
	if indent := rapid.SampledFrom([]string{"", "  ", "    ", "\t"}).Draw(t, "indent"); indent != "" {
		text = strings.TrimSpace(string(pretty.PrettyOptions([]byte(text), &pretty.Options{Indent: indent})))
	}
	text = rapid.SampledFrom([]string{"", "\uFEFF"}).Draw(t, "mark") + text
	text += rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end")
	f, err := parse(strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestRemovingWhatWasAddedRestoresEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFile(t)
		before := f.Text()
		old := f.Handlers()
		added := rapid.SliceOfN(anyHandler(), 1, 5).Draw(t, "added")
		for _, h := range added {
			if err := f.Add(h); err != nil || !slices.ContainsFunc(f.Handlers(), h.Equal) {
				t.Fatalf("%+v was not added (%v):\n%s", h, err, f.Text())
			}
		}
		if strings.Contains(before, "\r\n") && strings.Count(f.Text(), "\n") != strings.Count(f.Text(), "\r\n") {
			t.Fatalf("mixed line ends: %q", f.Text())
		}
		handlers := f.Handlers()
		if len(old) > 0 { // they are the first of their event
			first := slices.IndexFunc(handlers, old[0].Equal)
			handlers = slices.Delete(handlers, first, first+len(old))
		}
		f.Remove(handlers)
		if f.Text() != before {
			t.Fatalf("got %q, want %q", f.Text(), before)
		}
	})
}

func TestRemovingSomeHandlersLeavesTheRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFile(t)
		env := f.Get("env").Raw
		for _, h := range rapid.SliceOfN(anyHandler(), 0, 5).Draw(t, "added") {
			_ = f.Add(h)
		}
		var gone, left []settings.Handler
		for _, h := range f.Handlers() {
			if rapid.Bool().Draw(t, "goes") {
				gone = append(gone, h)
			} else {
				left = append(left, h)
			}
		}
		f.Remove(gone)
		if !slices.EqualFunc(f.Handlers(), left, settings.Handler.Equal) || f.Get("env").Raw != env {
			t.Fatalf("want %+v in:\n%s", left, f.Text())
		}
	})
}

func FuzzEdit(f *testing.F) {
	f.Add(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "hookmux hook"}, 1]}, []], "x": null}}`)
	f.Add("\uFEFF{\r\n\t\"a\": [1e3, \"\\\"\"]\r\n}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err != nil {
			return
		}
		valid := func() {
			if !gjson.Valid(strings.TrimPrefix(file.Text(), "\uFEFF")) {
				t.Fatalf("not JSON: %q", file.Text())
			}
		}
		valid()
		file.Flaws()
		for _, h := range file.Handlers() {
			h.Dispatches()
		}
		n := len(file.Handlers())
		if file.Add(entryFor(settings.Name, false, event.PreToolUse)) == nil && len(file.Handlers()) != n+1 {
			t.Fatalf("not one more handler: %q", file.Text())
		}
		valid()
		if file.Remove(file.Handlers()); len(file.Handlers()) > 0 {
			t.Fatalf("handlers are left: %q", file.Text())
		}
		valid()
	})
}
