package engine

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/sieve"
	"hookmux/internal/sys/paths"
)

// These two are reads and writes, less what can be proved harmless. They look at the disk
// only for a file that fits their globs. Without a disk they hold, so they are not live.

var _ = register(&revealsCondition)

var revealsCondition = condition{
	op:     rule.Reveals,
	doc:    "Globs for a file that is read, unless it is plain that no secret of it is shown or copied.",
	levels: onEvent | onCommand, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Read, event.Search, event.Shell},
	cost: costDisk + 11, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		reads := func(file command.File) bool { return !file.Write }
		return ev.touchesSo(c, cmd, reads, (*evaluation).reveals)
	},
}

var _ = register(&overwritesCondition)

var overwritesCondition = condition{
	op:     rule.Overwrites,
	doc:    "Globs for a file that is written or removed, unless it is plain that it holds no secret.",
	levels: onEvent | onCommand, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Write, event.Shell},
	cost: costDisk + 12, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		writes := func(file command.File) bool { return file.Write }
		return ev.touchesSo(c, cmd, writes, (*evaluation).overwrites)
	},
}

// templateEndings end the name of a file that is meant to be shared, and copied.
const templateEndings = "example sample template dist tpl defaults"

func (ev *evaluation) reveals(globs pattern.Globs, cmd *command.Command, file command.File) bool {
	if cmd != nil && (cmd.LoadsSettings() || ev.fillsWorktree(cmd)) {
		return false
	}
	if cmd != nil && cmd.Program == "git" && !startsWith(cmd.Args, "add") {
		return !ev.diffsUntracked(cmd, file) // it reads other versions than the disk's
	}
	return slices.ContainsFunc(ev.contents(globs, cmd, file), func(lines sieve.Lines) bool {
		if cmd == nil {
			return ev.shownByTool(lines).Secret()
		}
		return lines.Escape(cmd)
	})
}

func (ev *evaluation) overwrites(globs pattern.Globs, cmd *command.Command, file command.File) bool {
	if cmd != nil && (ev.makesFirstCopy(cmd, file) || ev.fillsWorktree(cmd)) {
		return false
	}
	if cmd == nil && ev.keepsSecrets(file.Path) {
		return false
	}
	return slices.ContainsFunc(ev.contents(globs, cmd, file), sieve.Lines.Secret)
}

// keepsSecrets reports whether a call of Write or Edit leaves each secret line of a file as it is.
// Other tools that edit may print the lines around a change.
func (ev *evaluation) keepsSecrets(path string) bool {
	e := ev.Event
	if ev.world.Machine == nil || (e.Tool != event.WriteTool && e.Tool != event.EditTool) {
		return false
	}
	saved, _ := ev.world.Machine.Read(path)
	changes := e.Changes()
	if saved == "" || len(changes) != 1 || !strings.Contains(saved, changes[0].Old) {
		return false
	}
	after := changes[0].New
	if changes[0].Old != "" {
		after = strings.ReplaceAll(saved, changes[0].Old, after)
	}
	kept := lineSet{}
	kept.add(after)
	return !sieve.Parse(saved, kept.has).Secret()
}

// makesFirstCopy reports whether a command copies a template to a name that is free.
func (ev *evaluation) makesFirstCopy(cmd *command.Command, target command.File) bool {
	var templates []command.File
	for _, file := range cmd.Files {
		isTemplate := func(ending string) bool { return strings.HasSuffix(file.Path, ending) }
		switch {
		case file.Write:
		case file.Pattern || !slices.ContainsFunc(strings.Fields(templateEndings), isTemplate):
			return false
		default:
			templates = append(templates, file)
		}
	}
	keeps := hasFlag(cmd, "-n", "--no-clobber") || slices.ContainsFunc(cmd.Options, func(o command.Option) bool {
		return o.Flag == "--update" && strings.HasPrefix(o.Value, "none")
	})
	switch {
	case !command.Listed("cp gcp cat", cmd.Program) || len(templates) == 0:
		return false
	case cmd.OnlyIfAbsent(target.Path):
		return true
	case cmd.Program != "cat" && !target.Redirect && keeps:
		return !hasFlag(cmd, "-f", "--force", "-i", "--interactive")
	}
	// That the template is there shows that this is the disk on which the line will run.
	return !target.Pattern && ev.onDiskNow(cmd, target) != nil &&
		ev.isOnDisk(templates[0].Path) && !ev.isOnDisk(target.Path)
}

