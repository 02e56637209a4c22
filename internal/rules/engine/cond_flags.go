package engine

import (
	"strings"
	"unicode"

	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
)

var _ = register(&flagsCondition)

var flagsCondition = condition{
	op: rule.Flags, doc: "Wildcards for one of its flags. -rf counts as -r and -f.",
	levels: onCommand, basic: true, shape: textsShape,
	cost: costWords + 2, compile: compileFlags,
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return anyFits(c.Words, cmd.Flags)
	},
}

// compileFlags lets a cluster such as -rf stand for all of its letters too, since
// the analysis takes clusters apart. A longer word, such as -delete, is one flag.
func compileFlags(k clause) rule.Cond {
	const longest = 4
	words := k.words(k.value, flagMistake)
	alternatives := []rule.Cond{{Op: rule.Flags, Words: words}}
	for _, word := range words {
		letters, dashed := strings.CutPrefix(word, "-")
		if !dashed || len(letters) > longest || strings.TrimFunc(letters, unicode.IsLetter) != "" {
			continue
		}
		var each []rule.Cond
		for i, letter := range letters {
			if !strings.ContainsRune(letters[:i], letter) {
				each = append(each, rule.Cond{Op: rule.Flags, Words: []string{"-" + string(letter)}})
			}
		}
		if len(each) > 1 && len(each) == len(letters) {
			alternatives = append(alternatives, join(rule.All, each))
		}
	}
	return join(rule.Any, alternatives)
}

func flagMistake(word string) string {
	if strings.IndexAny(word, "-+*") != 0 || strings.ContainsAny(word, "= |,") {
		return "is not one flag; write each with its dashes and without a value, as in [-f, --force]"
	}
	return ""
}
