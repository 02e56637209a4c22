// Package explain says why each rule fires, or does not, on one event. It asks
// the engine, and runs no action.
//
// Read makes the event from what the user gave, Now judges it, and Report.Print shows the
// result. The words for each rule come from package why.
package explain

import (
	"cmp"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/report/forecast"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/turn/drain"
)

const noDecision = "none"

// Report is one event with what every rule makes of it.
type Report struct {
	Event    string    `json:"event"`
	Tool     string    `json:"tool,omitempty"`
	Commands []Command `json:"commands"`
	Unparsed []string  `json:"unparsed,omitempty"`
	Error    string    `json:"error,omitempty"` // why the line was not analysed
	Rules    []Row     `json:"rules"`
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
	Chain   []string `json:"chain,omitempty"` // through which it is found at second hand
}

// Row is what one rule makes of the event and, for a script, whether it is started.
type Row struct {
	why.Finding
	forecast.Start
	Scope string `json:"scope,omitempty"` // user, for one of the user's rules beside a project's
}

func newReport(call *engine.Situation, set *rule.Set, findings []why.Finding) *Report {
	e := call.Event
	report := &Report{
		Event: e.Name, Tool: e.Tool, Commands: []Command{}, Rules: []Row{}, headline: why.Headline(e),
	}
	script, err := call.Shell()
	if err != nil {
		report.Error = err.Error()
	}
	report.Unparsed = script.Unparsed
	for _, cmd := range script.Commands {
		report.Commands = append(report.Commands, describe(cmd))
	}
	if followed := call.FollowedSoFar(); followed != nil {
		line, _ := followed.Shell()
		for _, cmd := range line.Commands {
			if cmd.SecondHand() {
				report.Commands = append(report.Commands, describe(cmd))
			}
		}
	}
	for _, finding := range findings {
		report.Rules = append(report.Rules, Row{Finding: finding})
	}
	for i := range set.Drains {
		report.Rules = append(report.Rules, Row{Finding: drainFinding(&set.Drains[i], call)})
	}
	return report
}

func describe(cmd *command.Command) Command {
	c := Command{
		Program: cmd.Program, Flags: cmd.Flags, Dir: cmd.Dir, Via: cmd.Via, Unknown: cmd.Unknown,
		FedBy: programs(cmd.FedBy), Runs: programs(cmd.Executes), Chain: cmd.Chain,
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

// Queued is the outcome of a drain entry that would test what the call writes.
const Queued event.Outcome = "queued"

func drainFinding(d *rule.Drain, call *engine.Situation) why.Finding {
	written := call.Written()
	switch {
	case d.Mode == rule.Off:
		return why.Finding{ID: d.ID, Outcome: why.NotRouted, At: "mode", Because: "its mode is off"}
	case len(written) == 0:
		const because = "it tests a turn's edits at its end, and this call writes no file"
		return why.Finding{ID: d.ID, Outcome: why.NotRouted, At: "on", Because: because}
	}
	targets, concerned := drain.Preview(d, call.Root(), written)
	if !concerned {
		const because = "its files and map take nothing that this call writes"
		return why.Finding{ID: d.ID, Outcome: event.NoMatch, At: "files", Because: because}
	}
	return why.Finding{
		ID: d.ID, Outcome: Queued, Because: "its targets that exist now: " + engine.Listed(targets),
	}
}
