package engine

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// The conditions on the words of one command.

var _ = register(&programCondition)

var programCondition = condition{
	op: rule.Program, doc: "Wildcards for the program's base name.",
	levels: onCommand, basic: true, shape: textsShape,
	cost: costWords, compile: compilePrograms,
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return truth(cmd.Program != "" && pattern.OneOf(c.Words, cmd.Program))
	},
}

var _ = register(&viaCondition)

var viaCondition = condition{
	op: "via", doc: "Wildcards for a wrapper that starts it, such as sudo.",
	levels: onCommand, shape: textsShape,
	cost: costWords + 5, compile: compilePrograms,
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return anyFits(c.Words, cmd.Via)
	},
}

func anyFits(wildcards, words []string) Truth {
	fits := func(word string) bool { return pattern.OneOf(wildcards, word) }
	return truth(slices.ContainsFunc(words, fits))
}

func compilePrograms(k clause) rule.Cond {
	return rule.Cond{Words: k.words(k.value, func(word string) string {
		if strings.ContainsAny(word, "/ |,") {
			return "is not a program's base name; " + asList + `, and further words under "subcommand"`
		}
		return nameMistake(word)
	})}
}

var _ = register(&subcommandCondition)

var subcommandCondition = condition{
	op: rule.Subcommand, doc: `The words that its operands start with, such as push or "stash drop".`,
	levels: onCommand, basic: true, shape: textsShape,
	cost: costWords + 1,
	compile: func(k clause) rule.Cond {
		const most = 100 // keeps the work linear
		programs := k.mapping.Get("program").Texts()
		programs = programs[:min(len(programs), most)]
		words := k.words(k.value, func(word string) string { return subcommandMistake(word, programs) })
		for i := range words {
			words[i] = strings.Join(strings.Fields(words[i]), " ")
		}
		return rule.Cond{Words: words}
	},
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		fits := func(args []command.Word) bool {
			return slices.ContainsFunc(c.Words, func(words string) bool { return startsWith(args, words) })
		}
		return ev.inAnyReading(cmd, func(args []command.Word) bool {
			return fits(args) || (ev.mayGuess() && fits(cmd.Respelt(args)))
		})
	},
}

func subcommandMistake(word string, programs []string) string {
	words := strings.Fields(word)
	switch {
	case len(words) == 0 || slices.ContainsFunc(words, func(w string) bool { return w[0] == '-' }):
		return `is not a subcommand; put flags under "flags"`
	case len(words) > 1 && slices.Contains(programs, words[0]):
		return "repeats the program; leave out " + words[0]
	}
	return nameMistake(word)
}

func startsWith(args []command.Word, words string) bool {
	for word := range strings.SplitSeq(words, " ") {
		if len(args) == 0 || !pattern.Wildcard(word, args[0].Text) {
			return false
		}
		args = args[1:]
	}
	return true
}

var _ = register(&argsCondition)

var argsCondition = condition{
	op: rule.Args, doc: "Wildcards for one of its operands.",
	levels: onCommand, basic: true, shape: textsShape,
	cost: costWords + 3,
	compile: func(k clause) rule.Cond {
		afterDashes := slices.Contains(k.mapping.Get("flags").Texts(), "--")
		mistake := func(word string) string { return operandMistake(word, afterDashes) }
		return rule.Cond{Words: k.words(k.value, mistake)}
	},
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		fits := func(arg command.Word) bool {
			return pattern.OneOf(c.Words, arg.Text) && !ev.namesNeighbour(arg.Text)
		}
		return truth(slices.ContainsFunc(cmd.Args, fits))
	},
}

func operandMistake(word string, afterDashes bool) string {
	switch first, _, _ := strings.Cut(word, "/"); {
	case len(word) > 1 && word[0] == '-' && !afterDashes:
		return `is a flag; put it under "flags", or for an operand after --, add flags: "--"`
	case first == "~" || first == "$HOME" || first == "${HOME}":
		return `never matches, since operands are expanded first; put it under "path", as ~/`
	}
	return valueMistake(word)
}

var _ = register(&maxArgsCondition)

var maxArgsCondition = condition{
	op: "max_args", doc: "It has at most so many operands, subcommands included.",
	levels:  onCommand,
	shape:   func(grammar) *shape { return yamldoc.Count.One() },
	cost:    costWords + 4,
	compile: func(k clause) rule.Cond { return rule.Cond{N: int32(k.value.Int())} },
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return truth(len(cmd.Args) <= int(c.N))
	},
	show: func(c *rule.Cond) string { return strconv.Itoa(int(c.N)) },
}

var _ = register(&unknownCondition)

var unknownCondition = condition{
	op: rule.Unknown, doc: "Its program or one of its words cannot be known.",
	levels: onCommand, shape: booleanShape,
	cost: costWords + 6, compile: compileBoolean, show: showBoolean,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		if ev.secondHand && cmd.Unknown && c.N == 1 {
			return Maybe
		}
		return truth(cmd.Unknown == (c.N == 1))
	},
}
