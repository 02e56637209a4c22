package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
)

// shell judges the commands of a Bash call against a condition's alternatives.
func (q *inquiry) shell(c *rule.Cond) Truth {
	script, err := q.Shell()
	switch {
	case q.strict:
		result := truth(err == nil && script.Plain && len(script.Commands) > 0)
		for i := 0; i < len(script.Commands) && result != No; i++ {
			result = min(result, q.any(c.Sub, script.Commands[i]))
		}
		return result
	case err != nil:
		return q.fault(err)
	}
	result := q.some(c, script.Commands)
	if result == Yes || len(script.Unparsed) == 0 {
		return result
	}
	asksForUnknown := c.Find(func(c *rule.Cond) bool { return c.Op == rule.Unknown && c.N == 1 }) != nil
	if asksForUnknown && q.any(c.Sub, &shell.Command{Unknown: true}) == Yes {
		return Yes
	}
	return max(result, q.named(script, func(word string) bool {
		return c.Find(func(c *rule.Cond) bool { return c.Op == rule.Program && pattern.OneOf(c.Words, path.Base(word)) }) != nil
	}))
}

// analysed reports whether all that the call would run is known. Nothing else is ever allowed.
func (c *Call) analysed() bool {
	script, err := c.Shell()
	return c.Event.Dialect == event.Bourne && err == nil && len(script.Unparsed) == 0
}

// isLoneCommand reports whether the line is one plain command.
func (c *Call) isLoneCommand() bool {
	script, err := c.Shell()
	return err == nil && script.Plain && len(script.Commands) == 1
}

// some holds if one of the commands satisfies one of the condition's alternatives.
func (q *inquiry) some(c *rule.Cond, commands []*shell.Command) Truth {
	result := No
	for _, cmd := range commands {
		if result = max(result, q.any(c.Sub, cmd)); result == Yes {
			q.program = cmd
			break
		}
	}
	return result
}

// named is Maybe if code that does not parse holds a word that a rule guards.
func (q *inquiry) named(script *shell.Script, guarded func(word string) bool) Truth {
	for _, code := range script.Unparsed {
		for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return strings.ContainsRune(" \t\r\n;&|()<>`'\"\\=", r) }) {
			if guarded(word) {
				return q.fault(fmt.Errorf("the command does not parse as shell, and it names %s", word))
			}
		}
	}
	return No
}

// part judges one key of a shell condition on one command.
func (q *inquiry) part(c *rule.Cond, cmd *shell.Command) Truth {
	listed := func(s string) bool { return pattern.OneOf(c.Words, s) }
	switch c.Op {
	case rule.Program:
		return truth(cmd.Program != "" && listed(cmd.Program))
	case rule.Subcommand:
		return truth(slices.ContainsFunc(c.Words, func(words string) bool { return startsWith(cmd.Args, words) }))
	case rule.Flags:
		return truth(slices.ContainsFunc(cmd.Flags, listed))
	case rule.Args:
		return truth(slices.ContainsFunc(cmd.Args, func(arg shell.Word) bool { return listed(arg.Text) }))
	case rule.MaxArgs:
		return truth(len(cmd.Args) <= int(c.N))
	case rule.Via:
		return truth(slices.ContainsFunc(cmd.Via, listed))
	case rule.Unknown:
		return truth(cmd.Unknown == (c.N == 1))
	case rule.Target:
		return q.among(cmd.Files,
			func(file shell.File) bool { return file.Write && !file.Redirect },
			func(file shell.File) bool { return listed(q.target(file)) })
	case rule.FedBy:
		return q.some(c, cmd.FedBy)
	case rule.Executes:
		return q.some(c, cmd.Executes)
	}
	return q.fault(fmt.Errorf("condition %s is unknown to this engine", c.Op))
}

func startsWith(args []shell.Word, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if len(args) == 0 || !pattern.Wildcard(word, args[0].Text) {
			return false
		}
		args = args[1:]
	}
	return true
}
