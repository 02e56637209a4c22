package drain

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/state/drain/find"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// job is one run of an entry's command. Its paths are absolute.
type job struct {
	entry     *rule.Drain
	root, dir string
	files     []string // also those that were deleted
	targets   []string
	edits     int // the tool calls that it covers
}

// plan returns an entry's jobs for the files of one worktree, each given with
// the number of its edits. There is one job for each directory to run in.
func plan(entry *rule.Drain, root string, files map[string]int) []*job {
	mappings, f := make([]mapping, len(entry.Map)), find.New()
	for i, m := range entry.Map {
		mappings[i] = compileMapping(m, f)
	}
	base := filepath.Join(root, entry.Dir)
	runDirs, byDir := map[string]string{}, map[string]*job{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		parent := filepath.Dir(file)
		if _, inside := scope.Below(base, parent); !inside {
			continue
		}
		if runDirs[parent] == "" {
			runDirs[parent] = nearest(entry.Nearest, base, parent)
		}
		dir := runDirs[parent]
		targets, concerned := targetsOf(entry.Files, mappings, dir, file)
		if !concerned {
			continue
		}
		if byDir[dir] == nil {
			byDir[dir] = &job{entry: entry, root: root, dir: dir}
		}
		j := byDir[dir]
		j.files = append(j.files, file)
		j.targets = append(j.targets, targets...)
		j.edits += files[file]
	}
	var jobs []*job
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		byDir[dir].targets = outermost(byDir[dir].targets)
		jobs = append(jobs, byDir[dir])
	}
	return jobs
}

// nearest returns the closest directory, from dir up to base, that holds a file
// whose name fits the glob. With none it is base.
func nearest(name, base, dir string) string {
	for ; name != "" && dir != base; dir = filepath.Dir(dir) {
		if found, _ := doublestar.Glob(os.DirFS(dir), name); len(found) > 0 {
			return dir
		}
	}
	return base
}

// targetsOf reports whether a file concerns an entry that runs in dir, and what to run for it.
func targetsOf(files pattern.Globs, mappings []mapping, dir, file string) (targets []string, concerned bool) {
	rel, _ := scope.Below(dir, file)
	if len(files) > 0 && !files.Match(pattern.Place{Abs: file, Rel: rel}) {
		return nil, false
	}
	if len(mappings) == 0 {
		return existing([]string{file}), true
	}
	concerned = len(files) > 0
	for _, m := range mappings {
		if values, ok := m.match(rel); ok {
			targets, concerned = append(targets, m.targets(dir, values)...), true
		}
	}
	return targets, concerned
}

func existing(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !disk.Exists(path) })
}

func distinct(paths []string) []string { return slices.Compact(slices.Sorted(slices.Values(paths))) }

// outermost sorts paths and drops those that repeat another or lie inside it.
func outermost(paths []string) []string {
	all := distinct(paths)
	return slices.DeleteFunc(slices.Clone(all), func(path string) bool {
		for dir := filepath.Dir(path); dir != "/"; dir = filepath.Dir(dir) {
			if _, listed := slices.BinarySearch(all, dir); listed {
				return true
			}
		}
		return false
	})
}

// relative returns paths as seen from dir.
func relative(dir string, paths []string) []string {
	out := make([]string, len(paths))
	for i, path := range paths {
		out[i], _ = filepath.Rel(dir, path)
	}
	return out
}

// lookup gives the command's placeholders. Directories start with a dot, which
// tools such as go need to tell them from package names.
func (j *job) lookup(name string) (template.Value, bool) {
	var words []string
	switch name {
	case "targets":
		words = relative(j.dir, j.targets)
	case "files":
		words = relative(j.dir, existing(j.files))
	case "dirs":
		for _, file := range j.files {
			words = append(words, filepath.Dir(file))
		}
		words = relative(j.dir, existing(distinct(words)))
		for i, dir := range words {
			if dir != "." {
				words[i] = "./" + dir
			}
		}
	default:
		return template.Value{}, false
	}
	return template.Value{Words: words, Paths: true}, true
}

// lacks names a placeholder of the command that stands for nothing, or is "".
// Given no path, most tools would take the whole project.
func (j *job) lacks() string {
	for _, name := range template.Names(j.entry.Run) {
		if value, known := j.lookup(name); known && len(value.Words) == 0 {
			return name
		}
	}
	return ""
}
