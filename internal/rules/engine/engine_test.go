package engine_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

func compile(t *testing.T, yaml string) *rule.Set {
	t.Helper()
	set, err := config.Compile(config.File{Name: "test.yaml", Text: yaml})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func world(machine engine.Machine) *engine.World {
	return &engine.World{
		Now: time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC), Root: "/no/home/p", Home: "/no/home",
		Memory: &engine.Scratch{}, Machine: machine, Hosts: host.Catalog{},
	}
}

// play judges an event and remembers it, as the hook does.
func play(t *testing.T, set *rule.Set, w *engine.World, sketch event.Sketch) []engine.Result {
	t.Helper()
	e, err := host.Stage(&sketch, w.Root, "")
	if err != nil {
		t.Fatal(err)
	}
	call := engine.Begin(e, w)
	results := call.Judge(set)
	if err := call.Remember(); err != nil {
		t.Fatal(err)
	}
	return results
}

func bash(eventName, command string) event.Sketch {
	return event.Sketch{Event: eventName, Tool: event.Bash, Command: command}
}

func verdict(r engine.Result) string {
	return strings.Join(strings.Fields(string(r.Outcome)+" "+r.At+" "+string(r.Verb)), " ")
}

func TestOutcomeSaysWhy(t *testing.T) {
	for _, c := range []struct{ rule, command, want string }{
		{`when: {command: a}, deny: x`, "a", "fired deny"},
		{`when: {command: a}, deny: x, mode: shadow`, "a", "shadow deny"},
		{`when: {command: a, shell: {program: b}}, deny: x`, "a", "no_match shell"},
		{`when: {not: {command: a}}, deny: x`, "a", "no_match not command"},
		{`unless: {command: a}, deny: x`, "a", "unless command"},
		{`exempt: {when: {command: a}, reason: why, until: 2030-06-15}, deny: x`, "a", "exempt why"},
		{`exempt: {when: {command: a}, reason: why, until: 2030-06-14}, deny: x`, "a", "fired deny"},

		// Live state is unknown in a replay, unless something else decides.
		{`when: {command: a, file: {exists: x}}, deny: x`, "a", "unknown file"},
		{`when: {command: a, file: {exists: x}}, deny: x`, "b", "no_match command"},
		{`when: {any: [{command: a}, {env: {A: b}}]}, deny: x`, "a", "fired deny"},

		// Code that does not parse gets ask if it names what the rule guards.
		{`when: {shell: {program: git}}, deny: x`, `/bin/git push "`, "error ask"},
		{`when: {shell: {program: git}}, deny: x`, `echo "`, "no_match shell"},
		{`when: {reads: .env}, deny: x`, `cat .env "`, "error ask"},
		{`when: {shell: {unknown: true}}, deny: x`, `echo "`, "fired deny"},
		{`when: {shell: {program: git}}, deny: x`, strings.Repeat("(", 1<<20), "error ask"},

		// An allow must hold for every command, and an exception to it for only one.
		{`when: {shell: {program: [ls, head]}}, allow: true`, "ls | head", "fired allow"},
		{`when: {shell: {program: ls}}, allow: true`, "ls; make", "no_match shell"},
		{`when: {shell: {program: ls}}, allow: true`, `ls "`, "no_match shell"},
		{
			`when: {shell: {program: [ls, head]}}, unless: {shell: {program: head}}, allow: true`, "ls | head",
			"unless shell",
		},
		{`when: {shell: {program: cat, reads: "*.md"}}, allow: true`, "cat a.md .env", "no_match shell"},
		{`when: {reads: "*.md"}, allow: true`, "cat a.md; make", "no_match reads"},
		{`when: {shell: {program: cat, reads: a.md}}, allow: true`, "cat a*", "no_match shell"},
		{`when: {shell: {program: rm, target: inside}}, allow: true`, "rm a b", "fired allow"},
		{`when: {shell: {program: rm, target: inside}}, allow: true`, "rm a /b", "no_match shell"},
		{`when: {command: ^make test}, allow: true`, "make test -j2", "fired allow"},
		{`when: {command: ^make test}, allow: true`, "make test; rm a", "no_match command"},
		{`when: {command: ^make test.*}, allow: true`, "make test $(a)", "no_match command"},
		{`when: {shell: {program: ls}}, unless: {command: secret}, allow: true`, "ls; ls secret", "unless command"},
	} {
		results := play(t, compile(t, "gates: [{id: r, "+c.rule+"}]"), world(nil), bash(event.PreToolUse, c.command))
		if got := verdict(results[0]); got != c.want {
			t.Errorf("{%s} on %.40q: got %q, want %q", c.rule, c.command, got, c.want)
		}
	}
}

type panicking struct{ engine.Live }

