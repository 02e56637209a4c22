package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// This file has how the conditions of an exception read the one part of a call that is in
// focus. A condition that never calls look is about the whole call.

// look returns the part in focus, and notes that the exception depends on it.
func (ev *evaluation) look() *part {
	ev.looked = true
	return ev.focus
}

// excusing reports whether Yes would excuse the part in focus.
func (ev *evaluation) excusing() bool { return ev.focus != nil && ev.negated }

// wholly leans against excusing: all of the items must fit, but below a not one is enough.
func wholly[T any](ev *evaluation, items []T, fits func(T) bool) Truth {
	if !ev.excusing() {
		return truth(slices.ContainsFunc(items, fits))
	}
	misfits := func(item T) bool { return !fits(item) }
	return truth(len(items) > 0 && !slices.ContainsFunc(items, misfits))
}

// shellInFocus judges the command, and those that start it. These count only for an
// alternative that names a program, or sudo -n would pass for a dry run.
func (ev *evaluation) shellInFocus(c *rule.Cond) Truth {
	cmd := ev.look().cmd
	if cmd == nil {
		return No
	}
	result := ev.any(c.Sub, cmd)
	for parent := cmd.Parent; parent != nil && result != Yes; parent = parent.Parent {
		for i := range c.Sub {
			if c.Sub[i].NamesProgram() {
				result = max(result, ev.holds(&c.Sub[i], parent))
			}
		}
	}
	return result
}

// touchesFocus judges a path condition that stands outside shell.
func (ev *evaluation) touchesFocus(counts, fits func(command.File) bool) Truth {
	switch p := ev.look(); {
	case p.file.Path == "":
		return No
	case p.cmd == nil:
		return truth(counts(p.file) && fits(p.file))
	case p.incidental:
		return ev.amongFocused(p.cmd, p.cmd.Files, counts, fits)
	case p.file.Write:
		return truth(counts(p.file) && fits(p.file))
	default: // leave to change a file covers the reading that goes with it, as in sed -i
		isIt := func(file command.File) bool { return file.Path == p.file.Path && counts(file) }
		return truth(slices.ContainsFunc(p.cmd.Files, isIt) && fits(p.file))
	}
}

// amongFocused judges the file in focus if the condition is about its kind, and otherwise
// the command's files of that kind.
func (ev *evaluation) amongFocused(
	owner *command.Command, files []command.File, counts, fits func(command.File) bool,
) Truth {
	if p := ev.look(); p.cmd == owner && p.file.Path != "" && counts(p.file) {
		return truth(fits(p.file))
	}
	isOther := func(file command.File) bool { return !counts(file) }
	return wholly(ev, slices.DeleteFunc(slices.Clone(files), isOther), fits)
}

// takesAllOf reports whether the globs take all that a file stands for: each match of a
// pattern, and what a link leads to.
func (p *pathResolver) takesAllOf(globs pattern.Globs, file command.File) bool {
	file.Path = p.beyondLinks(globs, file.Path)
	if file.Pattern {
		takesSomeOut := func(glob string) bool {
			return isException(glob) && glob != notTemp && p.takes(pattern.Globs{glob[1:]}, file, false)
		}
		return !slices.ContainsFunc(globs, takesSomeOut) &&
			p.takes(globs, command.File{Path: file.Path}, false)
	}
	resolved := p.resolve(file.Path)
	isLink := resolved != paths.Join(p.resolve(paths.Dir(file.Path)), paths.Base(file.Path))
	if isLink && (!file.Remove || file.Followed) {
		file.Path = resolved
	}
	return p.takes(globs, file, false)
}

// beyondLinks returns where a path leads, if it goes through a link in a folder that the
// globs take. A link that they spell out themselves is part of the name.
func (p *pathResolver) beyondLinks(globs pattern.Globs, path string) string {
	for dir := range paths.Upward(paths.Dir(path)) {
		if !paths.IsAbs(dir) || paths.IsRoot(dir) {
			break
		}
		parent := paths.Dir(dir)
		isLink := p.resolve(dir) != paths.Join(p.resolve(parent), paths.Base(dir))
		if isLink && p.takes(globs, command.File{Path: parent}, false) {
			return p.resolve(dir) + path[len(dir):]
		}
	}
	return path
}

// namesNeighbour reports whether a word names another file that the command treats as it
// does the one in focus. Such a word excuses only its own file.
func (ev *evaluation) namesNeighbour(word string) bool {
	p := ev.focus
	if !ev.excusing() || p.cmd == nil || p.file.Path == "" || p.incidental {
		return false
	}
	path := ev.fromHome(ev.dirOf(p.cmd), strings.Replace(word, "$HOME/", "~/", 1))
	return path != p.file.Path && slices.ContainsFunc(p.cmd.Files, func(file command.File) bool {
		return file.Path == path && file.Write == p.file.Write
	})
}

// gitInFocus returns the command in focus if that is git on this machine, which may be
// in another repository than the call, or on another branch.
func (ev *evaluation) gitInFocus() *command.Command {
	script, _ := ev.Shell()
	isGit := func(cmd *command.Command) bool { return cmd != nil && cmd.Program == "git" && !cmd.Remote }
	if slices.ContainsFunc(script.Commands, isGit) && isGit(ev.look().cmd) {
		return ev.focus.cmd
	}
	return nil
}

// judgeLineSoFar is judgeEntry for the commands that come before the one in focus. Any
// of them can be an edit, but only one that must have succeeded can match.
func (ev *evaluation) judgeLineSoFar(c *rule.Cond) (judged judgedEntry) {
	if ev.focus == nil {
		return judged
	}
	script, _ := ev.Shell()
	if len(script.Commands) < 2 || ev.look().cmd == nil {
		return judged
	}
	passed := map[*command.Command]bool{}
	for list := ev.focus.cmd.Passed; list != nil; list = list.Earlier {
		for _, cmd := range list.Commands {
			for ; cmd != nil && !passed[cmd]; cmd = cmd.Parent {
				passed[cmd] = true
			}
		}
	}
	namesCommand := c.Sub[0].Find(func(c *rule.Cond) bool {
		return c.Op == rule.Shell || c.Op == rule.Command
	}) != nil
	earlier := script.Commands[:max(slices.Index(script.Commands, ev.focus.cmd), 0)]
	for _, cmd := range slices.Backward(earlier) {
		past := ev.pastCall(Entry{Tool: ev.Event.Tool, Command: cmd.Source, Cwd: ev.Event.Cwd})
		past.Event.Class = event.Shell
		past.script = &command.Line{Commands: []*command.Command{cmd}}
		past.pending = !passed[cmd]
		judged.matches = judged.matches || (namesCommand && passed[cmd] && past.Probe(&c.Sub[0]) == Yes)
		judged.final = (c.Since == rule.SinceEdit && past.editsProject(c.Words)) ||
			(len(c.Sub) > 1 && past.Probe(&c.Sub[1]) == Yes)
		if judged.final || (judged.matches && c.AtLeast <= 1) {
			judged.final = true
			break
		}
	}
	return judged
}
