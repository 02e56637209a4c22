package engine

import (
	"iter"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/sys/paths"
)

const (
	// madeFolders hold what tools install or build.
	madeFolders = ".git node_modules bower_components vendor Pods .venv venv site-packages __pycache__ " +
		"dist build out target obj _build coverage htmlcov .next .nuxt .output .svelte-kit .turbo " +
		".cache .parcel-cache .vite .gradle .terraform .tox .mypy_cache .pytest_cache .ruff_cache"
	// sourceEndings are those of files that hold no data and no settings.
	sourceEndings = ".go .rs .c .h .cc .cpp .java .kt .swift .cs .py .pyc .rb .php .js .jsx .mjs .cjs " +
		".ts .tsx .vue .svelte .css .scss .html .md .mdx .snap .map .png .jpg .svg"
	// maxFolders bounds a search, which takes the nearest folders first.
	maxFolders = 200
)

// dataBelow yields the files below a directory that may hold data or settings.
func (s *Situation) dataBelow(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		queue := []string{dir}
		for i := 0; i < len(queue) && !command.Listed(madeFolders, paths.Base(dir)); i++ {
			entries, _ := s.world.Machine.List(queue[i])
			for _, entry := range entries {
				switch name := entry.Name(); {
				case entry.IsDir():
					if len(queue) < maxFolders && !command.Listed(madeFolders, name) {
						queue = append(queue, paths.Join(queue[i], name))
					}
				case !entry.Type().IsRegular() || command.Listed(sourceEndings, paths.Ext(name)):
				case !yield(paths.Join(queue[i], name)):
					return
				}
			}
		}
	}
}

// matchesOf lists the paths that a shell makes of a file. Its * takes no leading dot.
func (s *Situation) matchesOf(file command.File) (found []string) {
	switch {
	case file.Unknown:
		return nil
	case !file.Pattern:
		return []string{file.Path}
	}
	for _, path := range s.glob(file) {
		if !strings.HasPrefix(paths.Base(path), ".") || strings.HasPrefix(paths.Base(file.Path), ".") {
			found = append(found, path)
		}
	}
	return found
}
