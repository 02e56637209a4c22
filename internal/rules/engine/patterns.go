package engine

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/rules/yamldoc"
)

// This file reads globs, wildcards, regular expressions and matchers. It refuses
// those that are well formed and can never match, mostly because they were
// written in the syntax of something else.

const (
	asList   = "write several as a list"
	onlyStar = "is not a wildcard, in which only * is special; " + asList
)

// words returns a value's texts. mistake says what is wrong with one, or "".
func (c *Compiler) words(n *node, mistake func(word string) string) []string {
	for _, item := range n.Items() {
		if cause := mistake(item.Text()); cause != "" {
			c.Add(item.At, "%q %s", item.Text(), cause)
		}
	}
	return n.Texts()
}

// Globs reads paths, in which only the given placeholders mean something.
func (c *Compiler) Globs(n *yamldoc.Node, placeholders ...string) pattern.Globs {
	for _, item := range n.Items() {
		if err := pattern.CheckGlob(item.Text()); err != nil {
			c.Add(item.At, "%v", err)
		}
	}
	mistake := func(glob string) string { return globMistake(pattern.Bare(glob), placeholders) }
	return c.words(n, mistake)
}

func globMistake(glob string, placeholders []string) string {
	first, _, nested := strings.Cut(glob, "/")
	switch {
	case strings.HasPrefix(glob, "^") || strings.HasSuffix(glob, "$") || holdsAny(glob, `\.`, ".+"):
		return `is a regular expression, and paths take globs; write it like "*.pem" or src/**/*.go`
	case strings.Contains(glob, pattern.AnyCase):
		return "has its marks out of order; write ! first, then " + pattern.AnyCase + ", then the glob"
	case glob == "~":
		return "is a file of that name; for your home directory write ~/"
	case holdsAny(glob, "|", ", "):
		return "is not one glob; " + asList + ", or as *.{js,ts} with no space"
	case nested && strings.HasPrefix(first, "$") && first == strings.ToUpper(first):
		return "starts with a variable, which a glob does not expand; " +
			"start at the project's root, or with ~/"
	case nested && strings.Contains(glob, "**") && !slices.Contains(strings.Split(glob, "/"), "**"):
		return "has a ** that is not a whole segment, and so acts as *; write it like src/**/*.go"
	}
	for _, name := range template.Names(glob) {
		isExtension := strings.HasSuffix(glob, "*.{"+name+"}")
		if !isExtension && !slices.Contains(placeholders, name) {
			return "holds {" + name + "}, which is not filled in here; " +
				"start at the project's root or with ~/, and write * for any name"
		}
	}
	return ""
}

func holdsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// nameMistake is for the names of programs, subcommands and branches.
func nameMistake(word string) string {
	bracketed := strings.Contains(word, "[") && strings.Contains(word, "]")
	if bracketed || strings.ContainsAny(word, `|^$\?{},`) {
		return onlyStar
	}
	return ""
}

// valueMistake is for operands and variables, which can hold nearly any text.
func valueMistake(word string) string {
	anchored := strings.HasPrefix(word, "^") && strings.HasSuffix(word, "$")
	alternatives := strings.Contains(word, "|") && !strings.ContainsAny(word, "* ")
	if word == ".+" || anchored || alternatives {
		return onlyStar
	}
	return ""
}

// Regexes reads a regular expression, or a list of them.
func (c *Compiler) Regexes(n *yamldoc.Node) []pattern.Regex {
	var regexes []pattern.Regex
	for _, item := range n.Items() {
		regexes = append(regexes, c.Regex(item))
	}
	return regexes
}

// Regex reads a regular expression.
func (c *Compiler) Regex(n *yamldoc.Node) pattern.Regex {
	source := n.Block()
	if strings.Contains(source, "\b") {
		c.Add(n.At, `in double quotes \b is a backspace, not a word boundary; use single quotes`)
	}
	regex, err := pattern.Compile(source)
	if err != nil {
		c.Add(n.At, "%v", err)
	}
	return regex
}

// Matcher reads a matcher, or a list of names.
func (c *Compiler) Matcher(n *yamldoc.Node) rule.Matcher {
	m, err := rule.ParseMatcher(strings.Join(n.Texts(), "|"))
	if err != nil {
		c.Add(n.At, "%v", err)
	}
	return m
}

// CommonTools lists the tools that matchers commonly name.
func CommonTools() []string {
	return strings.Fields(`Bash PowerShell Read Edit MultiEdit Write NotebookEdit Glob Grep
		Agent Task Skill WebFetch WebSearch`)
}

// CheckTools refuses the matchers for tools that look right and match nothing.
func (c *Compiler) CheckTools(n *yamldoc.Node, m rule.Matcher) {
	for _, tool := range CommonTools() {
		rest, opens := strings.CutPrefix(m.Source, tool+"(")
		// Task(Create|Update) is a matcher: the names of tools go on with a capital.
		holdsInput := strings.ContainsAny(rest, " *") || rest == strings.ToLower(rest)
		if opens && holdsInput && !m.Takes(tool, c.aliases(tool)) {
			const format = `%q is a permission rule, and as a matcher it matches nothing; ` +
				`write %s, and put the rest under "when"`
			c.Add(n.At, format, m.Source, tool)
		}
		for _, name := range m.Names() {
			if name != tool && strings.EqualFold(name, tool) {
				c.Add(n.At, "no tool is called %q; did you mean %q?", name, tool)
			} else if strings.HasPrefix(name, tool+" ") {
				c.Add(n.At, "no tool is called %q; put a | between names", name)
			}
		}
	}
}
