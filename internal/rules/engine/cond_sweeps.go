package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/sieve"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

var _ = register(&sweepsCondition)

// It holds only if the disk shows a secret. Without a disk it does not, so it is not live.
var sweepsCondition = condition{
	op:     "sweeps",
	doc:    "Globs for a file below a folder, of which git add would stage a secret, or a search print one.",
	levels: onEvent, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Search, event.Shell},
	cost: costProcess + 5, globs: true, compile: compilePaths, judge: (*evaluation).sweeps,
}

// sweep is how a command or a tool goes through folders.
type sweep struct {
	cmd             *command.Command // nil for a tool
	dirs            []string
	only, except    []string // globs for names, or for paths below a directory
	hidden, ignored bool     // it takes such files too
	stages          bool
}

func (ev *evaluation) sweeps(c *rule.Cond, _ *command.Command) Truth {
	if ev.world.Machine == nil || ev.strict {
		return No
	}
	if ev.Event.Class == event.Search {
		return ev.sweepsUp(c, ev.sweepOfTool())
	}
	script, _ := ev.Shell()
	for _, cmd := range script.Commands {
		if ev.sweepsUp(c, ev.sweepOf(cmd)) == Yes {
			ev.program = cmd
			return Yes
		}
	}
	return No
}

func (ev *evaluation) sweepsUp(c *rule.Cond, s sweep) Truth {
	mayBeData := func(glob string) bool { return !command.Listed(sourceEndings, paths.Ext(glob)) }
	if s.dirs == nil || (s.only != nil && !slices.ContainsFunc(s.only, mayBeData)) {
		return No
	}
	globs := ev.expand(c.Words)
	for _, dir := range s.dirs {
		for path := range ev.dataBelow(dir) {
			file := command.File{Path: path}
			if globs.Match(ev.place(path, globs)) && ev.takes(globs, file, false) &&
				s.reaches(dir, path) && ev.exposes(s, path) && ev.found(s.cmd, file) == Yes {
				return Yes
			}
		}
	}
	return No
}

func (ev *evaluation) sweepOfTool() sweep {
	e := ev.Event
	input := gjson.Parse(e.Input)
	onlyNames := e.Tool == "Grep" && input.Get("output_mode").Str != "content"
	if onlyNames || input.Get("type").Exists() || input.Get("pattern").Str == "" {
		return sweep{}
	}
	s := sweep{dirs: []string{cmp.Or(e.Path, ev.Cwd())}, hidden: true}
	for _, file := range e.Files {
		if file.Glob {
			s.only = append(s.only, paths.Base(file.Path))
		}
	}
	for glob := range strings.FieldsSeq(input.Get("glob").Str) {
		if excepted, ok := strings.CutPrefix(glob, "!"); ok {
			s.except = append(s.except, excepted)
		}
	}
	return s
}

func (ev *evaluation) sweepOf(cmd *command.Command) (s sweep) {
	whole := false // with no path, it takes the working directory
	switch cmd.Program {
	case "grep", "egrep", "fgrep", "ggrep":
		whole = hasFlag(cmd, "-r", "-R", "--recursive", "--dereference-recursive")
		if !whole {
			return sweepOfListing(cmd)
		}
		s = sweep{hidden: true, ignored: true}
	case "rg":
		if hasFlag(cmd, "--files", "-t", "--type") {
			return s
		}
		whole = cmd.FedBy == nil
		unrestricted := strings.Count(strings.Join(cmd.Flags, " ")+" ", "-u ")
		s.ignored = unrestricted > 0 || hasFlag(cmd, "--no-ignore", "--no-ignore-vcs")
		s.hidden = unrestricted > 1 || hasFlag(cmd, "--hidden")
	case "git":
		adds := startsWith(cmd.Args, "add") || startsWith(cmd.Args, "stage")
		if !adds || hasFlag(cmd, "-n", "--dry-run", "-u", "--update", "-p", "--patch", "-N") {
			return s
		}
		whole = hasFlag(cmd, "-A", "--all")
		s = sweep{hidden: true, ignored: hasFlag(cmd, "-f", "--force"), stages: true}
	default:
		return s
	}
	s.cmd = cmd
	s.narrow(cmd)
	for _, file := range cmd.Files {
		isFilter := strings.Contains(file.Path, "/**/") || strings.Contains(file.Path, "/:")
		if !file.Write && !isFilter {
			whole = false
			s.dirs = append(s.dirs, ev.matchesOf(file)...)
		}
	}
	switch {
	case !whole || cmd.Dir == "":
	case s.stages:
		s.dirs = []string{cmp.Or(ev.worktree(cmd.Dir), cmd.Dir)}
	default:
		s.dirs = []string{cmd.Dir}
	}
	return s
}

