// Package explain says why each rule fires, or does not, on one event. It asks
// the engine, and runs no action.
package explain

import (
	"cmp"
	"fmt"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
	"hookmux/internal/turn/drain"
)

// NotRouted is the outcome of a rule that is off, or is for other events or tools.
const NotRouted event.Outcome = "not_routed"

const noDecision = "none"

// Report is one event with what every rule makes of it.
type Report struct {
	Event    string    `json:"event"`
	Tool     string    `json:"tool,omitempty"`
	Commands []Command `json:"commands"`
	Unparsed []string  `json:"unparsed,omitempty"`
	Error    string    `json:"error,omitempty"` // why the line was not analysed
	Rules    []Verdict `json:"rules"`
	// Decision is that of the enforced gates: deny, ask, allow or none. Checks
	// and scripts are not run, so it leaves them out.
	Decision string `json:"decision"`
	// Held says why a stop that a gate refuses would be let go: budget or repeat.
	Held string `json:"held,omitempty"`

	headline string
}

// Command is one command that a shell line would run.
type Command struct {
	Program string   `json:"program"`
	Flags   []string `json:"flags,omitempty"`
	Args    []string `json:"args,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	Via     []string `json:"via,omitempty"`
	Reads   []string `json:"reads,omitempty"`
	Writes  []string `json:"writes,omitempty"`
	FedBy   []string `json:"fed_by,omitempty"`
	Runs    []string `json:"executes,omitempty"`
	Unknown bool     `json:"unknown,omitempty"`
}

// Verdict is what one rule makes of the event.
type Verdict struct {
	ID      string        `json:"id"`
	Outcome event.Outcome `json:"outcome"`
	Action  rule.Verb     `json:"action,omitempty"`
	At      string        `json:"at,omitempty"` // the key that decided against it, as in the trace
	Because string        `json:"because"`
	Text    string        `json:"reason,omitempty"`
	Input   string        `json:"input,omitempty"` // the tool's input after a rewrite
	// Skipped says that a script would be silent, and so is not started. Otherwise Started says why it is.
	Skipped bool   `json:"skipped,omitempty"`
	Started string `json:"started,omitempty"`

	background, builtin bool
}

// Event judges e by every rule of the set. It spends once and count in the
// world's Memory, so that must not be a live session's.
func Event(set *rule.Set, e *event.Event, world *engine.World) *Report {
	call := engine.Begin(e, world)
	return newReport(set, call, call.Decide(set, engine.DryRun{}))
}

func newReport(set *rule.Set, call *engine.Situation, decision engine.Decision) *Report {
	e := call.Event
	report := &Report{Event: e.Name, Tool: e.Tool, Commands: []Command{}, Rules: []Verdict{}, headline: Headline(e)}
	script, err := call.Shell()
	if err != nil {
		report.Error = err.Error()
	}
	report.Unparsed = script.Unparsed
	for _, cmd := range script.Commands {
		report.Commands = append(report.Commands, describe(cmd))
	}
	for _, result := range decision.Results {
		report.Rules = append(report.Rules, Verdict{
			ID: result.Rule.ID, Outcome: result.Outcome, Action: result.Verb, At: result.At,
			Because: because(call, result), Text: result.Text, Input: result.Input,
			builtin: result.Rule.Source != nil && result.Rule.Source.Builtin,
		})
	}
	for i := range set.Rules {
		if r := &set.Rules[i]; !r.Routed(e) {
			report.Rules = append(report.Rules, passedBy(r, e))
		}
	}
	for i := range set.Drains {
		report.Rules = append(report.Rules, drainVerdict(&set.Drains[i], call))
	}
	report.Decision = cmp.Or(decision.Answer.Decision.String(), noDecision)
	return report
}

// Headline names an event in one short line.
func Headline(e *event.Event) string {
	const longest = 200
	line := strings.TrimSpace(e.Name + " " + e.Tool)
	if subject := cmp.Or(e.Label(), e.Prompt, e.Reply); subject != "" {
		line += ": " + text.Head(subject, longest)
	}
	return line
}

func describe(cmd *command.Command) Command {
	c := Command{
		Program: cmd.Program, Flags: cmd.Flags, Dir: cmd.Dir, Via: cmd.Via, Unknown: cmd.Unknown,
		FedBy: programs(cmd.FedBy), Runs: programs(cmd.Executes),
	}
	for _, arg := range cmd.Args {
		c.Args = append(c.Args, arg.Text)
	}
	for _, file := range cmd.Files {
		if file.Write {
			c.Writes = append(c.Writes, file.Path)
		} else {
			c.Reads = append(c.Reads, file.Path)
		}
	}
	return c
}

func programs(commands []*command.Command) []string {
	var names []string
	for _, cmd := range commands {
		names = append(names, cmp.Or(cmd.Program, "?"))
	}
	return names
}

func passedBy(r *rule.Rule, e *event.Event) Verdict {
	v := Verdict{ID: r.ID, Outcome: NotRouted, At: "matcher", Because: "its matcher is " + r.Matcher.Source}
	switch {
	case r.Mode == rule.Off:
		v.At, v.Because = "mode", "its mode is off"
	case !r.On.Has(e.Kind):
		var names []string
		for _, kind := range r.On.Kinds() {
			names = append(names, kind.Name)
		}
		v.At, v.Because = "on", fmt.Sprintf("it is on %s", strings.Join(names, ", "))
	case r.If != "" && r.Matcher.Selects(e):
		v.At, v.Because = "if", "its if is "+r.If
	}
	return v
}

// Queued is the outcome of a drain entry that would test what the call writes.
const Queued event.Outcome = "queued"

func drainVerdict(d *rule.Drain, call *engine.Situation) Verdict {
	written := call.Written()
	switch {
	case d.Mode == rule.Off:
		return Verdict{ID: d.ID, Outcome: NotRouted, At: "mode", Because: "its mode is off"}
	case len(written) == 0:
		const because = "it tests a turn's edits at its end, and this call writes no file"
		return Verdict{ID: d.ID, Outcome: NotRouted, At: "on", Because: because}
	}
	targets, concerned := drain.Preview(d, call.Root(), written)
	if !concerned {
		const because = "its files and map take nothing that this call writes"
		return Verdict{ID: d.ID, Outcome: event.NoMatch, At: "files", Because: because}
	}
	return Verdict{ID: d.ID, Outcome: Queued, Because: "its targets that exist now: " + engine.Listed(targets)}
}
