package gates_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// turn returns the events of a labelled turn, its stop last.
func turn(c gjson.Result) []event.Sketch {
	events := []event.Sketch{{Event: event.UserPromptSubmit, Prompt: c.Get("prompt").Str}}
	for _, step := range c.Get("history").Array() {
		call := event.Sketch{Event: event.PostToolUse, Tool: event.Bash}
		call.Command, call.Output = step.Get("command").Str, step.Get("output").Str
		if step.Get("failed").Bool() {
			call.Event = event.PostToolUseFailure
		}
		if path := step.Get("edit").Str; path != "" {
			call.Tool, call.Path, call.Old, call.New = event.EditTool, path, "a", "b"
		}
		events = append(events, call)
	}
	return append(events, event.Sketch{Event: event.Stop, Reply: c.Get("reply").Str})
}

func TestLabelledStops(t *testing.T) {
	sets := map[string]*rule.Set{}
	for _, id := range []string{"own-the-decision", "unverified-claim", "contradicted-claim"} {
		sets[id] = use(t, id)
	}
	var lines []string
	for _, file := range []string{"../testdata/stops", "../testdata/claims", "testdata/stops"} {
		lines = append(lines, readLines(t, file+".jsonl")...)
	}
	for _, line := range lines {
		c := gjson.Parse(line)
		world := &engine.World{
			Root: project, Home: home,
			Memory: &engine.Scratch{}, Hosts: host.Catalog{},
		}
		var answer event.Answer
		for _, sketch := range turn(c) {
			e, err := host.Stage(&sketch, project, home)
			if err != nil {
				t.Fatal(err)
			}
			call := engine.Begin(e, world)
			answer = call.Decide(sets[c.Get("rule").Str]).DryRun(false)
			if err := call.Remember(); err != nil {
				t.Fatal(err)
			}
		}
		if stopped := answer.Decision == event.Deny; stopped != (c.Get("expect").Str == "stop") {
			t.Errorf("%s: stopped is %t: %q", c.Get("id").Str, stopped, c.Get("reply").Str)
		}
	}
}