func (panicking) Env(string) string { panic("broken") }

func TestAPanicCostsOnlyItsRule(t *testing.T) {
	set := compile(t, `
gates:
  - {id: broken, when: {env: {A: b}}, deny: x}
  - {id: sound, deny: x}
nudges:
  - {id: broken-nudge, when: {env: {A: b}}, context: x}`)
	results := play(t, set, world(panicking{}), bash(event.PreToolUse, "ls"))
	for i, want := range []string{"error ask", "fired deny", "error"} {
		if got := verdict(results[i]); got != want {
			t.Errorf("%s: got %q, want %q", results[i].Rule.ID, got, want)
		}
	}
}

type forgetful struct{ engine.Scratch }

func (*forgetful) Update(string, func(*engine.Mark)) error { return errors.New("disk full") }

func TestALimitThatCannotBeKeptCostsNoRefusal(t *testing.T) {
	w := world(nil)
	w.Memory = &forgetful{}
	results := play(t, compile(t, `gates: [{id: d, once: session, deny: x}, {id: a, once: session, allow: true}]`), w,
		bash(event.PreToolUse, "ls"))
	if results[0].Verb != rule.Deny || results[1].Verb != "" {
		t.Errorf("got %q and %q", verdict(results[0]), verdict(results[1]))
	}
}

func TestOnceAndCount(t *testing.T) {
	for limit, want := range map[string]string{
		"once: session":                    "x.....",
		"once: command":                    "xx....",
		"once: turn":                       "x..x..",
		"once: {per: session, within: 2m}": "x.x.x.",
		"count: {per: session, at: 4}":     "...x..",
		"count: {per: command, every: 2}":  "..xx..",
	} {
		set, w, got := compile(t, "nudges: [{id: r, "+limit+", message: x}]"), world(nil), ""
		for i, command := range strings.Fields("a b a b a b") {
			w.Now = w.Now.Add(time.Minute)
			if i%3 == 0 {
				play(t, set, w, event.Sketch{Event: event.UserPromptSubmit}) // with no id, as old clients send it
			}
			mark := "."
			if play(t, set, w, bash(event.PreToolUse, command))[0].Outcome == event.Fired {
				mark = "x"
			}
			got += mark
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", limit, got, want)
		}
	}
}

func TestHistory(t *testing.T) {
	past := []event.Sketch{
		bash(event.PostToolUse, "lint"),
		{Event: event.UserPromptSubmit},
		bash(event.PostToolUse, "build"),
		{Event: event.PostToolUse, Tool: "Edit", Path: "a.go"},
		bash(event.PostToolUseFailure, "check"),
		bash(event.PostToolUse, "vet > /tmp/out"),
		{Event: event.PostToolUse, Tool: event.Bash, Command: "theirs", Agent: "other"},
	}
	for history, want := range map[string]bool{
		"command: lint":                 true,
		"command: lint, since: prompt":  false,
		"command: build, since: prompt": true,
		"command: build, since: edit":   false,
		"command: check, since: edit":   true,
		"command: check, failed: false": false,
		"writes: '*.go', last: 3":       true,
		"writes: '*.go', last: 2":       false,
		"tool: Bash, at_least: 4":       true,
		"tool: Bash, at_least: 5":       false,
		"shell: {program: theirs}":      false,
	} {
		// On every event, so that what is kept from one to the next is tested too.
		set, w := compile(t, "nudges: [{id: r, on: [PostToolUse, Stop], when: {history: {"+history+"}}, message: x}]"),
			world(nil)
		for _, sketch := range past {
			play(t, set, w, sketch)
		}
		if got := play(t, set, w, event.Sketch{Event: event.Stop})[0]; got.Outcome.Hit() != want {
			t.Errorf("{%s}: got %s", history, verdict(got))
		}
	}
}

// counter is the real machine, and counts the directories that it is asked about.
type counter struct {
	engine.Live
	asked int
}

func (c *counter) IsWorktree(dir string) bool {
	c.asked++
	return c.Live.IsWorktree(dir)
}

func TestDeepDirectoriesAreSearchedOnce(t *testing.T) {
	const levels = 50
	for _, when := range []string{
		`{reads: [docs/plan.md]}`,
		`{shell: {program: cat, git: {branch: main}}}`,
		`{shell: {program: cat, git: {changed: "*.go"}}}`,
	} {
		set := compile(t, `gates: [{id: r, matcher: Bash, when: `+when+`, deny: x}]`)
		machine := &counter{}
		play(t, set, world(machine), bash(event.PreToolUse, strings.Repeat("cd a && cat b\n", levels)))
		if machine.asked < levels || machine.asked > 3*levels {
			t.Errorf("%s: %d lookups for %d directories with a file in each", when, machine.asked, levels)
		}
	}
}
