package affected

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// TypeScript gives the directories with the tsconfig.json of an edited file, an
// importer or a dependent package.
func TypeScript(p Project, edited []string) (impact Impact) {
	w := readWorkspace(p, slices.DeleteFunc(slices.Clone(edited), func(file string) bool {
		return !isScript(file) && !isNodeManifest(file) && !hasExtension(file, ".json")
	}))
	dirs := slices.Collect(maps.Keys(w.whole))
	for file := range w.reached {
		dirs = append(dirs, paths.Dir(file))
	}
	var builds bool
	for _, dir := range dirs {
		if project := p.Nearest(dir); disk.Exists(project + "/tsconfig.json") {
			impact.add(project, project)
			impact.Files = w.files
			builds = builds || HasReferences(project)
		}
	}
	if !builds {
		impact.Unread = w.unbuilt()
	}
	return impact
}

// TypeScriptProjects lists the settings files that have sources, among the tsconfig.json in
// dir and all that it refers to. They need a build if one may import from another.
func TypeScriptProjects(dir string) (projects []string, needsBuild bool) {
	all := []string{dir + "/tsconfig.json"}
	for i := 0; i < len(all); i++ {
		settings := gjson.Parse(withoutComments(read(all[i])))
		references := settings.Get("references.#.path").Array()
		for _, reference := range references {
			path := paths.From(paths.Dir(all[i]), reference.Str)
			if !strings.HasSuffix(path, ".json") {
				path += "/tsconfig.json"
			}
			if !slices.Contains(all, path) {
				all = append(all, path)
			}
			// One beside the first is for the tools' own scripts, such as vite.config.ts.
			needsBuild = needsBuild || i > 0 || paths.Dir(path) != dir
		}
		onlyRefers := len(references) > 0 && settings.Get("files").Exists() &&
			len(settings.Get("files").Array())+len(settings.Get("include").Array()) == 0
		if !onlyRefers {
			projects = append(projects, all[i])
		}
	}
	return projects, needsBuild
}

// UsesVueTsc reports whether a package from dir up to top depends on Vue's wrapper of tsc.
func UsesVueTsc(dir, top string) bool {
	uses := func(at string) bool { return slices.Contains(ReadPackage(at).dependencies(), "vue-tsc") }
	return paths.Nearest(paths.UpTo(dir, top), uses) != ""
}

// HasReferences reports whether the tsconfig.json in dir refers to other projects.
func HasReferences(dir string) bool {
	return strings.Contains(read(dir+"/tsconfig.json"), `"references"`)
}
