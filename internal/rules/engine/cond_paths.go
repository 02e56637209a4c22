package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&pathCondition)

var pathCondition = condition{
	op: rule.Path, doc: "Globs for a file that is read or written.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool | event.HasFile,
	cost:  costAnalysis, globs: true, compile: compilePaths,
	judge: func(q *inquiry, c *rule.Cond, cmd *command.Command) Truth {
		return q.touches(c, cmd, func(command.File) bool { return true })
	},
}

var _ = register(&readsCondition)

var readsCondition = condition{
	op: rule.Reads, doc: "Globs for a file that is read.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Read, event.Search, event.Shell},
	cost: costAnalysis + 1, globs: true, compile: compilePaths,
	judge: func(q *inquiry, c *rule.Cond, cmd *command.Command) Truth {
		return q.touches(c, cmd, func(file command.File) bool { return !file.Write })
	},
}

var _ = register(&writesCondition)

var writesCondition = condition{
	op: rule.Writes, doc: "Globs for a file that is created, changed or removed.",
	levels: everyLevel, basic: true, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Write, event.Shell},
	cost: costAnalysis + 2, globs: true, compile: compilePaths,
	judge: func(q *inquiry, c *rule.Cond, cmd *command.Command) Truth {
		return q.touches(c, cmd, func(file command.File) bool { return file.Write })
	},
}

// compilePaths reads globs that are held against clean paths.
func compilePaths(k clause) rule.Cond {
	globs := k.value.Texts()
	k.words(k.value, func(glob string) string {
		if slices.Contains(strings.Split(strings.TrimPrefix(glob, "!"), "/"), "..") {
			return "never matches, since paths are cleaned first; start it with / or ~/"
		}
		if strings.Contains(glob, "{temp}") && (glob != notTemp || slices.Index(globs, glob) != len(globs)-1) {
			return "is out of place; " + notTemp + " stands alone, after the other globs"
		}
		return ""
	})
	places := []string{"temp", "state", "user", "binary", "rules", "rule_folders", "settings", "settings_folders"}
	return rule.Cond{Words: k.Globs(k.value, places...)}
}

// touches holds if a file that counts fits the globs: one of a command, or of whatever tool is used.
func (q *inquiry) touches(c *rule.Cond, cmd *command.Command, counts func(command.File) bool) Truth {
	globs := sync.OnceValue(func() pattern.Globs { return q.expand(c.Words) }) // most calls have no file that counts
	fits := func(file command.File) bool { return q.takes(globs(), file, q.strict) }
	if cmd != nil {
		return q.among(cmd.Files, counts, fits)
	}
	if len(q.Event.Files) > 0 {
		return q.among(q.namedFiles(c), counts, fits)
	}
	if q.strict {
		return No // that a line touches a file says nothing of what else it does
	}
	script, err := q.Shell()
	if err != nil {
		return q.fault(err)
	}
	result := No
	for _, cmd := range script.Commands {
		result = max(result, q.among(cmd.Files, counts, fits))
		if result == Yes {
			q.program = cmd
			return Yes
		}
	}
	return max(result, q.named(script, func(word string) bool {
		return globs().Match(q.place(q.fromHome(q.Cwd(), word), globs()))
	}))
}

// namedFiles returns the files of a file tool's call that a condition could be about.
func (q *inquiry) namedFiles(c *rule.Cond) (files []command.File) {
	for _, file := range q.Event.Files {
		switch {
		case file.Access == event.Names && c.Op != rule.Path:
		case !file.Glob:
			removed := file.Access == event.Deletes
			files = append(files, command.File{Path: file.Path, Write: file.Changed(), Remove: removed})
		case q.strict && q.Event.Path == "": // a search may be allowed only by the folder that it starts in
			files = append(files, command.File{Path: q.Cwd()})
		case !q.strict:
			for _, glob := range pattern.Alternatives(file.Path) {
				files = append(files, command.File{Path: glob, Pattern: pattern.IsGlob(glob)})
			}
		}
	}
	return files
}

// among holds if one of the files that count fits; for an allow rule, if all of them do.
func (q *inquiry) among(files []command.File, counts, fits func(command.File) bool) Truth {
	result := No
	for _, file := range files {
		switch {
		case !counts(file) || q.passesOver(file):
		case fits(file):
			result = q.found(file)
			if result == Yes && !q.strict {
				return Yes
			}
		case q.strict:
			return No
		}
	}
	return result
}

// expand fills in the places that a glob can start with.
func (q *inquiry) expand(globs []string) pattern.Globs {
	expanded := globs
	for i, glob := range globs {
		name, _, _ := strings.Cut(pattern.Bare(glob), "/")
		if path := q.placeNamed(name); filepath.IsAbs(path) {
			expanded = slices.Clone(expanded)
			expanded[i] = strings.Replace(glob, name, pattern.Literal(filepath.Clean(path)), 1)
		}
	}
	return expanded
}

// placeNamed returns the place that a name in braces stands for, or "".
func (q *inquiry) placeNamed(name string) string {
	switch name {
	case "{state}":
		return q.world.State
	case "{user}":
		return host.UserDir(q.env, q.world.Home)
	case "{binary}":
		path, _ := os.Executable()
		return path
	}
	if variable, ok := strings.CutPrefix(name, "{$"); ok {
		return q.env(strings.TrimSuffix(variable, "}"))
	}
	return ""
}

// env returns a variable of the machine, or "" if there is none.
func (c *Call) env(name string) string {
	if c.world.Machine == nil {
		return ""
	}
	return c.world.Machine.Env(name)
}
