// Package scratch makes the throw-away copy of a project in which verify and
// bench run what the user wrote. The copy of a file is at the file's own
// absolute path below one temporary folder, so relative paths keep their
// meaning. It guards against a hook's ordinary work, and is no sandbox.
package scratch

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/script"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Copy is a project's scratch copy.
type Copy struct {
	// Temp holds all of it. Callers may keep their own files there.
	Temp string
	// Scope is the project's scope within the copy, with a state directory of its own.
	Scope scope.Scope

	live    scope.Scope
	moves   []move
	code    string          // of the hooks; a large folder is copied only if this names it
	ignored map[string]bool // what may be left out for its size
	copied  map[string]bool // folders
	leftOut []string
}

// Make copies a scope's project, with its repository and the scripts that the hooks name.
func Make(ctx context.Context, sc scope.Scope, hooks []settings.Handler) (*Copy, error) {
	temp, err := os.MkdirTemp("", "hookmux-scratch-")
	if err != nil {
		return nil, err
	}
	c := &Copy{
		Temp: disk.Resolve(temp), live: sc, ignored: map[string]bool{}, copied: map[string]bool{},
	}
	for _, h := range hooks {
		c.code += h.Code(sc) + "\n"
	}
	if err := c.fill(ctx, hooks); err != nil {
		c.Close()
		return nil, fmt.Errorf("no scratch copy of the project could be made, so nothing was run: %w", err)
	}
	c.Scope = sc
	c.Scope.Base = paths.Join(c.Temp, "state")
	c.Scope = c.Scope.At(c.mirror(disk.Resolve(sc.Root)))
	if sc.User {
		c.Scope.User = true
		c.Scope.Dir = c.mirror(disk.Resolve(sc.Dir))
		c.Scope.State = c.Scope.Base + strings.TrimPrefix(sc.State, sc.Base)
	}
	return c, nil
}

func (c *Copy) fill(ctx context.Context, hooks []settings.Handler) error {
	places := c.project(ctx)
	for _, local := range []bool{false, true} {
		places = append(places, c.live.RuleFile(local))
	}
	for _, h := range hooks {
		for _, word := range h.Files() {
			places = append(places, c.surroundings(settings.Locate(c.live, word)))
		}
	}
	places = slices.DeleteFunc(places, func(path string) bool { return !disk.Exists(path) })
	// All moves must be known before the first file is rewritten.
	for _, place := range places {
		c.redirect(place)
	}
	c.redirectAliases(c.code)
	for _, place := range places {
		if err := c.copy(ctx, disk.Resolve(place)); err != nil {
			return err
		}
	}
	return nil
}

// project returns the folders that make up the project, and notes what in them is dispensable.
func (c *Copy) project(ctx context.Context) []string {
	root := disk.Resolve(c.live.Root)
	top := git.Top(root)
	if top == "" {
		c.ignored[root] = true // any folder may be bulk
		return []string{c.live.Root}
	}
	ignored, err := git.AllIgnored(ctx, top)
	if err != nil {
		ignored = []string{top}
	}
	for _, path := range ignored {
		c.ignored[path] = true
		if paths.Inside(path, root) {
			c.ignored[root] = true
		}
	}
	repository, _ := git.Repository(top)
	return []string{c.live.Root, top, repository}
}

// surroundings returns a script's folder, where its helpers are, or only the
// script if that folder is more than a script's. It is "" for what is no file.
func (c *Copy) surroundings(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	dir := paths.Dir(file)
	if c.encloses(disk.Resolve(dir)) || large(dir) {
		return file
	}
	return dir
}

// encloses reports whether a folder holds the project, the home or the user's settings.
func (c *Copy) encloses(dir string) bool {
	places := []string{c.live.Root, c.live.Home, c.live.UserDir()}
	return slices.ContainsFunc(places, func(path string) bool {
		return paths.Inside(dir, disk.Resolve(path))
	})
}

// Close removes the copy, read-only folders included.
func (c *Copy) Close() {
	if os.RemoveAll(c.Temp) == nil {
		return
	}
	_ = filepath.WalkDir(c.Temp, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(c.Temp)
}

// Notes say what the copy lacks.
func (c *Copy) Notes() []string {
	if c.leftOut == nil {
		return nil
	}
	return []string{text.Line("left out of the scratch copy, being large and named by no hook: " +
		strings.Join(c.leftOut, ", "))}
}

// Host starts scripts in the copy, with the variables that a host's settings add and then env.
func (c *Copy) Host(h host.Host, env ...string) script.Client {
	var all []string
	for _, setting := range os.Environ() {
		if moved := c.Move(setting); moved != setting {
			all = append(all, moved)
		}
	}
	for _, setting := range slices.Concat(h.Settings().Environment(c.live), env) {
		all = append(all, c.Move(setting))
	}
	all = append(all, git.Confine(c.Temp)...)
	all = append(all, settings.Placement(c.Scope)...)
	return script.Client{Project: c.Scope.Root, Env: append(all, "HOOKMUX_STATE_DIR="+c.Scope.Base)}
}

// Event returns an event as it would be in the copy. One that happened in some
// other project is moved there too: a script would otherwise run in that project.
func (c *Copy) Event(e *event.Event) (*event.Event, error) {
	local := *c
	local.moves = slices.Clone(c.moves)
	local.redirectAliases(e.Cwd + "\n" + e.Path + "\n" + e.Command)

	raw := e.Raw
	switch cwd := paths.Clean(local.Move(e.Cwd)); {
	case e.Cwd == "" || paths.Inside(c.Temp, cwd):
	case paths.IsAbs(cwd) && !c.encloses(cwd):
		local.add(cwd, c.Scope.Root)
	default:
		raw = mapStrings(raw, func(s string) string {
			if s == e.Cwd {
				return c.Scope.Root
			}
			return s
		})
	}
	return host.Of(e).Parse(mapStrings(raw, local.Move), "")
}
