package sieve

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// Unlike Escape, what is in this file reports only what is plain to see.

// FoundBy reports whether a search of folders prints a secret of the file with this name.
func (l Lines) FoundBy(c *command.Command, name string) bool {
	search, understood := searchOf(c)
	if !understood || c.Unknown || onlyMeasures(c) || printsNames(c) || c.Silenced {
		return false
	}
	found := l.Search(search)
	if has(c, "-o --only-matching") {
		found.all = slices.DeleteFunc(found.all, func(l line) bool {
			_, value, _ := strings.Cut(l.text, "=")
			return l.named && !strings.HasSuffix(search.Pattern.FindString(l.text), value)
		})
	}
	if !has(c, "-h --no-filename") {
		for i := range found.all {
			found.all[i].text = "./" + name + ":" + found.all[i].text
		}
	}
	return found.Escape(c.PipesTo)
}

// toolPrefixes start the settings of a tool, and only by chance a secret such as GOOGLE_API_KEY.
const toolPrefixes = "GO CGO GIT"

// seeksValue finds the usual starts of tokens in a filter, which then finds one under any name.
const seeksValue = `\b(sk[-_]|gh[opsu]_|github_pat_|glpat|xox[abp]|AKIA|AIza|eyJ|hf_)|=sk\b`

// EnvironmentEscapes reports whether a secret would get through the pipeline after a command
// that prints the environment. A variable that a filter names is taken to be there. A secret
// that a search for a tool's settings meets by chance is there only if it may be set.
func EnvironmentEscapes(c *command.Command, mayBeSet func(name string) bool) bool {
	filters := filterPatterns(c)
	if matches(seeksValue, filters) {
		return Unknown(true).Escape(c.PipesTo)
	}
	sought := strings.FieldsFunc(filters, func(r rune) bool { return !command.InName(r) })
	isOther := func(word string) bool { return !command.Listed(toolPrefixes, strings.ToUpper(word)) }
	seeksTool := !slices.ContainsFunc(sought, isOther)
	environment := Lines{exact: true}
	add := func(name string) {
		variable := line{text: name + "=0", secret: true, named: true, madeUp: true}
		environment.all = append(environment.all, variable)
	}
	for name := range strings.FieldsSeq(command.UsualSecrets) {
		starts := func(word string) bool { return strings.HasPrefix(name, strings.ToUpper(word)) }
		byChance := seeksTool && slices.ContainsFunc(sought, starts)
		if !byChance || mayBeSet(name) {
			add(name)
		}
	}
	for _, word := range sought {
		if hasSecretPart(strings.ToLower(word)) {
			add(word)
		}
	}
	return environment.Escape(c.PipesTo)
}

// filterPatterns returns the patterns of the pipeline after a command, between spaces.
func filterPatterns(c *command.Command) string {
	var all []string
	for next := c.PipesTo; next != nil; next = next.PipesTo {
		all = append(all, patterns(next, "-e --regexp")...)
	}
	return strings.Join(all, " ")
}

// Shown reports whether what a command of the line prints reaches the transcript, or is uploaded.
func Shown(c *command.Command, line *command.Line) bool {
	for !c.Silenced {
		switch next := c.PipesTo; {
		case next != nil && uploads(next):
			return true
		case next != nil && !passesOn(next):
			return false
		case next != nil:
			c = next
		case c.Parent != nil && (c.Parent.Diverted || c.Parent.Silenced) && !writesOutput(c):
			c = c.Parent
		case c.Diverted:
			return slices.ContainsFunc(line.Commands, func(other *command.Command) bool {
				return slices.Contains(other.Sources(), c) && repeats(other, c, line)
			})
		default:
			return true
		}
	}
	return false
}

// repeats reports whether a command shows the words that it has from an earlier one.
// To send a token to a service is to use it, but no service needs the environment.
func repeats(c, earlier *command.Command, line *command.Line) bool {
	if uploads(c) {
		return command.Listed("env printenv set", earlier.Program) && len(earlier.Args) == 0
	}
	return command.Listed("echo printf print", c.Program) && Shown(c, line)
}

func writesOutput(c *command.Command) bool {
	return slices.ContainsFunc(c.Files, func(f command.File) bool { return f.Redirect && f.Printed != "" })
}

func uploads(c *command.Command) bool {
	return command.Listed("curl wget http xh nc ncat netcat socat mail sendmail", c.Program) ||
		(c.Program == "gh" && len(c.Args) > 0 && command.Listed("gist issue pr", c.Args[0].Text))
}

// passesOn reports whether a filter prints enough of its input to give a secret away.
func passesOn(c *command.Command) bool {
	const filters = "cat tee sort uniq grep egrep fgrep rg tr base64 xxd od hexdump rev nl fold column " +
		"less more tail strings jq yq"
	switch {
	case onlyMeasures(c) || printsNames(c):
		return false
	case c.Program == "head", c.Program == "tail", c.Program == "cut":
		return !has(c, "-c --bytes --characters -b")
	case c.Program == "jq":
		return len(c.Args) == 0 || !matches(`\b(keys|length|has)\b`, c.Args[0].Text)
	case c.Program == "sed", c.Program == "awk": // these often mask
		return len(c.Args) > 0 && !matches(`\*\*\*|\.\.\.|<\w+>|(?i)redact|hidden|mask|length|substr`, c.Args[0].Text)
	}
	return command.Listed(filters, c.Program) || (c.Program == "xargs" && len(c.Args) == 0)
}
