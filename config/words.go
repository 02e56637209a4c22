package config

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

// This file refuses globs and wildcards that are well formed and can never
// match, mostly because they were written in the syntax of something else.

const asList = "write several as a list"

// words returns a value's texts. slip says what is wrong with one, or "".
func (c *compiler) words(n *node, slip func(word string) string) []string {
	for _, item := range n.Items() {
		if cause := slip(item.Text()); cause != "" {
			c.Add(item.At, "%q %s", item.Text(), cause)
		}
	}
	return n.Texts()
}

// globs reads paths, in which only the given placeholders mean something.
func (c *compiler) globs(n *node, placeholders ...string) pattern.Globs {
	for _, item := range n.Items() {
		if err := pattern.CheckGlob(item.Text()); err != nil {
			c.Add(item.At, "%v", err)
		}
	}
	return c.words(n, func(glob string) string { return globSlip(strings.TrimPrefix(glob, "!"), placeholders) })
}

// places reads the globs of path, reads and writes, which are held against clean paths.
func (c *compiler) places(n *node) pattern.Globs {
	c.words(n, func(glob string) string {
		if slices.Contains(strings.Split(strings.TrimPrefix(glob, "!"), "/"), "..") {
			return "never matches, since paths are cleaned first; start it with / or ~/"
		}
		return ""
	})
	return c.globs(n, "state", "user", "binary", "rules", "rule_folders")
}

func globSlip(glob string, placeholders []string) string {
	first, _, nested := strings.Cut(glob, "/")
	switch {
	case strings.HasPrefix(glob, "^") || strings.HasSuffix(glob, "$") || holdsAny(glob, `\.`, ".+"):
		return `is a regular expression, and paths take globs; write it like "*.pem" or src/**/*.go`
	case glob == "~":
		return "is a file of that name; for your home directory write ~/"
	case holdsAny(glob, "|", ", "):
		return "is not one glob; " + asList + ", or as *.{js,ts} with no space"
	case nested && strings.HasPrefix(first, "$") && first == strings.ToUpper(first):
		return "starts with a variable, which a glob does not expand; start at the project's root, or with ~/"
	case nested && strings.Contains(glob, "**") && !slices.Contains(strings.Split(glob, "/"), "**"):
		return "has a ** that is not a whole segment, and so acts as *; write it like src/**/*.go"
	}
	for _, name := range template.Names(glob) {
		if ending := strings.HasSuffix(glob, "*.{"+name+"}"); !ending && !slices.Contains(placeholders, name) {
			return "holds {" + name + "}, which is not filled in here; start at the project's root or with ~/, and write * for any name"
		}
	}
	return ""
}

func holdsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

const onlyStar = "is not a wildcard, in which only * is special; " + asList

// nameSlip is for the names of programs, subcommands and branches.
func nameSlip(word string) string {
	if strings.ContainsAny(word, `|^$\?{},`) || strings.Contains(word, "[") && strings.Contains(word, "]") {
		return onlyStar
	}
	return ""
}

// valueSlip is for operands and variables, which can hold nearly any text.
func valueSlip(word string) string {
	if word == ".+" || strings.HasPrefix(word, "^") && strings.HasSuffix(word, "$") ||
		strings.Contains(word, "|") && !strings.ContainsAny(word, "* ") {
		return onlyStar
	}
	return ""
}

// shellWords reads one key of a shell condition.
func (c *compiler) shellWords(op rule.Op, n, command *node) []string {
	programs, dashes := command.Get("program").Texts(), slices.Contains(command.Get("flags").Texts(), "--")
	programs = programs[:min(len(programs), 100)] // keeps the work linear
	words := c.words(n, func(word string) string {
		switch op {
		case rule.Program, rule.Via:
			return programSlip(word)
		case rule.Subcommand:
			return subcommandSlip(word, programs)
		case rule.Flags:
			return flagSlip(word)
		case rule.Args:
			return operandSlip(word, dashes)
		}
		return ""
	})
	for i := 0; op == rule.Subcommand && i < len(words); i++ {
		words[i] = strings.Join(strings.Fields(words[i]), " ")
	}
	return words
}

func programSlip(word string) string {
	if strings.ContainsAny(word, "/ |,") {
		return "is not a program's base name; " + asList + `, and further words under "subcommand"`
	}
	return nameSlip(word)
}

func subcommandSlip(word string, programs []string) string {
	words := strings.Fields(word)
	switch {
	case len(words) == 0 || slices.ContainsFunc(words, func(w string) bool { return w[0] == '-' }):
		return `is not a subcommand; put flags under "flags"`
	case len(words) > 1 && slices.Contains(programs, words[0]):
		return "repeats the program; leave out " + words[0]
	}
	return nameSlip(word)
}

func flagSlip(word string) string {
	if strings.IndexAny(word, "-+*") != 0 || strings.ContainsAny(word, "= |,") {
		return "is not one flag; write each with its dashes and without a value, as in [-f, --force]"
	}
	return ""
}

func operandSlip(word string, afterDashes bool) string {
	switch first, _, _ := strings.Cut(word, "/"); {
	case len(word) > 1 && word[0] == '-' && !afterDashes:
		return `is a flag; put it under "flags", or for an operand after --, add flags: "--"`
	case first == "~" || first == "$HOME" || first == "${HOME}":
		return `never matches, since operands are expanded first; put it under "path", as ~/`
	}
	return valueSlip(word)
}
