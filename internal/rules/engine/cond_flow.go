package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/sieve"
	"hookmux/internal/rules/yamldoc"
)

// The conditions on where a command's words come from, and where its output goes.

var _ = register(&fromCondition)

var fromCondition = condition{
	op: "from", doc: "A command whose output reaches its words or its standard input.",
	levels: onCommand, shape: commandsShape, cost: costWords + 10, compile: compileOtherCommand,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.some(c, slices.Concat(cmd.FedBy, cmd.Sources()))
	},
}

var _ = register(&expandsCondition)

var expandsCondition = condition{
	op:     "expands",
	doc:    "A regular expression for a variable from outside the line, whose value is in its words.",
	levels: onCommand, shape: searchShape, cost: costSearch + 13, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.textIn(c, cmd.Expands)
	},
}

func (ev *evaluation) textIn(c *rule.Cond, texts []string) Truth {
	return truth(slices.ContainsFunc(texts, func(text string) bool {
		return ev.text(c, &pattern.Text{Value: text}) == Yes
	}))
}

var _ = register(&showsCondition)

var showsCondition = condition{
	op: "shows",
	doc: "Its output reaches the transcript, or is uploaded. " +
		"With environment, a secret variable in it must also get past the filters.",
	levels: onCommand, cost: costAnalysis + 21, compile: compilePlaces,
	shape: func(grammar) *shape { return yamldoc.Choice("kind of output", "output", "environment") },
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		script, _ := ev.Shell()
		if !sieve.Shown(cmd, script) {
			return No
		}
		mayBeSet := func(name string) bool {
			inherits := len(cmd.Via) == 0 && !slices.ContainsFunc(script.Before(cmd), mayExport)
			machine := ev.world.Machine
			return !inherits || machine == nil || machine.Env(name) != "" || cmd.Var(name) != ""
		}
		return truth(c.Words[0] == "output" || sieve.EnvironmentEscapes(cmd, mayBeSet))
	},
}

// mayExport reports whether a command may add to the environment of those after it.
func mayExport(c *command.Command) bool {
	return command.Listed("source . eval export declare typeset", c.Program) || !c.Accounted()
}

var _ = register(&removesRemotelyCondition)

var removesRemotelyCondition = condition{
	op: "removes_remotely",
	doc: "A regular expression for a path that it removes on another machine. " +
		"That starts with /, ~ or a dot, and has $ for what cannot be known.",
	levels: onCommand, shape: searchShape, cost: costSearch + 14, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		removed := cmd.RemoteRemovals
		if ev.secondHand {
			isUnknown := func(path string) bool { return strings.Contains(path, "$") }
			removed = slices.DeleteFunc(slices.Clone(removed), isUnknown)
		}
		return ev.textIn(c, removed)
	},
}

var _ = register(&namesCondition)

var namesCondition = condition{
	op: "names", doc: "Globs for one of its operands, taken as a path. A last * stands for its folder.",
	levels: onCommand, shape: textsShape, cost: costAnalysis + 5, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		globs := ev.expand(c.Words)
		return truth(slices.ContainsFunc(cmd.Args, func(arg command.Word) bool {
			name := arg.Text
			if last := name[strings.LastIndexByte(name, '/')+1:]; last == "*" || last == ".*" {
				name = strings.TrimSuffix(name, last) + "."
			}
			if arg.Unknown || (cmd.Dir == "" && strings.IndexAny(name, "/~") != 0) {
				return false
			}
			if name == "~" { // on another machine
				name = "~/."
			}
			return globs.Match(ev.place(ev.fromHome(cmd.Dir, name), globs))
		}))
	},
}
