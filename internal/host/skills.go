package host

import (
	"os"

	"hookmux/internal/host/wire"
)

// skilled is a Host whose model invokes skills through a tool.
type skilled interface {
	// SkillFolders lists where it looks for skills in the project at root.
	SkillFolders(root, home string, env func(name string) string) []wire.SkillFolder
}

// SkillFolders lists where a host looks for skills, if it has any.
func SkillFolders(h Host, root, home string) []wire.SkillFolder {
	if s, ok := h.(skilled); ok {
		return s.SkillFolders(root, home, os.Getenv)
	}
	return nil
}
