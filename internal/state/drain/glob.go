package drain

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sys/unix"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
)

// finder expands patterns, and reads each directory once. Its wildcards find the
// project's own files: no hidden folder, installed package or other checkout.
type finder map[string][]fs.DirEntry

// subtree is what a finder shows of the directory root.
type subtree struct {
	fs.FS
	root  string
	known finder
}

func (s subtree) Stat(name string) (fs.FileInfo, error) { return fs.Stat(s.FS, name) }

func (s subtree) ReadDir(name string) ([]fs.DirEntry, error) {
	const mostDirectories = 50_000
	dir := filepath.Join(s.root, name)
	entries, read := s.known[dir]
	if !read && len(s.known) < mostDirectories {
		entries, _ = os.ReadDir(dir)
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
			return entry.IsDir() && foreign(filepath.Join(dir, entry.Name()))
		})
		s.known[dir] = entries
	}
	return entries, nil
}

func foreign(dir string) bool {
	name := filepath.Base(dir)
	if name[0] == '.' || name == "node_modules" || name == "__pycache__" {
		return true
	}
	return slices.ContainsFunc([]string{"/.git", "/pyvenv.cfg", "/CACHEDIR.TAG"}, func(mark string) bool {
		return disk.Exists(dir + mark)
	})
}

// glob lists the paths that fit an absolute pattern.
func (f finder) glob(wanted string, options ...doublestar.GlobOption) []string {
	base, rest := doublestar.SplitPattern(wanted)
	tree := subtree{FS: os.DirFS(base), root: base, known: f}
	paths, _ := doublestar.Glob(tree, rest, append(options, doublestar.WithNoFollow())...)
	for i, path := range paths {
		paths[i] = filepath.Join(base, path)
	}
	return paths
}

// files returns what an edit stands for. A pattern or a directory from a shell
// line stands for those of its files that changed once the command had begun.
func (e edit) files() []string {
	if e.Since == 0 {
		return []string{e.Path}
	}
	switch info, err := os.Stat(e.Path); {
	case err == nil && info.IsDir():
		return changedSince(e.Since, pattern.Literal(e.Path)+"/**")
	case err == nil || !pattern.IsGlob(e.Path):
		return []string{e.Path}
	}
	dir, name := filepath.Split(e.Path)
	wanted := e.Path
	if disk.Exists(dir) {
		wanted = pattern.Literal(dir) + name
	}
	if len(finder{}.glob(wanted)) == 0 {
		return []string{e.Path} // removed, which still concerns its directory
	}
	return changedSince(e.Since, wanted)
}

func changedSince(since int64, wanted string) []string {
	const slack = 60 // seconds, for coarse clocks and slow hooks
	return slices.DeleteFunc(finder{}.glob(wanted, doublestar.WithFilesOnly()), func(path string) bool {
		var info unix.Stat_t
		return unix.Stat(path, &info) != nil || info.Ctim.Nano()/1e9 < since-slack
	})
}

// place returns a path in the worktree of the edit's files, with no pattern in its folders.
func (e edit) place() string {
	if e.Since == 0 || disk.Exists(filepath.Dir(e.Path)) {
		return canonical(e.Path)
	}
	base, rest := doublestar.SplitPattern(e.Path)
	return canonical(filepath.Join(base, filepath.Base(rest)))
}
