package gemini

import (
	"cmp"
	"os"

	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// SkillFolders lists the project's skills and the user's, in the client's own folder and
// in the one that agents share.
func (Host) SkillFolders(root, home string, env func(name string) string) (folders []wire.SkillFolder) {
	home = cmp.Or(env("GEMINI_CLI_HOME"), home, os.DevNull)
	for _, dir := range [...]string{".gemini", ".agents"} {
		folders = append(folders,
			wire.SkillFolder{Path: paths.Join(root, dir, "skills"), Owner: wire.ProjectSkill},
			wire.SkillFolder{Path: paths.Join(home, dir, "skills"), Owner: wire.UserSkill})
	}
	return folders
}
