package config

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/turn/program"
)

// This file describes every key but those of conditions, once. Validation, the
// hints in errors and the editors' schema all come from here.

type (
	shape = yamldoc.Shape
	key   = yamldoc.Key
	node  = yamldoc.Node
)

// Schema returns the JSON Schema of a rule file, for editors.
func Schema() []byte { return fileShape().Schema("hookmux rules") }

func may(name string, s *shape, doc string) key { return key{Name: name, Shape: s, Doc: doc} }
func must(name string, s *shape, doc string) key {
	return key{Name: name, Shape: s, Doc: doc, Required: true}
}

func scalar(t yamldoc.Type) *shape { return &shape{Scalar: t} }
func oneText() *shape              { return scalar(yamldoc.Text) }
func anyText() *shape              { return scalar(yamldoc.AnyText) }
func boolean() *shape              { return scalar(yamldoc.Boolean) }
func positive() *shape             { return scalar(yamldoc.Positive) }
func duration() *shape             { return scalar(yamldoc.Duration) }
func texts() *shape                { return some(oneText()) }

func some(s *shape) *shape       { return &shape{Each: s} }
func list(s *shape) *shape       { return &shape{Each: s, MayBeEmpty: true} }
func names(values *shape) *shape { return &shape{Values: values} }
func mapping(keys ...key) *shape { return &shape{Keys: keys} }
func shortOr(keys ...key) *shape { return &shape{Scalar: yamldoc.Text, Keys: keys} }
func called(name string, s *shape) *shape {
	s.Name = name
	return s
}

func fileShape() *shape {
	when := engine.Grammar(host.Catalog{})
	file := mapping(
		may("version", positive(), "The format of this file: 1."),
		may("min_version", oneText(), "The oldest hookmux that understands this file, such as 0.3.0."),
		may("extends", list(oneText()),
			"Rule files to read first, in order. A path starts at this file's folder."),
		may("use", list(useShape(when)),
			"Built-in rules and drain entries to switch on. `hookmux rules` lists them."),
		may("stop_budget", scalar(yamldoc.Count),
			"How often one turn may be sent back at Stop. The default is 3."),
		may("session_budget", scalar(yamldoc.Count),
			"How often one session may be sent back at Stop. The default, 0, is no cap."),
		may("drain_wait", duration(),
			"How long a drain waits for another in the same worktree. The default is 2m."),
		may("gates", list(ruleShape("gate", when, gateKeys())),
			"Rules that decide: deny, ask, allow, rewrite or check."),
		may("nudges", list(ruleShape("nudge", when, nudgeKeys())),
			"Rules that never change a decision: context, message, log or run."),
		may("drain", list(drainShape(when)), "Commands that test the turn's edits once, when it ends."),
		may("scripts", list(ruleShape("script", when, scriptKeys())), "Existing hooks, run unchanged."),
	)
	file.Spare = "x-"
	file.MayBeEmpty = true
	return file
}

func useShape(when *shape) *shape {
	// Any name passes here, since the local file may name a rule of the main one.
	id := &shape{Scalar: yamldoc.Text, Suggests: BuiltinIDs()}
	use := shortOr(slices.Concat(
		[]key{must("id", id, "The built-in's name."), modeKey(), lockedKey(), secondHandKey()},
		[]key{may("action", yamldoc.Choice("action", rule.Ask, rule.Deny),
			"Ask the user where the gate would refuse, or refuse where it would ask.")},
		exceptionKeys(when),
		drainSettingKeys(when),
	)...)
	use.Suggests = id.Suggests
	return called("use", use)
}

func identityKeys() []key {
	return []key{
		must("id", oneText(), "A name of its own: letters, digits, - _ and dots."),
		may("why", anyText(),
			"What went wrong without it. It is for people, and is never sent to the model."),
		modeKey(),
		lockedKey(),
	}
}

func lockedKey() key {
	return may("locked", boolean(), "No later file can replace it, weaken it or switch it off.")
}

func secondHandKey() key {
	return may("second_hand", boolean(), "Also judge what inline code, script files and tasks "+
		"would run, and there ask in place of refusing. It is on in the built-in gates.")
}

func modeKey() key {
	modes := yamldoc.Choice("mode", rule.Enforce.String(), rule.Shadow.String(), rule.Off.String())
	return may("mode", modes,
		"enforce is the default. In shadow it is judged and traced, with no effect.")
}

