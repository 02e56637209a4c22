// Package affected finds what depends on edited files, for each language that a
// ready-made drain entry tests. In doubt it includes more.
//
// Each language has a file with a Func, such as Go, Pytest or Cargo. That takes a Project
// and its edited files, links files or packages into a graph of who uses what, and returns
// the Impact: all that the edits reach in it, grouped by the directory in which to run.
package affected

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

// Project is the part of a worktree that an entry tests. All paths are absolute.
type Project struct {
	Context context.Context
	Base    string
	Find    *find.Finder
	// Nearest returns the directory in which the entry runs for what lies in dir.
	Nearest func(dir string) string
}

// Impact is what some edits call for.
type Impact struct {
	Files   []string            // the edited files that matter
	Targets map[string][]string // by the directory in which to run
	Unread  []string            // those of the files that no run will read
}

// Func works out the impact of edited files, of which some may no longer exist.
type Func func(p Project, edited []string) Impact

func (i *Impact) add(dir string, targets ...string) {
	if i.Targets == nil {
		i.Targets = map[string][]string{}
	}
	i.Targets[dir] = append(i.Targets[dir], targets...)
}

// graph leads from a file or package to those that use it.
type graph map[string][]string

func (g graph) link(user, used string) { g[used] = append(g[used], user) }

// reach returns the starts, and all that use one of them, directly or not.
func (g graph) reach(starts []string) map[string]bool {
	reached := map[string]bool{}
	for next := slices.Clone(starts); len(next) > 0; next = next[1:] {
		if !reached[next[0]] {
			reached[next[0]] = true
			next = append(next, g[next[0]]...)
		}
	}
	return reached
}

// Holder returns the closest directory from dir up to top that holds a name, or "".
func Holder(name, dir, top string) string {
	holds := func(dir string) bool { return disk.Exists(paths.Join(dir, name)) }
	return paths.Nearest(paths.UpTo(dir, top), holds)
}

// InFolder reports whether a folder between dir and file has one of the names.
func InFolder(dir, file string, names ...string) bool {
	rel, _ := paths.Below(dir, paths.Dir(file))
	isNamed := func(folder string) bool { return slices.Contains(names, folder) }
	return slices.ContainsFunc(strings.Split(rel, "/"), isNamed)
}

// amongTests reports whether a file lies where projects keep tests and their data.
func amongTests(dir, file string) bool {
	rel, _ := paths.Below(dir, paths.Dir(file))
	return slices.ContainsFunc(strings.Split(rel, "/"), isTestFolder)
}

func isTestFolder(name string) bool {
	return slices.Contains([]string{
		"test", "tests", "testing", "testdata", "test_data", "test-data", "fixtures",
		"test-fixtures", "golden", "snapshots", "__tests__", "__fixtures__",
		"__snapshots__", "__mocks__",
	}, name)
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, paths.Ext(file))
}

// read returns a source file's text, or "" if there is none to read.
func read(path string) string {
	const largest = 8 << 20
	text, _ := disk.Read(path, largest)
	return strings.TrimPrefix(text, "\uFEFF")
}

// texts reads each source file once.
type texts map[string]string

func (t texts) of(path string) string {
	if _, known := t[path]; !known {
		t[path] = read(path)
	}
	return t[path]
}

// naming returns the sources in which a string ends with the name of a file.
func (t texts) naming(file string, sources []string) (found []string) {
	name := paths.Base(file)
	for _, source := range sources {
		text := t.of(source)
		if strings.Contains(text, name+`"`) || strings.Contains(text, name+"'") ||
			strings.Contains(text, name+"`") {
			found = append(found, source)
		}
	}
	return found
}

// ask returns what a build tool prints about a project.
func ask(ctx context.Context, dir string, env []string, argv ...string) (string, error) {
	var out strings.Builder
	result := child.Run(ctx, child.Spec{
		Argv: argv, Dir: dir, Env: env, Stdout: &out, Timeout: time.Minute,
	})
	if !result.OK() {
		return "", errors.New(result.Ending())
	}
	return out.String(), nil
}
