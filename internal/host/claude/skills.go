package claude

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/host/wire"
	"hookmux/internal/sys/disk"
)

// SkillFolders lists the project's skills, the user's, and those of the plugins that
// apply to the project.
func (h Host) SkillFolders(root, home string, env func(name string) string) []wire.SkillFolder {
	const largestList = 4 << 20
	user := h.UserDir(env, home)
	folders := []wire.SkillFolder{
		{Path: filepath.Join(root, ".claude", "skills"), Owner: wire.ProjectSkill},
		{Path: filepath.Join(user, "skills"), Owner: wire.UserSkill},
	}
	plugins, _ := disk.Read(filepath.Join(user, "plugins", "installed_plugins.json"), largestList)
	for id, installs := range gjson.Get(plugins, "plugins").ForEach {
		plugin, _, _ := strings.Cut(id.Str, "@")
		for _, install := range installs.Array() {
			dir := install.Get("installPath").Str
			project := install.Get("projectPath").Str
			if dir != "" && (project == "" || project == root) {
				folder := wire.SkillFolder{
					Path: filepath.Join(dir, "skills"), Prefix: plugin + ":", Owner: wire.PluginSkill,
				}
				folders = append(folders, folder)
			}
		}
	}
	return folders
}