func exceptionKeys(when *shape) []key {
	return []key{
		may("unless", some(when),
			"Conditions that keep the rule from firing. Of a list of them, one is enough."),
		may("exempt", list(called("exemption", mapping(
			must("when", when, "The calls that are let through."),
			must("reason", oneText(), "Why they are."),
			may("until", scalar(yamldoc.Date), "The last day on which the exemption holds."),
		))), "Stated exceptions, which the trace records and which can expire."),
	}
}

func hostShape() *shape { return yamldoc.Choice("host", host.Names()...) }

func eventShape() *shape {
	var events []string
	for i := range event.Kinds {
		events = append(events, event.Kinds[i].Name)
	}
	return yamldoc.Choice("event", events...)
}

func ruleShape(name string, when *shape, own []key) *shape {
	per := yamldoc.Choice("period",
		rule.PerSession, rule.PerContext, rule.PerTurn, rule.PerFile, rule.PerReply, rule.PerCommand)
	once := mapping(
		may("per", per, "What it fires once for. The default is session."),
		may("within", duration(), "A cool-down, after which it may fire again."),
	)
	once.Name = "limit"
	once.Scalar = per.Scalar
	once.Choices = per.Choices
	return called(name, mapping(slices.Concat(
		identityKeys(),
		[]key{
			may("on", some(eventShape()), "The events to judge. The default is PreToolUse."),
			may("matcher", some(anyText()),
				"As in the host's settings: names such as Edit|Write, or a regular expression."),
			may("when", when, "Conditions that must all hold. In a list, one value is enough."),
		},
		exceptionKeys(when),
		own,
		[]key{
			may("once", once, "Fire only once for each session, context, turn, file, reply or command."),
			may("count", called("count", mapping(
				may("per", per, "What the matches are counted for. The default is session."),
				may("at", positive(), "Fire on exactly this match."),
				may("every", positive(), "Fire on each multiple of this."),
			)), "Fire only on the Nth match, or on every Nth."),
			may("examples", list(exampleShape()),
				"Calls with the verdict that they must get. `hookmux test` runs them."),
		},
	)...))
}

func wordsShape() *shape {
	return called("words", shortOr(
		may("file", oneText(), "Take the words from this file."),
		may("run", oneText(), "Take the words from this command's output."),
		may("timeout", duration(), "The command's deadline. The default is 60s."),
	))
}

func commandsShape() *shape {
	commands := mapping(
		must("run", texts(), "Shell commands, run in order with the payload on stdin."),
		may("dir", oneText(), "Where they run, below the worktree's root."),
		may("timeout", duration(), "The deadline for all of them. The default is 60s."),
		may("optional", boolean(), "Skip a program that is not installed, without a word."),
	)
	commands.Name = "commands"
	commands.Each = oneText()
	return commands
}

// sharedKeys are those of both gates and nudges.
func sharedKeys() []key {
	return []key{
		may("context", wordsShape(), "Words for the model. At a stop they wait for the next prompt."),
		may("message", wordsShape(), "Words for the user."),
		may("log", called("log", shortOr(
			must("file", oneText(), "The log. A relative path is in the state directory."),
			may("fields", names(anyText()), "More members for each line, with placeholders."),
		)), "Append one JSON line to a file."),
		may("replaces", oneText(), "The id of the script that this rule is meant to replace."),
		secondHandKey(),
	}
}

func gateKeys() []key {
	setting := mapping(
		must("replace", oneText(), "A regular expression for the part to change."),
		must("with", anyText(), "What takes its place. ${1} is the first group."),
	)
	setting.Scalar = yamldoc.AnyText
	return append([]key{
		may("deny", wordsShape(), "Refuse, with this reason for the model."),
		may("ask", wordsShape(), "Ask the user, with this reason."),
		may("allow", wordsShape(), "Skip the permission prompt: true, or a reason."),
		may("rewrite", names(setting), "Set members of the tool's input."),
		may("check", commandsShape(),
			"Run commands, and refuse with the output of the first that fails."),
	}, sharedKeys()...)
}

func nudgeKeys() []key {
	return append(sharedKeys(), may("run", commandsShape(), "Run commands for their effect."))
}

