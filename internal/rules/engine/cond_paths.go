package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

var _ = register(&pathCondition)

var pathCondition = condition{
	op: rule.Path, doc: "Globs for a file that is read or written.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool | event.HasFile,
	cost:  costAnalysis, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.touches(c, cmd, func(command.File) bool { return true })
	},
}

var _ = register(&readsCondition)

var readsCondition = condition{
	op: rule.Reads, doc: "Globs for a file that is read.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Read, event.Search, event.Shell},
	cost: costAnalysis + 1, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.touches(c, cmd, func(file command.File) bool { return !file.Write })
	},
}

var _ = register(&writesCondition)

var writesCondition = condition{
	op: rule.Writes, doc: "Globs for a file that is created, changed or removed.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Write, event.Shell},
	cost: costAnalysis + 2, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.touches(c, cmd, func(file command.File) bool { return file.Write })
	},
}

// compilePaths reads globs that are held against clean paths.
func compilePaths(k clause) rule.Cond {
	globs := k.value.Texts()
	k.words(k.value, func(glob string) string {
		if slices.Contains(strings.Split(strings.TrimPrefix(glob, "!"), "/"), "..") {
			return "never matches, since paths are cleaned first; start it with / or ~/"
		}
		isLast := slices.Index(globs, glob) == len(globs)-1
		if strings.Contains(glob, "{temp}") && (glob != notTemp || !isLast) {
			return "is out of place; " + notTemp + " stands alone, after the other globs"
		}
		return ""
	})
	places := []string{
		"temp", "state", "user", "binary", "rules", "rule_folders", "settings", "settings_folders",
	}
	return rule.Cond{Words: k.Globs(k.value, places...)}
}

// touches holds if a file that counts fits the globs: one of a command, or of whatever
// tool is used.
func (ev *evaluation) touches(
	c *rule.Cond, cmd *command.Command, counts func(command.File) bool,
) Truth {
	return ev.touchesSo(c, cmd, counts, nil)
}

// fileTest is a further test of a file that fits the globs. Its command is nil for a file tool.
type fileTest func(*evaluation, pattern.Globs, *command.Command, command.File) bool

// touchesSo is touches for the files that also pass a test, unless that is nil.
func (ev *evaluation) touchesSo(
	c *rule.Cond, cmd *command.Command, counts func(command.File) bool, test fileTest,
) Truth {
	owner := cmd
	// Most calls have no file that counts.
	globs := sync.OnceValue(func() pattern.Globs { return ev.expand(c.Words) })
	fits := func(file command.File) bool {
		var taken bool
		if ev.excusing() {
			taken = ev.takesAllOf(globs(), file)
		} else {
			taken = ev.takes(globs(), file, ev.strict)
		}
		return taken && (test == nil || test(ev, globs(), owner, file))
	}
	if cmd == nil && ev.focus != nil {
		owner = ev.focus.cmd
		return ev.touchesFocus(counts, fits)
	}
	if cmd != nil {
		return ev.among(cmd, cmd.Files, counts, fits)
	}
	if len(ev.Event.Files) > 0 {
		return ev.among(nil, ev.namedFiles(c), counts, fits)
	}
	if ev.strict {
		return No // that a line touches a file says nothing of what else it does
	}
	script, err := ev.Shell()
	if err != nil {
		return ev.fault(err)
	}
	result := No
	for _, cmd := range script.Commands {
		owner = cmd
		result = max(result, ev.among(cmd, cmd.Files, counts, fits))
		if result == Yes {
			ev.program = cmd
			return Yes
		}
	}
	return max(result, ev.named(script, func(word string) bool {
		return globs().Match(ev.place(ev.fromHome(ev.Cwd(), word), globs()))
	}))
}

// namedFiles returns the files of a file tool's call that a condition could be about.
func (ev *evaluation) namedFiles(c *rule.Cond) (files []command.File) {
	for _, file := range ev.Event.Files {
		switch {
		case file.Access == event.Names && c.Op != rule.Path:
		case !file.Glob:
			removed := file.Access == event.Deletes
			files = append(files, command.File{Path: file.Path, Write: file.Changed(), Remove: removed})
		case ev.strict && ev.Event.Path == "":
			// A search may be allowed only by the folder that it starts in.
			files = append(files, command.File{Path: ev.Cwd()})
		case !ev.strict:
			// As in .gitignore, a glob without a slash is for a name at any depth.
			if dir := paths.Dir(file.Path); dir == cmp.Or(ev.Event.Path, ev.Cwd()) {
				file.Path = paths.Join(dir, "**/"+paths.Base(file.Path))
			}
			for _, glob := range pattern.Alternatives(file.Path) {
				files = append(files, command.File{Path: glob, Pattern: pattern.IsGlob(glob)})
			}
		}
	}
	return files
}

// among holds if one of the files that count fits; for an allow rule, if all of them do.
// The files are those of the owner, or else of the call.
func (ev *evaluation) among(
	owner *command.Command, files []command.File, counts, fits func(command.File) bool,
) Truth {
	if ev.focus != nil && owner != nil {
		return ev.amongFocused(owner, files, counts, fits)
	}
	result := No
	for _, file := range files {
		switch {
		case !counts(file) || ev.passesOver(file):
		case fits(file):
			result = max(result, ev.found(owner, file))
			if result == Yes && !ev.strict {
				return Yes
			}
		case ev.strict:
			return No
		}
	}
	return result
}

// expand fills in the places that a glob can start with.
func (ev *evaluation) expand(globs []string) pattern.Globs {
	expanded := globs
	for i, glob := range globs {
		if !strings.HasPrefix(pattern.Bare(glob), "{") {
			continue
		}
		name, _, _ := strings.Cut(pattern.Bare(glob), "/")
		if path := paths.Form(ev.placeNamed(name)); paths.IsAbs(path) {
			expanded = slices.Clone(expanded)
			expanded[i] = strings.Replace(glob, name, pattern.Literal(paths.Clean(path)), 1)
		}
	}
	return expanded
}

// placeNamed returns the place that a name in braces stands for, or "".
func (ev *evaluation) placeNamed(name string) string {
	switch name {
	case "{state}":
		return ev.world.State
	case "{user}":
		return ev.world.Hosts.UserDir(ev.env, ev.world.Home)
	case "{binary}":
		path, _ := paths.Executable()
		return path
	}
	if variable, ok := strings.CutPrefix(name, "{$"); ok {
		return ev.env(strings.TrimSuffix(variable, "}"))
	}
	return ""
}

// env returns a variable of the machine, or "" if there is none.
func (s *Situation) env(name string) string {
	if s.world.Machine == nil {
		return ""
	}
	return s.world.Machine.Env(name)
}
