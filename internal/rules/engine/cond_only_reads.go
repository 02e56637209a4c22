package engine

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

var _ = register(&onlyReadsCondition)

var onlyReadsCondition = condition{
	op:     "only_reads",
	doc:    "Every command of a Bash call surely only reads, and only inside the project.",
	levels: onEvent, needs: event.HasTool, tools: []event.Class{event.Shell},
	shape: func(g grammar) *shape {
		return &shape{Name: "only_reads", Keys: []yamldoc.Key{
			{
				Name: "except", Shape: textsShape(g), Required: true,
				Doc: "Globs for the files that it must not read.",
			},
		}}
	},
	cost: costDisk + 10, live: true, judge: (*evaluation).onlyReads,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.Globs(k.value.Get("except"))} },
	show:    func(c *rule.Cond) string { return "{except: " + Listed(c.Words) + "}" },
}

// maxEntries is how many names on the disk are looked at for one call, before it is given up.
const maxEntries = 20_000

// diskCheck checks on the disk where the paths of a line lead.
type diskCheck struct {
	*pathResolver
	except  pattern.Globs
	entries int
	shown   map[string][]string // by directory, the names that its ignore files take back with a !
}

func (ev *evaluation) onlyReads(c *rule.Cond, _ *command.Command) Truth {
	script, _ := ev.Shell()
	looks, ok := script.Looks()
	if !ok || !ev.analysed() {
		return No
	}
	s := diskCheck{pathResolver: ev.pathResolver, except: c.Words}
	for _, look := range looks {
		if !s.allows(look) {
			return No
		}
	}
	// The analysis knows more ways to name a file, such as grep's --include.
	for _, cmd := range script.Commands {
		for _, file := range cmd.Files {
			if ev.takes(c.Words, file, false) {
				return No
			}
		}
	}
	return Yes
}

func (s *diskCheck) allows(look command.Look) bool {
	dir := s.resolve(look.Dir)
	if look.Git != "" {
		top, plain := s.repository(s.resolve(paths.From(dir, look.Git)))
		if !plain || (!look.Glob && s.worktree(s.resolve(paths.From(dir, look.Name))) != top) {
			return false
		}
		if top == "" && look.Reach == command.Contents { // there git diff compares whole folders
			look.Reach = command.Everything
		}
	}
	if !look.Glob {
		return s.allowsPath(paths.From(dir, look.Name), look.Reach)
	}
	fixed, glob := doublestar.SplitPattern(look.Name)
	dir = paths.From(dir, fixed)
	whole := command.File{Path: paths.Join(dir, glob), Pattern: true}
	if look.Reach > command.Names && s.takes(s.except, whole, false) {
		return false
	}
	return s.allowsPath(dir, command.Names) && s.allowsMatches(dir, glob, look.Reach)
}

// repository returns the worktree that git finds from dir. It is not plain if git would meet a bare
// repository first: one can come with a clone, and its configuration can name programs to run.
func (s *diskCheck) repository(dir string) (top string, plain bool) {
	top = s.worktree(dir)
	for dir := range paths.Upward(dir) {
		if dir == top || paths.IsRoot(dir) {
			break
		}
		if _, bare := s.world.Machine.Stat(pattern.Literal(paths.Join(dir, "HEAD"))); bare {
			return "", false
		}
	}
	return top, true
}

// allowsMatches judges what a glob finds below dir. A name that starts with a
// dash is refused, since the shell could hand it over as a flag.
func (s *diskCheck) allowsMatches(dir, glob string, reach command.Reach) bool {
	if glob == "" {
		return s.allowsPath(dir, reach)
	}
	first, rest, _ := strings.Cut(glob, "/")
	if first == "" || first == "." {
		return s.allowsMatches(dir, rest, reach)
	}
	return s.allowsEach(dir, func(entry fs.DirEntry) bool {
		name := entry.Name()
		if !doublestar.MatchUnvalidated(strings.ToLower(first), strings.ToLower(name)) {
			return true
		}
		return name[0] != '-' && s.allowsMatches(paths.Join(dir, name), rest, reach)
	})
}

func (s *diskCheck) allowsPath(path string, reach command.Reach) bool {
	resolved := s.resolve(path)
	switch {
	case s.rootOf(resolved) == "":
		return false
	case reach == command.Names:
		return true
	case s.takes(s.except, command.File{Path: path}, false):
		return false
	}
	return reach == command.Contents || s.allowsTree(resolved, reach)
}

// allowsTree judges the files that a search of dir would open.
func (s *diskCheck) allowsTree(dir string, reach command.Reach) bool {
	return s.allowsEach(dir, func(entry fs.DirEntry) bool {
		name := entry.Name()
		isLink := entry.Type()&fs.ModeSymlink != 0
		switch path := paths.Join(dir, name); {
		case name == ".git", reach == command.Visible && (isLink || s.hides(dir, name)):
			return true
		case isLink:
			return s.allowsPath(path, reach)
		case entry.IsDir():
			return s.allowsTree(path, reach)
		default:
			return !s.fits(s.except, path, pattern.Globs.Match)
		}
	})
}

// hides reports whether ripgrep passes over a name in dir. A ! in an ignore file
// makes it search a hidden one.
func (s *diskCheck) hides(dir, name string) bool {
	if name[0] != '.' {
		return name == "node_modules"
	}
	fits := func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) }
	for dir := range paths.Upward(dir) {
		if paths.IsRoot(dir) {
			break
		}
		if slices.ContainsFunc(remember(&s.shown, dir, s.shownBy), fits) {
			return false
		}
	}
	return true
}

func (s *diskCheck) shownBy(dir string) (names []string) {
	for _, file := range [...]string{".gitignore", ".ignore", ".rgignore"} {
		contents, _ := s.world.Machine.Read(paths.Join(dir, file))
		for line := range strings.Lines(text.Decode(contents)) {
			if glob, ok := strings.CutPrefix(strings.TrimSpace(line), "!"); ok {
				names = append(names, paths.Base(glob))
			}
		}
	}
	return names
}

func (s *diskCheck) allowsEach(dir string, allows func(fs.DirEntry) bool) bool {
	entries, err := s.world.Machine.List(dir)
	s.entries += len(entries)
	if s.entries > maxEntries || errors.Is(err, fs.ErrPermission) {
		return false
	}
	for _, entry := range entries {
		if !allows(entry) {
			return false
		}
	}
	return true
}