func scriptKeys() []key {
	return []key{
		must("command", oneText(), "The hook's command, as in the host's settings."),
		may("if", oneText(),
			"A permission rule that the call must fit, as in Bash(git *) or Edit(*.ts)."),
		may("status_message", anyText(),
			"The hook's label. It is kept for uninstall; the host shows hookmux's."),
		may("hosts", some(hostShape()), "The agents under which it runs. The default is claude."),
		may("args", list(anyText()), "Its arguments. With this key, even empty, no shell is started."),
		may("predict", boolean(), "With false, it is started even when it would provably be silent."),
		may("background", boolean(), "With true, it is not waited for and its answer is dropped."),
		may("budget", boolean(), "With true, its refusals of a stop count toward the Stop budget."),
		may("timeout", duration(), "Its deadline. The default is the host's for the event."),
		may("on_failure", yamldoc.Choice("script failure", "block"),
			"With block, a script that fails or times out refuses the call."),
	}
}

func drainSettingKeys(when *shape) []key {
	onFailure := yamldoc.Choice("drain failure", "block", rule.Context, rule.Message)
	return []key{
		may("when", when, "Conditions that must all hold at the stop for the drain entry to run."),
		may("parallel", boolean(),
			"Run side by side with the neighbouring drain entries that say so too."),
		may("dir", oneText(),
			"Where the drain entry runs, below the worktree's root. Its paths are relative to this."),
		may("timeout", duration(), "The drain entry's deadline. The default is 10m."),
		may("on_failure", onFailure,
			"What a red run does: send the model back (the default), "+
				"tell it with the next prompt, or tell the user."),
	}
}

func drainShape(when *shape) *shape {
	return called("drain entry", mapping(slices.Concat(
		identityKeys(),
		[]key{
			may("files", texts(), "Globs for the edited files that concern it."),
			may("map", names(texts()),
				"From an edited file to its targets, as in src/{name}.py: tests/test_{name}.py."),
			must("run", oneText(),
				"The command, with {targets}, {files} or {dirs}. A runner also fills in {args}."),
			may("runner", yamldoc.Choice("runner", program.Names()...),
				"The program that run starts. hookmux then finds the project's copy, and the targets."),
			may("unless", some(when),
				"Conditions that keep it from running. Of a list of them, one is enough."),
			may("nearest", oneText(), "A file such as go.mod: run in the closest directory that holds one."),
		},
		drainSettingKeys(when),
		[]key{
			may("failures", texts(), "Regular expressions for the lines that name a failing test."),
			may("no_tests", texts(),
				"Regular expressions for output that means that nothing was found to run."),
			may("not_started", texts(),
				"Regular expressions for output that means that the runner is not installed."),
		},
	)...))
}

func exampleShape() *shape {
	object := &shape{Values: scalar(yamldoc.Anything), MayBeEmpty: true}
	call := []key{
		may("command", oneText(), "A Bash call."),
		may("path", oneText(), "The path of a file tool."),
		may("content", anyText(), "What a Write puts into the file."),
		may("old", anyText(), "What an Edit takes out."),
		may("new", anyText(), "What an Edit puts in."),
		may("tool", oneText(), "The tool, where the other keys do not imply it."),
		may("input", object, "More of the tool's input."),
		may("output", anyText(), "What the tool printed."),
		may("failed", boolean(), "The tool call ended in an error."),
		may("prompt", anyText(), "The user's prompt."),
		may("reply", anyText(), "The model's last message."),
		may("on", eventShape(), "The event. The default is the first of the rule's that fits."),
		may("cwd", oneText(), "The working directory, from the project's root."),
		may("fields", object, "More fields of the payload."),
	}
	file := mapping(
		may("text", anyText(), "What it holds."),
		may("age", duration(), "How long ago it changed."),
	)
	file.Scalar = yamldoc.AnyText
	file.MayBeEmpty = true
	verdict := yamldoc.Choice("verdict", rule.Deny, rule.Ask, rule.Allow, rule.Rewrite, rule.Check,
		rule.Context, rule.Message, rule.Log, rule.Run, rule.Fire, rule.Pass)
	return called("example", mapping(slices.Concat(call, []key{
		may("files", names(file), "The files that exist, with their text."),
		may("branch", oneText(), "The git branch."),
		may("changed", list(oneText()), "The files that git reports as changed or untracked."),
		may("host", hostShape(),
			"The agent that sends the call. The default is claude, or a script's first."),
		may("staged", list(oneText()), "The files that the next commit would change."),
		may("tracked", list(oneText()), "The files that git tracks. They exist."),
		may("merging", boolean(), "A merge waits for its commit."),
		may("env", names(anyText()), "The hook's environment."),
		may("history", list(called("earlier call", shortOr(call...))),
			"Earlier calls and prompts, oldest first. Text is a Bash command."),
		must("expect", verdict, "The action that the rule must take; fire for any, pass for none."),
	})...))
}
