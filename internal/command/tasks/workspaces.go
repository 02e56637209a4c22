package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"

	"hookmux/internal/command"
)

// packages returns those in which a request runs its scripts.
func (r *request) packages(a *command.Analysis) []pack {
	here, ok := nearestPackage(a, a.Dir)
	if !r.all && !r.atRoot && r.filters == nil {
		if !ok {
			return nil
		}
		return []pack{here}
	}
	root, globs := workspaceRoot(a)
	if r.atRoot {
		return []pack{root}
	}
	var chosen []pack
	for _, glob := range globs {
		for _, dir := range folders(a, root.dir, strings.Split(path.Clean(glob), "/")) {
			manifest, ok := a.Contents(dir + "/package.json")
			if p := (pack{dir, manifest}); ok && r.chooses(a.Dir, p) && !slices.Contains(chosen, p) {
				chosen = append(chosen, p)
			}
		}
	}
	return chosen
}

// workspaceRoot returns the closest package that lists workspaces, and its list.
func workspaceRoot(a *command.Analysis) (root pack, globs []string) {
	if file, list, ok := nearest(a, a.Dir, "pnpm-workspace.yaml"); ok {
		root, _ = nearestPackage(a, path.Dir(file))
		root.dir = path.Dir(file)
		return root, pnpmGlobs(list)
	}
	for root, ok := nearestPackage(a, a.Dir); ok; root, ok = nearestPackage(a, path.Dir(root.dir)) {
		list := gjson.Get(root.manifest, "workspaces")
		if list.IsObject() {
			list = list.Get("packages")
		}
		for _, glob := range list.Array() {
			globs = append(globs, glob.Str)
		}
		if globs != nil {
			return root, globs
		}
	}
	return pack{}, nil
}

func pnpmGlobs(document string) (globs []string) {
	var workspace struct{ Packages []string }
	if yaml.Unmarshal([]byte(document), &workspace) != nil {
		return nil
	}
	return workspace.Packages
}

// folders expands the segments of a glob below a directory. A ** goes two levels down.
func folders(a *command.Analysis, dir string, segments []string) (found []string) {
	switch {
	case len(segments) == 0:
		return []string{dir}
	case segments[0] == "**":
		return slices.Concat(
			folders(a, dir, slices.Concat([]string{"*"}, segments[1:])),
			folders(a, dir, slices.Concat([]string{"*", "*"}, segments[1:])))
	case !strings.Contains(segments[0], "*"):
		return folders(a, path.Join(dir, segments[0]), segments[1:])
	}
	for _, name := range a.Entries(dir) {
		if fits, _ := path.Match(segments[0], name); fits && name != "node_modules" && name[0] != '.' {
			found = append(found, folders(a, dir+"/"+name, segments[1:])...)
		}
	}
	return found
}

// chooses reports whether the filters, which were typed in a directory, take a workspace.
func (r *request) chooses(dir string, p pack) bool {
	name := gjson.Get(p.manifest, "name").Str
	chosen := !slices.ContainsFunc(r.filters, func(f string) bool { return !strings.HasPrefix(f, "!") })
	for _, filter := range r.filters {
		filter, leavesOut := strings.CutPrefix(command.Display(filter), "!")
		filter = strings.Trim(strings.ReplaceAll(filter, "...", ""), "^{}")
		folder := path.Join(dir, filter)
		for _, pair := range [...][2]string{
			{filter, name}, {filter, path.Base(name)}, {folder, p.dir}, {folder, path.Dir(p.dir)},
		} {
			if fits, _ := path.Match(pair[0], pair[1]); fits {
				if leavesOut {
					return false
				}
				chosen = true
			}
		}
	}
	return chosen
}
