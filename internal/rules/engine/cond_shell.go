package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&shellCondition)

var shellCondition = condition{
	op:     rule.Shell,
	doc:    "One command of a Bash call, as the shell would run it. In an allow rule, every command.",
	levels: onEvent | onPastCall, basic: true, shape: commandsShape,
	needs: event.HasTool, tools: []event.Class{event.Shell},
	cost: costAnalysis + 10, judge: (*evaluation).shell,
	compile: func(k clause) rule.Cond { return rule.Cond{Sub: k.each(k.value, site{})} },
}

var _ = register(&fedByCondition)

var fedByCondition = condition{
	op: "fed_by", doc: "A command whose output reaches its standard input.",
	levels: onCommand, shape: commandsShape,
	cost: costWords + 8, compile: compileOtherCommand,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.some(c, cmd.FedBy)
	},
}

var _ = register(&executesCondition)

var executesCondition = condition{
	op: "executes", doc: "A command whose output it runs as shell code.",
	levels: onCommand, shape: commandsShape,
	cost: costWords + 9, compile: compileOtherCommand,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.some(c, cmd.Executes)
	},
}

func compileOtherCommand(k clause) rule.Cond {
	return rule.Cond{Sub: []rule.Cond{join(rule.Any, k.each(k.value, site{}))}}
}

// shell judges the commands of a Bash call against a condition's alternatives.
func (ev *evaluation) shell(c *rule.Cond, _ *command.Command) Truth {
	script, err := ev.Shell()
	switch {
	case ev.focus != nil:
		return ev.shellInFocus(c)
	case ev.strict:
		result := truth(err == nil && script.Plain && len(script.Commands) > 0)
		for i := 0; i < len(script.Commands) && result != No; i++ {
			result = min(result, ev.any(c.Sub, script.Commands[i]))
		}
		return result
	case err != nil:
		return ev.fault(err)
	}
	result := ev.some(c, script.Commands)
	if result == Yes || len(script.Unparsed) == 0 {
		return result
	}
	asksForUnknown := func(c *rule.Cond) bool { return c.Op == rule.Unknown && c.N == 1 }
	if c.Find(asksForUnknown) != nil && ev.any(c.Sub, &command.Command{Unknown: true}) == Yes {
		return Yes
	}
	return max(result, ev.named(script, func(word string) bool {
		return guardsProgram(c, path.Base(word))
	}))
}

// guardsProgram reports whether a condition is about running a program. One that it names
// only for what that prints, such as echo or grep, is in too many lines to count.
func guardsProgram(c *rule.Cond, program string) bool {
	if c.Op == rule.Folded {
		c.Unfold()
	}
	isShows := func(sub rule.Cond) bool { return sub.Op == "shows" }
	if c.Op == "from" || (c.Op == rule.All && slices.ContainsFunc(c.Sub, isShows)) {
		return false
	}
	for i := range c.Sub {
		if guardsProgram(&c.Sub[i], program) {
			return true
		}
	}
	return c.Op == rule.Program && pattern.OneOf(c.Words, program)
}

// analysed reports whether all that the call would run is known. Nothing else is ever allowed.
func (s *Situation) analysed() bool {
	script, err := s.Shell()
	return s.Event.Dialect == event.Bourne && err == nil && len(script.Unparsed) == 0
}

// LanguageOf returns the language in which a tool's command is read.
func LanguageOf(tool event.ToolType) command.Language {
	if tool.Dialect == event.PowerShell {
		return command.PowerShell
	}
	return command.Bash
}

// isLoneCommand reports whether the line is one plain command.
func (s *Situation) isLoneCommand() bool {
	script, err := s.Shell()
	return err == nil && script.Plain && len(script.Commands) == 1
}

// some holds if one of the commands satisfies one of the condition's alternatives.
func (ev *evaluation) some(c *rule.Cond, commands []*command.Command) Truth {
	result := No
	for _, cmd := range commands {
		fits := ev.any(c.Sub, cmd)
		if fits != No && (ev.blamed == nil || ev.blamed.cmd != cmd) {
			fits = min(fits, ev.blame(part{cmd: cmd}))
		}
		if result = max(result, fits); result == Yes {
			ev.program = cmd
			break
		}
	}
	return result
}

// named is Maybe if code that does not parse holds a word that a rule guards.
func (ev *evaluation) named(script *command.Line, guarded func(word string) bool) Truth {
	if script.Opaque {
		return ev.fault(errors.New("the command does not parse as PowerShell or cmd"))
	}
	separates := func(r rune) bool { return strings.ContainsRune(" \t\r\n;&|()<>`'\"\\=", r) }
	for _, code := range script.Unparsed {
		for word := range strings.FieldsFuncSeq(code, separates) {
			if guarded(word) {
				return ev.fault(fmt.Errorf("the command does not parse as shell, and it names %s", word))
			}
		}
	}
	return No
}