// fillsWorktree reports whether cp copies one file to its own place in another worktree of the
// project, where it is missing. The copy is then guarded as the original is.
func (ev *evaluation) fillsWorktree(cmd *command.Command) bool {
	isVague := func(file command.File) bool { return file.Pattern || file.Unknown || file.Redirect }
	isPlain := cmd.Program == "cp" && len(cmd.Args) == 2 && len(cmd.Options) == 0
	if !isPlain || ev.world.Machine == nil || slices.ContainsFunc(cmd.Files, isVague) {
		return false
	}
	at := slices.IndexFunc(cmd.Files, func(file command.File) bool { return !file.Write })
	targets := namedBy(cmd) // the last operand, and the file in it if that may be a folder
	if at < 0 || len(targets) == 0 || !ev.isFile(cmd.Files[at].Path) {
		return false
	}
	source := cmd.Files[at]
	target := targets[0]
	if entries, _ := ev.world.Machine.List(target.Path); len(entries) > 0 {
		target = targets[len(targets)-1]
	}
	from, inProject := paths.Below(ev.rootOf(source.Path), source.Path)
	copied := ev.resolve(target.Path)
	to, inWorktree := paths.Below(ev.rootOf(copied), copied)
	isSamePlace := inProject && inWorktree && from == to
	return isSamePlace && !ev.isOnDisk(target.Path) && ev.staysUntil(cmd, target, "mkdir")
}

func (ev *evaluation) isOnDisk(path string) bool {
	_, exists := ev.world.Machine.Stat(pattern.Literal(path))
	return exists
}

// diffsUntracked reports whether a command is git diff of a file that git does not know.
func (ev *evaluation) diffsUntracked(cmd *command.Command, file command.File) bool {
	alone := len(cmd.Args) == 2 && startsWith(cmd.Args, "diff") && cmd.OtherDir == ""
	flagged := slices.ContainsFunc(cmd.Flags, func(flag string) bool { return flag != "--" })
	if !alone || flagged || file.Pattern || ev.onDiskNow(cmd, file) == nil || !ev.isOnDisk(file.Path) {
		return false
	}
	top := ev.worktree(cmd.Dir)
	if top == "" {
		return false
	}
	tracked, err := ev.tracked(top)
	isIt := func(path string) bool { return strings.EqualFold(path, file.Path) }
	return err == nil && ev.world.Machine.IsRevision(top, "HEAD") && !slices.ContainsFunc(tracked, isIt)
}

// shownByTool returns what a file tool's call prints of a file.
func (ev *evaluation) shownByTool(lines sieve.Lines) sieve.Lines {
	input := gjson.Parse(ev.Event.Input)
	most := func(names ...string) (n int) {
		for _, name := range names {
			n = max(n, int(min(input.Get(name).Int(), event.MaxPayload)))
		}
		return n
	}
	source := input.Get("pattern").Str
	switch {
	case ev.Event.Tool == event.ReadTool:
		// An offset counts from 0 or from 1, so one more line may be shown.
		count := cmp.Or(most("limit"), event.MaxPayload) + min(most("offset"), 1)
		return lines.Slice(max(most("offset")-1, 0), count)
	case ev.Event.Class != event.Search || source == "":
		return lines
	case command.Listed("count files_with_matches", input.Get("output_mode").Str):
		return sieve.Lines{}
	}
	// Whether letter case counts, and whether the pattern is plain text, varies with the host.
	search, err := regexp.Compile("(?i)(?:" + source + ")|" + regexp.QuoteMeta(source))
	if err != nil || input.Get("multiline").Bool() {
		return lines
	}
	return lines.Search(sieve.Search{
		Pattern: search,
		Before:  most("-B", "-C", "context", "before"),
		After:   most("-A", "-C", "context", "after"),
	})
}
