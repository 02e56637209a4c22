package transcript

import (
	"os"
	"slices"
	"strings"
	"unicode/utf16"

	"hookmux/internal/host/past"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// slug is the name of the folder for sessions that began in dir. The host cuts
// a long one, and adds a hash.
func slug(dir string) string {
	const longest = 200
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if ('a' <= unit && unit <= 'z') || ('A' <= unit && unit <= 'Z') || ('0' <= unit && unit <= '9') {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	return string(name[:min(len(name), longest)])
}

// addProject adds the sessions that began in or below one of the roots. A
// folder's name cannot tell app/old from app-old, so each file is asked.
func (s fileSet) addProject(projects string, roots []string) {
	folders, _ := os.ReadDir(projects)
	for _, folder := range folders {
		name := folder.Name()
		mayHold := func(root string) bool { return strings.HasPrefix(name, slug(root)) }
		if !slices.ContainsFunc(roots, mayHold) {
			continue
		}
		exact := slices.ContainsFunc(roots, func(root string) bool { return name == slug(root) })
		candidates := fileSet{}
		candidates.addFolder(paths.Join(projects, name))
		for _, session := range candidates.sessions() {
			// A file that names another place was moved here with its project.
			moved := exact && slug(session.cwd) != name
			if !moved && past.Within(roots, session.cwd) == "" {
				continue
			}
			for _, file := range append(session.Subagents, session.File) {
				s[disk.Resolve(file.Path)] = file
			}
		}
	}
}
