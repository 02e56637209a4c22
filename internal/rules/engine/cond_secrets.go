package engine

import (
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
	"hookmux/internal/text"
)

// These two are reads and writes, less what can be proved harmless. They look at the disk
// only for a file that fits their globs. Without a disk they hold, so they are not live.

var _ = register(&revealsCondition)

var revealsCondition = condition{
	op:     "reveals",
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
	op:     "overwrites",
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
	if cmd != nil && ev.makesFirstCopy(cmd, file) {
		return false
	}
	return slices.ContainsFunc(ev.contents(globs, cmd, file), sieve.Lines.Secret)
}

// contents returns the lines of each file that a path stands for and the globs take, as
// they will be when cmd runs. A file that is absent or empty proves nothing.
func (ev *evaluation) contents(
	globs pattern.Globs, cmd *command.Command, file command.File,
) (all []sieve.Lines) {
	unknown := func(path string) sieve.Lines {
		return sieve.Unknown(strings.HasPrefix(strings.ToLower(paths.Base(path)), ".env"))
	}
	found := ev.onDiskNow(cmd, file)
	if len(found) == 0 {
		return []sieve.Lines{unknown(file.Path)}
	}
	for _, path := range found {
		if (file.Pattern && !ev.takes(globs, command.File{Path: path}, false)) || ev.madeBySession(path) {
			continue
		}
		saved, _ := ev.world.Machine.Read(path)
		if saved == "" {
			all = append(all, unknown(path))
			continue
		}
		public := ev.publicLines(path)
		all = append(all, sieve.Parse(saved, public))
		if decoded := text.Decode(saved); decoded != saved { // some programs decode it, and some do not
			all = append(all, sieve.Parse(decoded, public))
		}
	}
	return all
}

// onDiskNow lists the paths that a file stands for, if the disk can speak for it.
func (ev *evaluation) onDiskNow(cmd *command.Command, file command.File) []string {
	switch {
	case ev.world.Machine == nil || file.Unknown || !ev.staysUntil(cmd, file):
		return nil
	case !file.Pattern:
		return []string{file.Path}
	case strings.Contains(file.Path, "/**/"):
		// A filter such as --include is for whatever folders the program searches.
		isFilter := cmd != nil && hasFlag(cmd, "--include", "-g", "--*glob")
		if isFilter || ev.rootOf(pattern.FixedPart(file.Path)) == "" {
			return nil
		}
	}
	return ev.world.Machine.Glob(file.Glob())
}

// staysUntil reports whether nothing on the line can change a file before cmd runs.
func (ev *evaluation) staysUntil(cmd *command.Command, file command.File) bool {
	script, _ := ev.Shell()
	changesIt := func(other command.File) bool { return other.Write && overlap(file, other) }
	return !slices.ContainsFunc(script.Before(cmd), func(earlier *command.Command) bool {
		return !earlier.Accounted() || slices.ContainsFunc(earlier.Files, changesIt)
	})
}

// overlap reports whether two files may be one, or one may lie in the other.
func overlap(a, b command.File) bool {
	fixed := func(file command.File) string {
		if file.Pattern {
			return pattern.FixedPart(file.Path)
		}
		return file.Path
	}
	x := strings.ToLower(fixed(a))
	y := strings.ToLower(fixed(b))
	return a.Unknown || b.Unknown || paths.Inside(x, y) || paths.Inside(y, x)
}

// publicLines returns the test for a line that a template beside the file has too.
func (ev *evaluation) publicLines(path string) func(line string) bool {
	public := map[string]bool{}
	for ending := range strings.SplitSeq(templateEndings, " ") {
		for _, template := range [...]string{path, paths.Join(paths.Dir(path), ".env")} {
			contents, _ := ev.world.Machine.Read(template + "." + ending)
			for line := range strings.Lines(text.Decode(contents)) {
				public[strings.TrimSpace(line)] = true
			}
		}
	}
	return func(line string) bool { return public[line] }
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
	case ev.Event.Tool == event.ReadTool && most("limit") > 0:
		return lines.Slice(max(most("offset")-1, 0), most("limit")+min(most("offset"), 1))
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
