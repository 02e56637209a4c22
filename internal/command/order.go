package command

import (
	"slices"
	"strings"
)

// What the disk says now holds for a command only if those before it leave it so.

// Before returns the commands that may have run by the time that c starts.
func (l *Line) Before(c *Command) []*Command {
	before := l.Commands[:max(slices.Index(l.Commands, c), 0)]
	if c == nil || !c.SecondHand() {
		return before
	}
	// What leads to it has done nothing so far but what is listed.
	return slices.DeleteFunc(slices.Clone(before), func(earlier *Command) bool {
		parent := c.Parent
		for parent != nil && parent != earlier {
			parent = parent.Parent
		}
		return parent != nil
	})
}

// accounted lists the programs that change no file but those that their words name.
const accounted = "cd pushd popd pwd echo printf test [ true false : sleep set export local time " +
	"ls cat head tail wc grep egrep fgrep rg cut sort uniq tr diff cmp stat file date which " +
	"basename dirname find sed jq mktemp mkdir touch cp mv rm rmdir tee " +
	"sudo env timeout nice command xargs"

// Accounted reports whether the command's Files are all that it changes on this machine.
// A command that it starts answers for itself.
func (c *Command) Accounted() bool {
	switch {
	case c.Remote || c.builtin || Listed(accounted, c.Program):
		return true
	case c.Program == "":
		return !c.Unknown // there are only redirects
	case programNamed(c.Program).kind == shell:
		return !c.Unknown && slices.Contains(c.Flags, "-c")
	}
	return len(c.words) > 0 && new(reading).command(c)
}

// Follows reports whether an earlier command has run, and is not known to have failed,
// whenever c runs.
func (c *Command) Follows(earlier *Command) bool {
	if slices.Contains(c.Failed, earlier) {
		return false
	}
	for passed := c.Passed; passed != nil; passed = passed.Earlier {
		if passed == earlier.Passed || slices.Contains(passed.Commands, earlier) {
			return true
		}
	}
	return earlier.Passed == nil
}

// OnlyIfAbsent reports whether the command runs only if a test has found nothing at a path.
func (c *Command) OnlyIfAbsent(path string) bool {
	if len(c.Failed) == 1 && c.Failed[0].testsFor(path, "") {
		return true
	}
	for passed := c.Passed; passed != nil; passed = passed.Earlier {
		if slices.ContainsFunc(passed.Commands, func(t *Command) bool { return t.testsFor(path, "!") }) {
			return true
		}
	}
	return false
}

// testsFor reports whether the command is test -f PATH or the like, with negation before the flag.
func (c *Command) testsFor(path, negation string) bool {
	if !Listed("test [", c.Program) {
		return false
	}
	var words []string
	for _, w := range c.words[1:] {
		if w.Text != "]" {
			words = append(words, w.Text)
		}
	}
	flag := len(words) - 2
	return flag >= 0 && strings.Join(words[:flag], " ") == negation &&
		Listed("-e -f -s", words[flag]) && Resolve(c.startDir, words[flag+1]) == path
}

// UncheckedCd returns where the line has tried to go before the command, and where the
// command runs if that has failed. It reports false if the command then does not run.
func (c *Command) UncheckedCd() (to, from string, ok bool) {
	return c.startDir, c.fallback, c.fallback != "" && c.Dir == c.startDir && !IsMarked(c.fallback)
}

// From returns the file that the same words name in another directory.
func (f File) From(dir string) File {
	moved := fileAt(Resolve(dir, f.written))
	f.Path = moved.Path
	f.Pattern = moved.Pattern
	return f
}
