package baseline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// mostCopied bounds a copy, in bytes. A file larger than largestFile is linked, and costs none.
const mostCopied = 1 << 30

// Copy is a Tree on the disk.
type Copy struct {
	*Tree
	folder   string // holds the copy and what goes with it
	from, to string // the tops of the worktree and of the copy
	ignored  []string
	copied   int
}

// Copy builds the tree in a folder, in the place of what that holds. The caller removes it.
func (t *Tree) Copy(ctx context.Context, folder string) (c *Copy, err error) {
	top := t.snapshot.Top
	folder = disk.Resolve(folder)
	c = &Copy{Tree: t, folder: folder, from: top, to: paths.Join(folder, "tree", paths.Base(top))}
	c.ignored, err = git.AllIgnored(ctx, top)
	if err := errors.Join(err, os.RemoveAll(folder), os.MkdirAll(c.to, disk.PrivateDir)); err != nil {
		return nil, err
	}
	slices.Sort(c.ignored)
	if err := git.Shadow(ctx, top, c.to, t.snapshot.Head); err != nil {
		return nil, err
	}
	if err := c.copyFolder(ctx, top, false); err != nil {
		return nil, err
	}
	return c, errors.Join(c.undo(ctx), c.mirrorPackagesAbove(), c.writePythonHook())
}

// Path returns where the copy has a path of the worktree. Any other stays as it is.
func (c *Copy) Path(path string) string {
	if !paths.Inside(c.from, path) {
		return path
	}
	return c.to + path[len(c.from):]
}

// Relocate makes the paths in a text lead into the copy.
func (c *Copy) Relocate(text string) string {
	const bounds = ":,\"' \t\r\n"
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, c.from)
		out.WriteString(before)
		switch {
		case !found:
			return out.String()
		case (before == "" || strings.ContainsAny(before[len(before)-1:], "="+bounds)) &&
			(after == "" || strings.ContainsAny(after[:1], "/"+bounds)):
			out.WriteString(c.to)
		default: // a part of another path
			out.WriteString(c.from)
		}
		text = after
	}
}

// Output returns what a run in the copy printed, as if it had run in the worktree. It fails
// if the run names one of the real files that it was not to see.
func (c *Copy) Output(output string) (string, error) {
	elsewhere := strings.ReplaceAll(output, c.to, "")
	for _, path := range c.undone {
		if strings.Contains(elsewhere, path) {
			return "", fmt.Errorf("the run reached the present %s", path)
		}
	}
	return strings.ReplaceAll(output, c.to, c.from), nil
}

func (c *Copy) copyFolder(ctx context.Context, dir string, inIgnored bool) error {
	entries, err := os.ReadDir(dir)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	if len(entries) == 0 {
		return os.MkdirAll(c.Path(dir), disk.PrivateDir)
	}
	for _, entry := range entries {
		if err := c.copyEntry(ctx, paths.Join(dir, entry.Name()), entry, inIgnored); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copy) copyEntry(
	ctx context.Context, path string, entry fs.DirEntry, inIgnored bool,
) error {
	_, ignored := slices.BinarySearch(c.ignored, path)
	_, undone := slices.BinarySearch(c.undone, path)
	ignored = ignored || inIgnored
	switch {
	case undone || entry.Name() == git.Name || path == c.snapshot.State:
		return nil
	case entry.Name() == nodeModules:
		return c.mirrorPackages(path, c.Path(path))
	case entry.Name() == "__pycache__" || (ignored && isCache(path)):
		return nil
	case entry.Type()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return errors.Join(err, c.link(path, target))
	case entry.IsDir() && (disk.Exists(path+"/pyvenv.cfg") || disk.Exists(path+"/conda-meta")):
		return symlink(path, c.Path(path))
	case entry.IsDir() && (disk.Exists(path+"/CACHEDIR.TAG") || git.MainCheckout(path) != ""):
		return nil
	case entry.IsDir():
		return c.copyFolder(ctx, path, ignored)
	case !entry.Type().IsRegular():
		return nil
	case ignored && c.snapshot.changedSince(path): // it may have been built from the new code
		return nil
	}
	info, err := entry.Info()
	if err != nil {
		return err
	}
	if info.Size() > largestFile {
		return symlink(path, c.Path(path))
	}
	data, err := disk.Read(path, largestFile)
	return errors.Join(err, c.write(path, data, info.Mode().Perm()))
}

// undo writes the old files.
func (c *Copy) undo(ctx context.Context) error {
	modes, err := git.Modes(ctx, c.from, c.snapshot.Head)
	for _, path := range c.undone {
		if err != nil {
			break
		}
		if kept, wasDirty := c.snapshot.Dirty[path]; wasDirty {
			err = c.restore(path, kept)
		} else if mode := modes[path]; mode != "" {
			err = c.checkOut(ctx, path, mode)
		}
	}
	return err
}

func (c *Copy) restore(path string, kept Kept) error {
	switch {
	case kept.Gone:
		return nil
	case kept.Link != "":
		return c.link(path, kept.Link)
	case kept.Copy == "":
		return fmt.Errorf("the old %s was not kept", path)
	}
	data, err := disk.Read(kept.Copy, largestFile)
	if err != nil || scope.Hash(data) != kept.Sum {
		return fmt.Errorf("the copy of the old %s is damaged", path)
	}
	return c.write(path, data, kept.Mode)
}

func (c *Copy) checkOut(ctx context.Context, path, mode string) error {
	data, err := git.Contents(ctx, c.from, c.snapshot.Head, path) // fails for a submodule
	switch {
	case err != nil:
		return err
	case mode == "120000":
		return c.link(path, data)
	case mode == "100755":
		return c.write(path, data, 0o755)
	}
	return c.write(path, data, 0o644)
}

// write makes the copy of a file. Paths in settings, as in a `replace` of go.mod, move with it.
func (c *Copy) write(path, data string, mode fs.FileMode) error {
	c.copied += len(data)
	if c.copied > mostCopied {
		return errors.New("the worktree is too large to copy")
	}
	if isSettings(paths.Base(path)) {
		data = c.Relocate(data)
	}
	to := c.Path(path)
	if disk.Resolve(to) != to {
		return fmt.Errorf("%s now lies behind a link", path)
	}
	if err := os.MkdirAll(paths.Dir(to), disk.PrivateDir); err != nil {
		return err
	}
	return os.WriteFile(to, []byte(data), mode)
}

func isSettings(name string) bool {
	globs := []string{
		"go.mod", "go.work", "*.toml", "*.ini", "*.cfg", "*config*", "package.json", ".env*",
	}
	return slices.ContainsFunc(globs, func(glob string) bool {
		fits, _ := filepath.Match(glob, name)
		return fits
	})
}

// link makes the copy of a link, which leads to the copy of its target if there is one.
func (c *Copy) link(path, target string) error {
	to := c.Path(path)
	if disk.Resolve(to) != to {
		return fmt.Errorf("%s now lies behind a link", path)
	}
	absolute := paths.From(paths.Dir(path), target)
	if paths.IsAbs(target) || !paths.Inside(c.from, absolute) {
		target = c.Path(disk.Resolve(absolute))
	}
	return symlink(target, to)
}

func symlink(target, path string) error {
	if err := os.MkdirAll(paths.Dir(path), disk.PrivateDir); err != nil {
		return err
	}
	return os.Symlink(target, path)
}
