package drain

import (
	"context"
	"maps"
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
	"hookmux/internal/turn/find"
	"hookmux/internal/turn/program"
)

// job is one run of an entry's command. Its paths are absolute.
type job struct {
	entry     *rule.Drain
	runner    program.Runner
	root, dir string
	files     []string // the edited files below dir, also those that were deleted
	causes    []string // and those elsewhere on which its targets may depend
	targets   []string
	edits     int // the tool calls that it covers

	untested bool     // its runner has looked for what depends on the files, and found nothing
	unread   []string // those of the files that it is known not to read

	skip skip   // if it need not run
	why  string // the same in words
}

// planner gathers an entry's jobs in one worktree.
type planner struct {
	affected.Project
	entry  *rule.Drain
	runner program.Runner
	root   string
	jobs   map[string]*job // by directory
}

// plan returns an entry's jobs for the files of one worktree: one for each directory to run in.
func plan(ctx context.Context, entry *rule.Drain, root string, files map[string]edited) []*job {
	p := planner{
		Project: affected.Project{Context: ctx, Base: paths.Join(root, entry.Dir), Find: find.New()},
		entry:   entry,
		runner:  program.Named(entry.Runner),
		root:    root,
		jobs:    map[string]*job{},
	}
	runDirs := map[string]string{}
	p.Nearest = func(dir string) string {
		if runDirs[dir] == "" {
			runDirs[dir] = nearest(entry.Nearest, p.Base, dir)
		}
		return runDirs[dir]
	}
	taken := slices.Sorted(maps.Keys(files))
	taken = slices.DeleteFunc(taken, func(file string) bool { return !p.takes(file) })
	switch {
	case len(taken) == 0:
	case p.runner.Affected != nil:
		p.followImports(taken)
	default:
		p.followMap(taken)
	}
	var jobs []*job
	for _, dir := range slices.Sorted(maps.Keys(p.jobs)) {
		j := p.jobs[dir]
		j.targets = distinct(j.targets)
		if !p.runner.Packages {
			j.targets = outermost(j.targets)
		}
		for _, file := range j.files {
			j.edits += files[file].count
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// takes reports whether a file lies below the entry's dir and fits its files.
func (p *planner) takes(file string) bool {
	parent := paths.Dir(file)
	if !paths.Inside(p.Base, parent) {
		return false
	}
	rel, _ := paths.Below(p.Nearest(parent), file)
	return len(p.entry.Files) == 0 || p.entry.Files.Match(pattern.Place{Abs: file, Rel: rel})
}

func (p *planner) jobIn(dir string) *job {
	if p.jobs[dir] == nil {
		p.jobs[dir] = &job{entry: p.entry, runner: p.runner, root: p.root, dir: dir}
	}
	return p.jobs[dir]
}

func (p *planner) followMap(files []string) {
	mappings := make([]mapping, len(p.entry.Map))
	for i, m := range p.entry.Map {
		mappings[i] = compileMapping(m, p.Find)
	}
	for _, file := range files {
		dir := p.Nearest(paths.Dir(file))
		if targets, mapped := targetsOf(mappings, dir, file); mapped || len(p.entry.Files) > 0 {
			j := p.jobIn(dir)
			j.files = append(j.files, file)
			j.causes = j.files
			j.targets = append(j.targets, targets...)
		}
	}
}

func (p *planner) followImports(files []string) {
	impact := p.runner.Affected(p.Project, files)
	for dir, targets := range impact.Targets {
		p.jobIn(dir).targets = targets
	}
	for _, file := range impact.Files {
		// It is listed with the closest job above it. With none, its own finds nothing to run.
		dir := p.Nearest(paths.Dir(file))
		for above := range paths.UpTo(paths.Dir(file), p.Base) {
			if impact.Targets[above] != nil {
				dir = above
				break
			}
		}
		j := p.jobIn(dir)
		j.files = append(j.files, file)
		if slices.Contains(impact.Unread, file) {
			j.unread = append(j.unread, file)
		}
	}
	for _, j := range p.jobs {
		j.causes = impact.Files
		j.untested = len(impact.Targets) == 0
	}
}

// nearest returns the closest directory, from dir up to base, that holds a file
// whose name fits the glob. With none it is base.
func nearest(name, base, dir string) string {
	for dir := range paths.Upward(dir) {
		if name == "" || dir == base || paths.IsRoot(dir) {
			break
		}
		if found, _ := doublestar.Glob(os.DirFS(dir), name); len(found) > 0 {
			return dir
		}
	}
	return base
}

// targetsOf returns what to run in dir for a file, and whether a mapping takes it. With
// none, it is its own target.
func targetsOf(mappings []mapping, dir, file string) (targets []string, mapped bool) {
	if len(mappings) == 0 {
		return existing([]string{file}), true
	}
	rel, _ := paths.Below(dir, file)
	for _, m := range mappings {
		if values, ok := m.match(rel); ok {
			targets = append(targets, m.targets(dir, values)...)
			mapped = true
		}
	}
	return targets, mapped
}

func existing(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !disk.Exists(path) })
}

func distinct(paths []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// outermost sorts targets and drops those that repeat another or lie inside it.
func outermost(targets []string) []string {
	all := distinct(targets)
	isListed := func(dir string) bool {
		_, listed := slices.BinarySearch(all, dir)
		return listed && !paths.IsRoot(dir)
	}
	return slices.DeleteFunc(slices.Clone(all), func(target string) bool {
		return paths.Nearest(paths.Upward(paths.Dir(target)), isListed) != ""
	})
}

// relative returns the paths of files as seen from dir.
func relative(dir string, files []string) []string {
	out := make([]string, len(files))
	for i, file := range files {
		out[i] = paths.Rel(dir, file)
	}
	return out
}

// dotted starts each directory with a dot, which tools such as go need to tell it from
// a package's name.
func dotted(dirs []string) []string {
	for i, dir := range dirs {
		if dir != "." {
			dirs[i] = "./" + dir
		}
	}
	return dirs
}

// lookup gives the command's placeholders.
func (j *job) lookup(name string) (template.Value, bool) {
	var words []string
	switch name {
	case "targets":
		words = relative(j.dir, j.targets)
		if j.runner.Packages {
			words = dotted(words)
		}
	case "files":
		words = relative(j.dir, existing(j.files))
	case "dirs":
		for _, file := range j.files {
			words = append(words, paths.Dir(file))
		}
		words = dotted(relative(j.dir, existing(distinct(words))))
	default:
		return template.Value{}, false
	}
	return template.Value{Words: words, Paths: true, List: true}, true
}

// lacks names a placeholder of the command that stands for nothing, or is "".
// Given no path, most tools would take the whole project.
func (j *job) lacks() string {
	if j.runner.Affected != nil && len(j.targets) == 0 {
		return "targets"
	}
	for _, name := range template.Names(j.entry.Run) {
		if name == program.Args && len(j.targets) == 0 {
			return "files"
		}
		if value, known := j.lookup(name); known && len(value.Words) == 0 {
			return name
		}
	}
	return ""
}
