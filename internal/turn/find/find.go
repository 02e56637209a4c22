// Package find expands globs over a project's own files. Its wildcards enter no
// hidden folder, installed package or other checkout.
//
// A Finder keeps the trees that it has walked, so one serves all the globs of a stop.
package find

import (
	"index/suffixarray"
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// Finder reads each tree once, so that a glob then costs about as much as it finds.
type Finder struct{ trees map[extent]*tree }

// extent is the part of the disk in which a glob can match.
type extent struct {
	base  string
	depth int    // -1 is any
	named string // the foreign folders that the glob spells out, between slashes
}

// New returns a finder that has read nothing.
func New() *Finder { return &Finder{trees: map[extent]*tree{}} }

// Glob lists the files and folders that fit an absolute pattern.
func (f *Finder) Glob(glob string) []string {
	var paths []string
	for _, form := range pattern.Alternatives(glob) {
		paths = append(paths, f.match(form)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Files is Glob without the folders.
func (f *Finder) Files(glob string) []string { return slices.DeleteFunc(f.Glob(glob), IsDir) }

// Named lists the files at any depth below dir whose names fit a glob.
func (f *Finder) Named(dir, name string) []string {
	return f.Files(paths.Join(pattern.Literal(dir), "**", name))
}

// IsDir reports whether path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (f *Finder) match(glob string) (files []string) {
	base, rest := doublestar.SplitPattern(glob)
	base = strings.ReplaceAll(base, `\\`, `\`) // the one escape that it leaves
	if !pattern.IsGlob(rest) {
		if path := paths.Join(base, rest); disk.Exists(path) {
			return []string{path}
		}
		return nil
	}
	if rest == "**" && IsDir(base) {
		files = append(files, base)
	}
	where := extentOf(base, rest)
	if f.trees[where] == nil {
		f.trees[where] = &tree{}
		f.trees[where].read(where, "", where.depth)
	}
	for _, name := range f.trees[where].candidates(rest) {
		if doublestar.MatchUnvalidated(rest, name) {
			files = append(files, paths.Join(base, name))
		}
	}
	return files
}

func extentOf(base, glob string) extent {
	where := extent{base: base, depth: strings.Count(glob, "/"), named: "/"}
	if strings.Contains(glob, "**") {
		where.depth = -1
	}
	for segment := range strings.SplitSeq(paths.Dir(glob), "/") {
		if segment != "." && (strings.HasPrefix(segment, ".") || Installed(segment)) {
			where.named += segment + "/"
		}
	}
	return where
}

// Installed reports whether a folder's name shows that a tool fills it.
func Installed(name string) bool { return name == "node_modules" || name == "__pycache__" }

// marksForeign reports whether an entry makes its folder a checkout, a virtual
// environment or a cache.
func marksForeign(entry os.DirEntry) bool {
	return entry.Name() == git.Name || entry.Name() == "pyvenv.cfg" || entry.Name() == "CACHEDIR.TAG"
}

// tree is the paths in an extent, from its base.
type tree struct {
	paths    []string
	searches int
	index    *suffixarray.Index // of the paths, one after another
	starts   []int              // of each path in the index
}

func (t *tree) read(where extent, dir string, depth int) {
	const mostPaths = 1_000_000
	entries, _ := os.ReadDir(paths.Join(where.base, dir)) // what cannot be read holds no match
	if dir != "" {
		name := paths.Base(dir)
		if !strings.Contains(where.named, "/"+name+"/") && slices.ContainsFunc(entries, marksForeign) {
			return
		}
		t.paths = append(t.paths, dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		path := paths.Join(dir, name)
		skipped := (name[0] == '.' || Installed(name)) && !strings.Contains(where.named, "/"+name+"/")
		switch {
		case entry.IsDir() && skipped:
		case entry.IsDir() && depth != 0 && len(t.paths) < mostPaths:
			t.read(where, path, depth-1)
		default:
			t.paths = append(t.paths, path)
		}
	}
}

// candidates returns the paths that hold the rarest of a glob's literal parts.
func (t *tree) candidates(glob string) []string {
	const beforeIndex = 8 // searches, which together cost about as much as an index
	t.searches++
	parts := literals(glob)
	if t.searches <= beforeIndex || len(parts) == 0 {
		return t.paths
	}
	if t.index == nil {
		var all []byte
		for _, path := range t.paths {
			t.starts = append(t.starts, len(all))
			all = append(append(all, path...), 0)
		}
		t.index = suffixarray.New(all)
	}
	for limit := 16; ; limit *= 8 {
		for _, part := range parts {
			if hits := t.index.Lookup([]byte(part), limit); len(hits) < limit {
				return t.pathsAt(hits)
			}
		}
	}
}

func (t *tree) pathsAt(offsets []int) []string {
	paths := make([]string, len(offsets))
	for i, offset := range offsets {
		next, _ := slices.BinarySearch(t.starts, offset+1)
		paths[i] = t.paths[next-1]
	}
	return paths
}

// literals returns texts that every match of a glob holds.
func literals(glob string) (parts []string) {
	var part []byte
	depth := 0 // of braces and brackets
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; c {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '*', '?', '/':
		case '\\':
			i++
		default:
			if depth == 0 {
				part = append(part, c)
				continue
			}
		}
		parts = append(parts, string(part))
		part = nil
	}
	return slices.DeleteFunc(append(parts, string(part)), func(part string) bool { return part == "" })
}
