package disk

import (
	"path/filepath"
	"runtime"
	"strings"
)

// Glob returns the paths that fit a pattern of path.Match, and none for a bad one.
func Glob(pattern string) []string {
	if runtime.GOOS == "windows" { // where filepath takes no backslash for an escape
		pattern = strings.NewReplacer(`\[`, "[[]", `\`, "").Replace(pattern)
	}
	found, _ := filepath.Glob(pattern)
	for i, path := range found {
		found[i] = filepath.ToSlash(path)
	}
	return found
}
