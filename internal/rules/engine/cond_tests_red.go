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

var _ = register(&testsRedCondition)

var testsRedCondition = condition{
	op:     rule.TestsRed,
	doc:    "This agent's latest test result, in the session or in this turn, is a failure.",
	levels: onEvent, cost: costDisk + 1,
	shape:   func(grammar) *shape { return yamldoc.Choice("span", "session", "turn") },
	compile: compileTestsRed,
	show:    func(c *rule.Cond) string { return c.Words[0] },
	judge:   (*evaluation).testsRed,
}

// compileTestsRed puts below the condition one that asks whether any run has failed.
// That one keeps a Summary, so a stop with no failure behind it reads hardly any history.
func compileTestsRed(k clause) rule.Cond {
	failure := rule.Cond{
		Op: saidCondition.op, Words: strings.Fields((runner.TestsFailed | runner.Errors).String()),
	}
	anyFailure := rule.Cond{
		Op: rule.History, Sub: []rule.Cond{failure}, Detail: &rule.Detail{Since: rule.SinceSession},
	}
	if k.value.Text() == "turn" {
		anyFailure.Since = rule.SincePrompt
	}
	return rule.Cond{Words: k.value.Texts(), Sub: []rule.Cond{anyFailure}}
}

// testsRed walks the history back to the latest call that settles how the tests
// stand. In doubt they are not red. {match} is the command that ran them.
func (ev *evaluation) testsRed(c *rule.Cond, _ *command.Command) Truth {
	const farthest = 200 // calls; so the cost does not grow with the session
	anyFailure := &c.Sub[0]
	if ev.history(anyFailure, nil) == No {
		return No
	}
	var search redSearch
	var later []Entry
	for entry := range ev.world.Memory.History(ev.Event.Agent) {
		if (entry.Tool == "" && anyFailure.Since == rule.SincePrompt) || len(later) == farthest {
			break
		}
		// Most stops follow a pass, or no test at all. They analyse no line.
		later = append(later, entry)
		if entry.Said&runner.TestsFailed == 0 && !uncompiled(entry) && !search.logRed {
			if entry.Said&runner.TestsPassed != 0 && !strings.Contains(entry.Command, "stash") {
				break
			}
			continue
		}
		for ; search.read < len(later); search.read++ {
			if search.settledBy(ev.sharedPastCall(later[search.read], search.read+1), later[search.read]) {
				if search.red != "" {
					ev.match = search.red
				}
				return truth(search.red != "")
			}
		}
	}
	return No
}

// uncompiled reports whether a runner that builds the tests first got no further.
func uncompiled(entry Entry) bool {
	ran := func(run string) bool { return strings.Contains(entry.Command, run) }
	return entry.Said == runner.Errors && (ran("cargo test") || ran("dotnet test") || ran("swift test"))
}

// redSearch is what the calls after a test run, which are read first, say about it.
type redSearch struct {
	read    int    // entries
	stashed bool   // a later call took the work out of the stash
	logRed  bool   // a later call showed failures in a file
	rerun   bool   // the tests ran again, and their result was not shown
	red     string // the command whose red result stands
}

// settledBy takes the next older entry, and reports whether the search ends there.
func (r *redSearch) settledBy(call *Situation, entry Entry) bool {
	const helpers = "Agent Task TaskOutput BashOutput"
	switch {
	case entry.Tool == "":
		r.stashed = false
		return false
	case call.Event.Class != event.Shell:
		isHelper := func(name string) bool { return command.Listed(helpers, name) }
		// A subagent has a history of its own, and an unseen result may be that of a fix.
		return isHelper(entry.Tool) || slices.ContainsFunc(call.Event.Aliases, isHelper) ||
			(r.rerun && call.editsProject(nil))
	}
	line := r.readLine(call)
	ranTests := line.test != nil
	switch {
	case line.otherCode:
		return true
	case line.onStash:
		return false
	case entry.Said&runner.TestsPassed != 0:
		return true
	case entry.Tool == DrainTool:
		return ranTests
	case line.asksCI:
		return !entry.Failed && entry.Said&runner.TestsFailed == 0
	case entry.Said&runner.TestsFailed != 0 && line.runner != nil,
		ranTests && (uncompiled(entry) || (r.logRed && !line.shown)):
		r.red = line.runner.Source
		return true
	case entry.Said&runner.TestsFailed != 0:
		r.logRed = true
	case ranTests && (entry.Pending || (!entry.Failed && line.decides)):
		return true
	case ranTests && entry.Said&runner.NoTests == 0:
		r.rerun = true
	}
	return r.rerun && (entry.Edited || call.editsProject(nil))
}

