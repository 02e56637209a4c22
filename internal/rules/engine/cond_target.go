package engine

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/paths"
)

var _ = register(&targetCondition)

var targetCondition = condition{
	op: "target", doc: "Where a file lies that the program itself writes or removes.",
	levels: onCommand, shape: placesShape, cost: costWords + 7, compile: compilePlaces,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.among(cmd, cmd.Files,
			func(file command.File) bool { return file.Write && !file.Redirect },
			func(file command.File) bool {
				if dir := ev.strandedIn(cmd); dir != "" {
					file = file.From(dir)
				}
				place := ev.target(file)
				return slices.Contains(c.Words, place) && (place != rule.Unsure || !ev.secondHand)
			})
	},
}

var _ = register(&dirCondition)

var dirCondition = condition{
	op:     "dir",
	doc:    "Where the directory lies in which it runs; for git, both repository and work tree.",
	levels: onCommand, shape: placesShape, cost: costAnalysis + 20, compile: compilePlaces,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		if ev.secondHand && cmd.Dir == "" && !cmd.Remote {
			return Maybe
		}
		fits := func(dir string) bool {
			return slices.Contains(c.Words, ev.target(command.File{Path: dir, Followed: true}))
		}
		return truth(fits(cmp.Or(ev.strandedIn(cmd), cmd.Dir)) && (cmd.OtherDir == "" || fits(cmd.OtherDir)))
	},
}

// strandedIn returns the directory in which a command runs because a cd before it will fail,
// as in cd biuld; rm -rf *. It is "" unless the disk shows that, and there are files to lose.
func (ev *evaluation) strandedIn(cmd *command.Command) string {
	to, from, unchecked := cmd.UncheckedCd()
	if !unchecked || ev.secondHand || ev.world.Machine == nil || ev.isOnDisk(to) {
		return ""
	}
	script, _ := ev.Shell()
	stopsOnErrors := func(c *command.Command) bool { return c.Program == "set" && hasFlag(c, "-e") }
	if slices.ContainsFunc(script.Before(cmd), stopsOnErrors) || !ev.staysUntil(cmd, command.File{Path: to}) {
		return ""
	}
	entries, _ := ev.world.Machine.List(from)
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name()[0] != '.' }) {
		return ""
	}
	return from
}

func placesShape(grammar) *shape {
	place := yamldoc.Choice("target", rule.Inside, rule.Root, rule.Temp, rule.Outside, rule.Unsure)
	return place.Some()
}

func compilePlaces(k clause) rule.Cond { return rule.Cond{Words: k.value.Texts()} }

// target says where a file that is written or removed lies. Removing a link
// leaves what it points to, so the last name is followed only before a slash.
func (p *pathResolver) target(file command.File) string {
	if !paths.IsAbs(file.Path) {
		return rule.Unsure
	}
	path := paths.Join(p.resolve(paths.Dir(file.Path)), paths.Base(file.Path))
	if file.Followed {
		path = p.resolve(path)
	}
	root := p.rootOf(path)
	switch {
	case paths.Same(path, root) || paths.Same(file.Path, p.world.Root):
		return rule.Root
	case root != "" && file.Unknown && paths.Same(path, root+"/*"):
		return rule.Unsure // an empty variable would make it the root
	case root != "" && empties(file, path[len(root):]):
		return rule.Root
	case root != "":
		return rule.Inside
	case !p.holdsProjectOrHome(path, file) && p.inTemp(path):
		return rule.Temp
	}
	return rule.Outside
}

// empties reports whether a file that is removed stands for all that is in a
// directory, given the part of its path below that.
func empties(file command.File, below string) bool {
	everyMatch := file.Pattern && !file.Some && !file.Unknown
	return file.Remove && everyMatch && strings.Trim(below, "/*") == ""
}

func (p *pathResolver) holdsProjectOrHome(path string, file command.File) bool {
	isGlob := file.Pattern && !file.Unknown
	holds := func(dir string) bool {
		return paths.Inside(path, dir) || (isGlob && doublestar.MatchUnvalidated(path+"/**", dir))
	}
	return holds(p.resolve(p.world.Root)) || holds(p.resolve(p.world.Home))
}

// inTemp reports whether a path lies strictly below a directory for temporary
// files, and not in a home that was made there.
func (p *pathResolver) inTemp(path string) bool {
	home := p.resolve(p.world.Home)
	for _, temp := range [...]string{
		"/tmp", "/var/tmp", "/var/folders", "/private/tmp", "/private/var/tmp", "/private/var/folders",
		home + "/AppData/Local/Temp",
	} {
		inMadeHome := paths.Inside(home, path) && !paths.Inside(home, temp)
		if paths.Inside(p.resolve(temp), paths.Dir(path)) && !inMadeHome {
			return true
		}
	}
	return false
}

// notTemp is the glob that, at the end of a list, takes out the files whose place is rule.Temp.
const notTemp = "!{temp}"

// isTemp reports whether a file, and what it links to, is a temporary one.
func (p *pathResolver) isTemp(file command.File) bool {
	if p.target(file) != rule.Temp {
		return false
	}
	file.Followed = true
	return p.target(file) == rule.Temp
}
