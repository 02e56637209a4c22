package scratch

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

const (
	// What passes one of these is large.
	manyFiles = 2000
	manyBytes = 32 << 20
	// largestScript is the size up to which the paths in a text file are moved.
	largestScript = 1 << 20
)

// copy copies a file or a folder, unless that has been done. The folders in its path are no links.
func (c *Copy) copy(ctx context.Context, path string) error {
	info, err := os.Lstat(path)
	if disk.Missing(err) || errors.Is(err, fs.ErrPermission) || path == c.Temp {
		return nil // it has gone meanwhile, no script could read it either, or it is the copy itself
	}
	if err != nil {
		return err
	}
	to := c.mirror(path)
	if _, err := os.Lstat(to); err == nil && !info.IsDir() {
		return nil
	}
	if err := errors.Join(ctx.Err(), os.MkdirAll(paths.Dir(to), 0o700)); err != nil {
		return err
	}
	switch {
	case info.IsDir():
		return c.copyFolder(ctx, path)
	case info.Mode().IsRegular():
		return c.copyFile(path, info)
	case info.Mode()&fs.ModeSymlink != 0:
		return c.copyLink(ctx, path)
	}
	return nil // a socket, a pipe or a device
}

func (c *Copy) copyFolder(ctx context.Context, dir string) error {
	if c.copied[dir] {
		return nil
	}
	c.copied[dir] = true
	if borrowed, err := git.Borrow(dir, c.mirror(dir)); borrowed {
		return err
	}
	if err := os.MkdirAll(c.mirror(dir), 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir) // a script could not read it either
	for _, entry := range entries {
		path := paths.Join(dir, entry.Name())
		// The rules' folder is always needed, but may hold bulk, such as other worktrees.
		if c.ignored[dir] && path == disk.Resolve(c.live.Dir) {
			c.ignored[path] = true
		}
		if (c.ignored[dir] || c.ignored[path]) && c.skips(path) {
			continue
		}
		if err := c.copy(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// skips reports whether something that is not part of the project's source is left out.
func (c *Copy) skips(path string) bool {
	essential := paths.Inside(path, disk.Resolve(c.live.Root)) || path == disk.Resolve(c.live.Dir)
	needed := essential || c.isNamed(paths.Base(path))
	if needed || !large(path) {
		return false
	}
	if shown := c.live.Show(path); !slices.Contains(c.leftOut, shown) {
		c.leftOut = append(c.leftOut, shown)
	}
	return true
}

// isNamed reports whether a hook names a folder as part of a path, or uses a program that
// looks for it.
func (c *Copy) isNamed(folder string) bool {
	words := strings.FieldsFunc(c.code, func(r rune) bool { return !inName(r) })
	uses := func(programs ...string) bool {
		return slices.ContainsFunc(programs, func(program string) bool {
			return slices.Contains(words, program)
		})
	}
	switch {
	case folder == "node_modules" && uses("node", "npm", "npx", "pnpm", "yarn", "bun", "bunx", "tsx"),
		folder == ".venv" && uses("uv", "poetry"):
		return true
	}
	return strings.Contains(c.code+"\n"+os.Getenv("PATH"), folder+"/")
}

func large(path string) bool {
	files := 0
	bytes := int64(0)
	over := func() bool { return files > manyFiles || bytes > manyBytes }
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			files++
			bytes += info.Size()
		}
		if over() {
			return fs.SkipAll
		}
		return nil
	})
	return over()
}

// copyFile keeps a file's mode and time. In a text, it moves the paths.
func (c *Copy) copyFile(path string, info fs.FileInfo) error {
	file, err := os.Open(path)
	if err != nil {
		return nil // a script could not read it either
	}
	defer func() { _ = file.Close() }()
	var contents io.Reader = file
	if info.Size() <= largestScript {
		data, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		contents = strings.NewReader(c.moveInFile(path, string(data)))
	}
	out, err := os.OpenFile(c.mirror(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(out, contents)
	return errors.Join(err, out.Close(), os.Chtimes(out.Name(), info.ModTime(), info.ModTime()))
}

func (c *Copy) moveInFile(path, contents string) string {
	switch {
	case git.NamesWorktree(path) && paths.IsAbs(contents):
		return c.Temp + contents // also a worktree that is not copied
	case strings.Contains(contents, "\x00"):
		return contents
	}
	return c.Move(contents)
}

// copyLink makes a link that leads to the copy of its target, so that nothing
// live is written through it. Only a program of the machine's stays where it
// is: an interpreter finds its library from its own path.
func (c *Copy) copyLink(ctx context.Context, path string) error {
	target := disk.Resolve(path)
	written, err := os.Readlink(path)
	if err != nil {
		return err
	}
	copied := c.Move(target) != target
	switch {
	case !copied && isMachines(target):
		return os.Symlink(target, c.mirror(path))
	case paths.IsAbs(written) || paths.Join(paths.Dir(path), written) != target:
		written = c.mirror(target)
	}
	if err := os.Symlink(written, c.mirror(path)); err != nil || copied {
		return err
	}
	if c.encloses(target) || c.skips(target) {
		return nil
	}
	return c.copy(ctx, target)
}

// isMachines reports whether a path is a device or a compiled program.
func isMachines(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil && info.Mode()&fs.ModeDevice != 0
	}
	contents, err := disk.Read(path, largestScript)
	return info.Mode()&0o111 != 0 && (err != nil || strings.Contains(contents, "\x00"))
}
