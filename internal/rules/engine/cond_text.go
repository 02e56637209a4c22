package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&commandCondition)

var commandCondition = condition{
	op: rule.Command, doc: "A regular expression for the raw text of a Bash call.",
	levels: onEvent | onPastCall, basic: true, shape: searchShape,
	needs: event.HasTool, tools: []event.Class{event.Shell},
	cost: costSearch, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth { return ev.commandText(c) },
}

// commandText judges the raw text of a command. In any line but one plain
// command, a match in one part says nothing of the rest, and so allows nothing.
func (ev *evaluation) commandText(c *rule.Cond) Truth {
	switch {
	case ev.focus != nil:
		return ev.textInFocus(c)
	case ev.sifts():
		return ev.unexcusedText(c)
	}
	return truth(ev.text(c, &ev.command) == Yes && (!ev.strict || ev.isLoneCommand()))
}

var _ = register(&promptCondition)

var promptCondition = condition{
	op: rule.Prompt, doc: "A regular expression for the user's prompt.",
	levels: onEvent | onPastCall, shape: searchShape, needs: event.HasPrompt,
	cost: costSearch + 1, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return ev.text(c, &ev.prompt)
	},
}

var _ = register(&replyCondition)

var replyCondition = condition{
	op: rule.Reply, doc: "A regular expression for the model's last message.",
	levels: onEvent, shape: searchShape, needs: event.HasReply,
	cost: costSearch + 2, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return ev.text(c, &ev.reply)
	},
}

var _ = register(&outputCondition)

var outputCondition = condition{
	op: rule.Output, doc: "A regular expression for a finished call's output or error.",
	levels: onEvent, shape: searchShape, needs: event.HasOutput,
	cost: costSearch + 4, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		if ev.output == nil {
			ev.output = &pattern.Text{Value: ev.Event.Output()}
		}
		return ev.text(c, ev.output)
	},
}
