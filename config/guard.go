package config

import (
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/host"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// The globs that stand for the rule files and the settings, wherever they lie.
const (
	ruleFiles   = "{rules}"
	ruleFolders = "{rule_folders}" // those of the extended files, unless the project lies there too

	settingsFiles   = "{settings}" // of every host
	settingsFolders = "{settings_folders}"
)

// addPaths adds a file to a list, also under the name that symbolic links lead to.
func (f File) addPaths(files []string) []string {
	path := paths.Abs(f.path())
	resolved, _ := filepath.EvalSymlinks(f.path())
	for _, path := range [...]string{path, paths.Form(resolved)} {
		if paths.IsAbs(path) && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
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
		folder := paths.Dir(path)
		holdsOwn := slices.ContainsFunc(own, func(path string) bool {
			inside := paths.Inside(folder, path)
			return inside
		})
		if !holdsOwn && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	settings, theirFolders := host.Guarded()
	meanings := map[string][]string{
		ruleFiles:       literals(slices.Concat(own, set.Extended)),
		ruleFolders:     literals(folders),
		settingsFiles:   settings,
		settingsFolders: theirFolders,
	}
	for t := range set.Triggers() {
		t.Find(func(c *rule.Cond) bool {
			c.Words = fillIn(c.Words, meanings)
			return false
		})
	}
}

func literals(paths []string) (globs []string) {
	for _, path := range paths {
		globs = append(globs, pattern.Literal(path))
	}
	return globs
}

// fillIn puts in the place of each name among globs those that it stands for.
func fillIn(globs []string, meanings map[string][]string) (filled []string) {
	for _, glob := range globs {
		name := pattern.Bare(glob)
		meaning, isName := meanings[name]
		if !isName {
			filled = append(filled, glob)
		}
		for _, meant := range meaning {
			filled = append(filled, strings.TrimSuffix(glob, name)+meant)
		}
	}
	return filled
}
