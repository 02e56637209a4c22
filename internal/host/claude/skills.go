package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/host/wire"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// SkillFolders lists the project's skills, the user's, and those of the plugins that
// apply to the project.
func (h Host) SkillFolders(root, home string, env func(name string) string) []wire.SkillFolder {
	const largestList = 4 << 20
	user := h.UserDir(env, home)
	folders := []wire.SkillFolder{
		{Path: paths.Join(root, ".claude", "skills"), Owner: wire.ProjectSkill},
		{Path: paths.Join(user, "skills"), Owner: wire.UserSkill},
	}
	plugins, _ := disk.Read(paths.Join(user, "plugins", "installed_plugins.json"), largestList)
	for id, installs := range gjson.Get(plugins, "plugins").ForEach {
		plugin, _, _ := strings.Cut(id.Str, "@")
		for _, install := range installs.Array() {
			dir := install.Get("installPath").Str
			project := install.Get("projectPath").Str
			if dir != "" && (project == "" || project == root) {
				folder := wire.SkillFolder{
					Path: paths.Join(dir, "skills"), Prefix: plugin + ":", Owner: wire.PluginSkill,
				}
				folders = append(folders, folder)
			}
		}
	}
	return folders
}
