package drain

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sys/unix"

	"hookmux/internal/disk"
)

const globMarks = `*?[]{}\`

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
func (f finder) glob(pattern string, options ...doublestar.GlobOption) []string {
	base, rest := doublestar.SplitPattern(pattern)
	tree := subtree{FS: os.DirFS(base), root: base, known: f}
	paths, _ := doublestar.Glob(tree, rest, append(options, doublestar.WithNoFollow())...)
	for i, path := range paths {
		paths[i] = filepath.Join(base, path)
	}
	return paths
}

// literal returns the pattern that matches only path.
func literal(path string) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if strings.IndexByte(globMarks, c) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

// files returns what an edit stands for. A pattern or a directory from a shell
// line stands for those of its files that changed once the command had begun.
func (e edit) files() []string {
	if e.Since == 0 {
		return []string{e.Path}
	}
	switch info, err := os.Stat(e.Path); {
	case err == nil && info.IsDir():
		return changedSince(e.Since, literal(e.Path)+"/**")
	case err == nil || !strings.ContainsAny(e.Path, globMarks):
		return []string{e.Path}
	}
	dir, name := filepath.Split(e.Path)
	pattern := e.Path
	if disk.Exists(dir) {
		pattern = literal(dir) + name
	}
	if len(finder{}.glob(pattern)) == 0 {
		return []string{e.Path} // removed, which still concerns its directory
	}
	return changedSince(e.Since, pattern)
}

func changedSince(since int64, pattern string) []string {
	const slack = 60 // seconds, for coarse clocks and slow hooks
	return slices.DeleteFunc(finder{}.glob(pattern, doublestar.WithFilesOnly()), func(path string) bool {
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
