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
	user := h.UserDir(env, home)
	folders := []wire.SkillFolder{
		{Path: paths.Join(root, ".claude", "skills"), Owner: wire.ProjectSkill},
		{Path: paths.Join(user, "skills"), Owner: wire.UserSkill},
	}
	for _, p := range installedPlugins(user, root) {
		folders = append(folders, wire.SkillFolder{
			Path: paths.Join(p.dir, "skills"), Prefix: p.name + ":", Owner: wire.PluginSkill,
		})
	}
	return folders
}

// installed is one copy of a plugin.
type installed struct {
	id   string // NAME@MARKETPLACE
	name string
	dir  string
}

// installedPlugins lists those that apply to the project at root, enabled or not.
func installedPlugins(userDir, root string) (plugins []installed) {
	const largestList = 4 << 20
	list, _ := disk.Read(paths.Join(userDir, "plugins", "installed_plugins.json"), largestList)
	for id, installs := range gjson.Get(list, "plugins").ForEach {
		name, _, _ := strings.Cut(id.Str, "@")
		for _, install := range installs.Array() {
			dir := install.Get("installPath").Str
			project := install.Get("projectPath").Str
			if dir != "" && (project == "" || project == root) {
				plugins = append(plugins, installed{id.Str, name, dir})
			}
		}
	}
	return plugins
}
