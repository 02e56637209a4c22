package scope

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// CheckLinks returns an error if a write to path would be led astray by a symbolic link
// that came with the project: out of the repository, into git's own files, or to a file
// of another kind. A link is the user's own only if git says that it does not track it.
func (s Scope) CheckLinks(path string) error {
	target, links := disk.Follow(path)
	if links == nil {
		return nil
	}
	home := ""
	if s.Home != "" {
		home = disk.Resolve(s.Home)
	}
	project := disk.Resolve(s.Root)
	if top := git.Top(project); top != "" && !paths.Inside(top, home) {
		project = top
	}
	rel, inside := paths.Below(project, target)
	inGit := slices.Contains(strings.Split(strings.ToLower(rel), "/"), ".git")
	if inside && !inGit && paths.Ext(target) == paths.Ext(path) {
		return nil
	}
	for _, link := range links {
		inHome := paths.Inside(project, home) && paths.Inside(home, link)
		if paths.Inside(project, link) && !inHome && !git.Untracked(context.Background(), link) {
			const format = "%s is a link that may have come with the project, and leads to %s; " +
				"replace it with a real file or folder"
			return fmt.Errorf(format, paths.Rel(disk.Resolve(s.Root), link), target)
		}
	}
	return nil
}
