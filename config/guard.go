package config

import (
	"path/filepath"
	"slices"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// The globs that stand for the rule files themselves, wherever they lie.
const (
	ruleFiles   = "{rules}"
	ruleFolders = "{rule_folders}" // those of the extended files, unless the project lies there too
)

// addPaths adds a file to a list, also under the name that symbolic links lead to.
func (f File) addPaths(paths []string) []string {
	path, _ := filepath.Abs(f.path())
	resolved, _ := filepath.EvalSymlinks(f.path())
	for _, path := range [...]string{path, resolved} {
		if filepath.IsAbs(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// locate notes where a set's files lie, and fills in the globs that stand for them.
func locate(set *rule.Set, files []File) {
	var own, folders []string
	for _, file := range files {
		if file.Extended {
			set.Extended = file.addPaths(set.Extended)
		} else if file.Path != "" {
			own = file.addPaths(own)
		}
	}
	for _, path := range set.Extended {
		folder := filepath.Dir(path)
		holdsOwn := slices.ContainsFunc(own, func(path string) bool {
			_, inside := scope.Below(folder, path)
			return inside
		})
		if !holdsOwn && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for i := range set.Rules {
		set.Rules[i].Find(func(c *rule.Cond) bool {
			c.Words = spell(spell(c.Words, ruleFiles, slices.Concat(own, set.Extended)), ruleFolders, folders)
			return false
		})
	}
}

// spell puts paths in the place of a name among globs.
func spell(globs []string, name string, paths []string) []string {
	if !slices.Contains(globs, name) && !slices.Contains(globs, "!"+name) {
		return globs
	}
	var spelled []string
	for _, glob := range globs {
		if glob != name && glob != "!"+name {
			spelled = append(spelled, glob)
			continue
		}
		for _, path := range paths {
			spelled = append(spelled, glob[:len(glob)-len(name)]+pattern.Literal(path))
		}
	}
	return spelled
}
