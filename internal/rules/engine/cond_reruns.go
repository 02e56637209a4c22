package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&rerunsCondition)

var rerunsCondition = condition{
	op: rule.Reruns,
	doc: "A Bash call repeats a check that took at least this long. " +
		"Nothing has changed since, but the filters on its output.",
	levels: onEvent, needs: event.HasTool, tools: []event.Class{event.Shell}, cost: costDisk + 1,
	shape: func(grammar) *shape { return yamldoc.Duration.One() },
	compile: func(k clause) rule.Cond {
		return rule.Cond{Detail: &rule.Detail{Age: k.value.Duration()}}
	},
	judge: (*evaluation).reruns,
	show:  func(c *rule.Cond) string { return c.Age.String() },
}

// reruns looks for the same check among the latest calls, back to the first that
// could have changed its result. {match} is the check.
func (ev *evaluation) reruns(c *rule.Cond, _ *command.Command) Truth {
	const farthest = 10 // calls
	if line := ev.Event.Command; !strings.Contains(line, "|") || !runner.NamesCheck(line) {
		return No
	}
	var recent []Entry
	for entry := range ev.world.Memory.History(ev.Event.Agent) {
		if entry.Tool == "" || entry.Edited || len(recent) == farthest {
			break
		}
		recent = append(recent, entry)
	}
	if !slices.ContainsFunc(recent, func(entry Entry) bool { return entry.Took >= c.Age }) {
		return No
	}
	now := filteredRunOf(ev.Situation)
	if now.check == nil || now.filters == nil || now.saved || ev.editsProject(nil) {
		return No
	}
	for i, entry := range recent {
		call := ev.sharedPastCall(entry, i+1)
		if class := call.Event.Class; class == event.Read || class == event.Search {
			continue
		}
		before := filteredRunOf(call)
		switch {
		case call.Event.Class != event.Shell || entry.Pending || call.editsProject(nil):
			return No
		case slices.Equal(before.work, now.work):
			ev.match = strings.TrimSuffix(now.check.Source, " 2>&1")
			return truth(entry.Took >= c.Age && !slices.Equal(before.filters, now.filters))
		case before.acts:
			return No
		}
	}
	return No
}

// filteredRun is a shell line, parted into what it runs and what it does with the output.
type filteredRun struct {
	check   *command.Command
	work    []string // each command, with the folder in which it runs
	filters []string
	saved   bool // the output goes to a file too
	acts    bool // a command is no check, and may change something
}

// mends reports whether a check is told to change files too.
func mends(check *command.Command) bool {
	isAsked := func(word string) bool { return strings.Contains(check.Source, word) }
	return slices.ContainsFunc([]string{"--write", "--fix", ":fix", "--update", "--apply"}, isAsked)
}

func filteredRunOf(call *Situation) (run filteredRun) {
	const idle = "cd echo printf pwd ls find diff which true"
	script, _ := call.Shell()
	for _, cmd := range script.Commands {
		run.saved = run.saved || savesOutput(cmd)
		looks := cmd.Program == "git" && command.Listed("status diff log show", operand(cmd, 0))
		switch {
		case isFilter(cmd):
			run.filters = append(run.filters, cmd.Source)
		case cmd.Parent != nil || looks || command.Listed(idle, cmd.Program):
		default:
			source := strings.NewReplacer(" 2>&1", "", " 2>/dev/null", "").Replace(cmd.Source)
			run.work = append(run.work, cmd.Dir+"\n"+source)
			if cmd.Program != "git" && cmd.Program != "gh" && runner.NamesCheck(source) && !mends(cmd) {
				run.check = cmd
			} else {
				run.acts = true
			}
		}
	}
	return run
}