// sweepOfListing returns the sweep of a grep that is handed every file below some folders,
// by find or by Get-ChildItem.
func sweepOfListing(grep *command.Command) sweep {
	listers := grep.FedBy
	if listers == nil && grep.Parent != nil {
		listers = []*command.Command{grep.Parent}
	}
	leavesOut := func(c *command.Command) bool {
		return !command.Listed("find Get-ChildItem ls", c.Program) ||
			hasFlag(c, "-name", "-iname", "-*path", "-prune", "-Exclude")
	}
	if listers == nil || slices.ContainsFunc(listers, leavesOut) {
		return sweep{}
	}
	s := sweep{cmd: grep, hidden: true, ignored: true}
	for _, file := range grep.Files {
		if dir, all := strings.CutSuffix(file.Path, "/**/*"); all && !file.Some && !file.Unknown {
			s.dirs = append(s.dirs, dir)
		}
	}
	return s
}

// narrow reads the options and pathspecs that choose among the files.
func (s *sweep) narrow(cmd *command.Command) {
	for _, o := range cmd.Options {
		switch glob, negated := strings.CutPrefix(o.Value, "!"); {
		case !command.Listed("--include --exclude --exclude-dir -g --glob --iglob", o.Flag):
		case negated || strings.HasPrefix(o.Flag, "--exclude"):
			s.except = append(s.except, glob)
		default:
			s.only = append(s.only, glob)
		}
	}
	for _, arg := range cmd.Args {
		for _, magic := range [...]string{":!", ":^", ":(exclude)"} {
			if glob, ok := strings.CutPrefix(arg.Text, magic); ok && s.stages {
				s.except = append(s.except, glob)
			}
		}
	}
}

// reaches reports whether the sweep's own filters let it come to a path below dir.
func (s sweep) reaches(dir, path string) bool {
	below, _ := paths.Below(dir, path)
	names := strings.Split(below, "/")
	fits := func(glob string) bool {
		glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
		return doublestar.MatchUnvalidated("**/"+glob, below) || doublestar.MatchUnvalidated("**/"+glob+"/**", below)
	}
	isHidden := slices.ContainsFunc(names, func(name string) bool { return name[0] == '.' })
	return (s.hidden || !isHidden) && !slices.ContainsFunc(s.except, fits) &&
		(s.only == nil || slices.ContainsFunc(s.only, fits))
}

// exposes reports whether a secret of a file that the sweep reaches would be staged or printed.
func (ev *evaluation) exposes(s sweep, path string) bool {
	saved, _ := ev.world.Machine.Read(path)
	lines := sieve.Parse(text.Decode(saved), ev.publicLines(path))
	switch {
	case !lines.Secret() || ev.putAway(s, path):
		return false
	case s.stages:
	case ev.madeBySession(path):
		return false
	case s.cmd == nil && !ev.shownByTool(lines).Secret():
		return false
	case s.cmd != nil && !lines.FoundBy(s.cmd, paths.Rel(s.cmd.Dir, path)):
		return false
	}
	top := ev.worktree(path)
	if s.ignored || top == "" {
		return s.ignored || !s.stages || !ev.isOnDisk(paths.Join(s.cmd.Dir, ".gitignore"))
	}
	changes, _ := ev.Status(top)
	if slices.ContainsFunc(changes, func(change git.Change) bool { return change.Path == path }) {
		return true
	}
	if s.stages {
		return false
	}
	tracked, _ := ev.tracked(top)
	return slices.Contains(tracked, path)
}

// putAway reports whether the line removes a file before the sweep, or may have git ignore it.
func (ev *evaluation) putAway(s sweep, path string) bool {
	script, _ := ev.Shell()
	hides := func(file command.File) bool {
		ignores := !s.ignored && command.Listed(".gitignore exclude", paths.Base(file.Path))
		return file.Write && (ignores || (file.Remove && paths.Inside(file.Path, path)))
	}
	return slices.ContainsFunc(script.Before(s.cmd), func(earlier *command.Command) bool {
		return slices.ContainsFunc(earlier.Files, hides)
	})
}
