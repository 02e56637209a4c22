package config

import (
	"slices"

	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

func conditionShape() *shape {
	shell := shellShape()
	when := &shape{Name: "conditions"}
	when.Keys = slices.Concat(
		[]key{
			may("command", searchShape(), "A regular expression for the raw text of a Bash call."),
			may("shell", some(shell), "One command of a Bash call, as the shell would run it. In an allow rule, every command."),
		},
		pathKeys(),
		[]key{
			may("added", searchShape(), "A regular expression for text that an edit introduces."),
			may("output", searchShape(), "A regular expression for a finished call's output or error."),
			may("prompt", searchShape(), "A regular expression for the user's prompt."),
			may("reply", searchShape(), "A regular expression for the model's last message."),
			may("field", names(searchShape()), "Regular expressions for fields of the payload, by dotted path."),
			may("history", historyShape(shell), "Tool calls that this agent has finished."),
			may("env", names(some(anyText())), "Wildcards for variables in the hook's environment."),
		},
		machineKeys(),
		logicKeys(when),
	)
	return when
}

func searchShape() *shape {
	search := mapping(
		must("matches", texts(), "Regular expressions (RE2). One match is enough."),
		may("except", texts(), "A line or sentence that matches one of these does not count."),
		may("in", choice("unit of text", "lines", "prose"), "With prose, judge sentence by sentence and leave out code and quotations."),
	)
	search.Name, search.Each = "search", oneText()
	return search
}

func pathKeys() []key {
	return []key{
		may("path", texts(), "Globs for a file that is read or written."),
		may("reads", texts(), "Globs for a file that is read."),
		may("writes", texts(), "Globs for a file that is created, changed or removed."),
	}
}

func machineKeys() []key {
	return []key{
		may("file", called("file", mapping(
			must("exists", texts(), "Paths or globs, from the worktree's root."),
			may("age", duration(), "It changed at most this long ago."),
		)), "A file on the disk."),
		may("git", called("git", mapping(
			may("branch", texts(), "Wildcards for the branch that is checked out."),
			may("changed", texts(), "Globs for a changed or untracked file."),
		)), "The state of the repository."),
	}
}

func logicKeys(of *shape) []key {
	return []key{
		may("all", some(of), "Every one of these holds."),
		may("any", some(of), "At least one of these holds."),
		may("not", of, "This does not hold."),
	}
}

func shellShape() *shape {
	command := &shape{Name: "shell command"}
	command.Keys = slices.Concat(
		[]key{
			may("program", texts(), "Wildcards for the program's base name."),
			may("subcommand", texts(), `The words that its operands start with, such as push or "stash drop".`),
			may("flags", texts(), "Wildcards for one of its flags. -rf counts as -r and -f."),
			may("args", texts(), "Wildcards for one of its operands."),
			may("max_args", scalar(yamldoc.Count), "It has at most so many operands, subcommands included."),
			may("via", texts(), "Wildcards for a wrapper that starts it, such as sudo."),
			may("unknown", boolean(), "Its program or one of its words cannot be known."),
			may("target", some(choice("target", rule.Inside, rule.Root, rule.Temp, rule.Outside, rule.Unsure)),
				"Where a file lies that the program itself writes or removes."),
			may("fed_by", some(command), "A command whose output reaches its standard input."),
			may("executes", some(command), "A command whose output it runs as shell code."),
		},
		pathKeys(), machineKeys(), logicKeys(command),
	)
	return command
}

func historyShape(shell *shape) *shape {
	call := &shape{Name: "finished call"}
	call.Keys = slices.Concat(
		[]key{
			may("tool", texts(), "A matcher for the tool's name."),
			may("command", searchShape(), "A regular expression for the raw text of a Bash call."),
			may("shell", some(shell), "One command of a Bash call."),
			may("failed", boolean(), "It ended in an error."),
		},
		pathKeys(), logicKeys(call),
	)
	return mapping(slices.Concat(call.Keys, []key{
		may("since", choice("starting point", rule.SinceSession, rule.SincePrompt, rule.SinceEdit),
			"Look back to the start of the session (the default), the last prompt or the last edit."),
		may("last", positive(), "Look at only so many of the latest calls."),
		may("at_least", positive(), "So many calls must match. The default is 1."),
	})...)
}