// testLine is what a shell line has to do with tests.
type testLine struct {
	runner    *command.Command // the one that can have printed a result; a test, if there is one
	test      *command.Command // the last that is named for tests
	decides   bool             // the line has succeeded only if that did
	shown     bool             // what it printed went to the model, not to a file
	onStash   bool             // it ran while the work was stashed
	otherCode bool             // other code was then put in its place
	asksCI    bool
}

func (r *redSearch) readLine(call *Situation) (line testLine) {
	script, _ := call.Shell()
	putsBack := false // a later command of the line replaces files
	for _, cmd := range slices.Backward(script.Commands) {
		verb := operand(cmd, 0)
		switch {
		case cmd.Program == "git" && verb == "stash":
			if action := operand(cmd, 1); !command.Listed("list show drop clear", action) {
				r.stashed = action == "pop" || action == "apply"
			}
		case cmd.Program == "git" && replacesCode(cmd):
			line.otherCode = line.otherCode || line.runner == nil
			putsBack = true
		case cmd.Program == "cp" || cmd.Program == "mv":
			putsBack = true
		case cmd.Program == "gh" || cmd.Program == "glab":
			line.asksCI = line.asksCI || verb == "run" || verb == "ci" || operand(cmd, 1) == "checks"
		case cmd.Program == "git" && verb != "commit" && verb != "push", onlyShows(cmd):
		case putsBack && runner.NamesTests(cmd.Source) && cmd.Program != "git":
			line.otherCode = true // the code was broken on purpose, to see a test fail
		case line.test == nil && runner.NamesTests(cmd.Source) && cmd.Program != "git":
			line.test = cmd
			line.runner = cmd
			line.onStash = r.stashed
			line.decides = !script.GoesOn && cmd.PipesTo == nil
			line.shown = !savesOutput(cmd)
		case line.runner == nil:
			line.runner = cmd
			line.onStash = r.stashed
		}
	}
	return line
}

func replacesCode(git *command.Command) bool {
	newBranch := slices.Contains(git.Flags, "-b") || slices.Contains(git.Flags, "-c")
	return !newBranch && command.Listed("checkout switch restore pull merge rebase revert", operand(git, 0))
}

// onlyShows reports whether a command can print a runner's words only by repeating them.
func onlyShows(cmd *command.Command) bool {
	const others = "cd echo printf ls find diff sleep pwd true test [ which mkdir rm touch export"
	return cmd.Program == "" || isFilter(cmd) || command.Listed(others, cmd.Program)
}

func isFilter(cmd *command.Command) bool {
	return command.Listed("tail head grep egrep rg sed awk cat tee wc sort uniq cut tr jq less", cmd.Program)
}

// savesOutput reports whether a command's output goes to a file.
func savesOutput(cmd *command.Command) bool {
	return slices.ContainsFunc(cmd.Files, func(f command.File) bool {
		return f.Write && (f.Redirect || cmd.Program == "tee") && !isDevice(f.Path)
	})
}

func operand(cmd *command.Command, i int) string {
	if i >= len(cmd.Args) {
		return ""
	}
	return cmd.Args[i].Text
}
