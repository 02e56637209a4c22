package session_test

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"testing"
	"time"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
)

// metered counts the entries that are read.
type metered struct {
	*session.Session
	read int
}

func (m *metered) History(agent string) iter.Seq[engine.Entry] {
	return func(yield func(engine.Entry) bool) {
		for entry := range m.Session.History(agent) {
			m.read++
			if !yield(entry) {
				return
			}
		}
	}
}

// unsummarized judges the whole history every time.
type unsummarized struct{ engine.Scratch }

func (*unsummarized) Summarize(string, *rule.Cond, engine.Summary) {}

func TestSummariesBoundTheWorkAndChangeNoVerdict(t *testing.T) {
	yaml := "gates:\n"
	for i, cond := range []string{
		"command: never", "command: rare", "command: rare, at_least: 9", "command: rare, since: prompt",
		"command: rare, since: prompt, at_least: 2", "command: rare, since: edit", "command: rare, last: 30",
	} {
		yaml += fmt.Sprintf("  - {id: r%d, on: Stop, when: {history: {%s}}, deny: x}\n", i, cond)
	}
	set, err := config.Compile(config.File{Name: "test.yaml", Text: yaml})
	if err != nil {
		t.Fatal(err)
	}
	kind, _ := event.Lookup(event.Stop)
	begin := func(memory engine.Memory) *engine.Situation {
		world := &engine.World{Root: "/p", Memory: memory, Hosts: host.Catalog{}}
		return engine.Begin(&event.Event{Kind: kind}, world)
	}
	state, plain, random := t.TempDir(), &unsummarized{}, rand.New(rand.NewPCG(1, 1))
	for i := range 4000 {
		entry := engine.Entry{Time: time.UnixMicro(int64(i)), Tool: event.Bash, Command: "ls", Cwd: "/p"}
		switch n := random.IntN(400); {
		case n < 3:
			entry.Command = "rare"
		case n == 3:
			entry.Edited = true
		case n == 4:
			entry = engine.Entry{Time: entry.Time}
		}
		s := &metered{Session: session.Open(state, "s1")}
		if err := errors.Join(s.Record("", entry), plain.Record("", entry)); err != nil {
			t.Fatal(err)
		}
		if s.Grown() {
			begin(s).Summarize(set)
		}
		if asked := random.IntN(20) == 0 && (i < 1000 || i > 3000); !asked {
			continue
		}
		for j, cond := range set.Histories() {
			s.read = 0
			got, want := begin(s).Probe(cond), begin(plain).Probe(cond)
			if got != want || s.read > 400 {
				t.Fatalf("r%d after %d calls: got %v from %d entries, want %v", j, i, got, s.read, want)
			}
		}
	}
}
