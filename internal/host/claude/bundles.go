package claude

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

const pluginVariable = "CLAUDE_PLUGIN_ROOT"

// bundles lists the enabled plugins, and the skills and agents, that have hooks.
func bundles(l *settings.Layout, sc scope.Scope, loaded []*settings.File) []settings.Bundle {
	var all []settings.Bundle
	if !sc.User {
		all = append(skillsIn(l, sc, sc.Dir), agentsIn(l, sc, sc.Dir)...)
	}
	all = slices.Concat(all, skillsIn(l, sc, sc.UserDir()), agentsIn(l, sc, sc.UserDir()))
	enabled := map[string]bool{}
	for _, f := range loaded {
		for id, on := range f.Get("enabledPlugins").Map() {
			enabled[id] = on.Bool()
		}
	}
	for _, p := range installedPlugins(sc.UserDir(), sc.Root) {
		if !enabled[p.id] || p.name == settings.Name {
			continue
		}
		enabled[p.id] = false // it is loaded once, in however many scopes it is installed
		all = append(all, pluginBundle(l, sc, p))
		for _, skill := range skillsIn(l, sc, p.dir) { // the host ignores the hooks of its agents
			skill.Name += " of plugin " + p.name
			skill.Variable = pluginVariable
			skill.Dir = p.dir
			all = append(all, skill)
		}
	}
	return slices.DeleteFunc(all, func(b settings.Bundle) bool { return b.Handlers == nil && b.Err == nil })
}

// pluginBundle reads the usual file of a plugin's hooks, and those that its manifest holds or names.
func pluginBundle(l *settings.Layout, sc scope.Scope, p installed) settings.Bundle {
	b := settings.Bundle{
		Name: "plugin " + p.name, Why: "it comes and goes with the plugin",
		Variable: pluginVariable, Dir: p.dir,
	}
	names := []string{"hooks/hooks.json", ".claude-plugin/plugin.json"}
	for i := 0; i < len(names); i++ {
		f, err := l.Read(sc, settings.Place{Path: paths.Join(p.dir, names[i])})
		if err != nil {
			b.Err = errors.Join(b.Err, err)
			continue
		}
		b.Handlers = append(b.Handlers, f.Handlers()...)
		for _, named := range f.Get("hooks").Array() {
			if name := path.Clean(named.Str); named.Str != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return b
}

func skillsIn(l *settings.Layout, sc scope.Scope, dir string) []settings.Bundle {
	kind := settings.Bundle{Name: "skill", Why: "it runs only once the skill has been invoked"}
	return withFrontMatter(l, sc, kind, dir, "{skills/*/SKILL.md,commands/**/*.md}")
}

func agentsIn(l *settings.Layout, sc scope.Scope, dir string) []settings.Bundle {
	kind := settings.Bundle{Name: "agent", Why: "it runs only while that agent works"}
	return withFrontMatter(l, sc, kind, dir, "agents/**/*.md")
}

// withFrontMatter returns a bundle of one kind for each file below dir that fits a glob.
func withFrontMatter(l *settings.Layout, sc scope.Scope, kind settings.Bundle, dir, glob string) (all []settings.Bundle) {
	files, _ := doublestar.Glob(os.DirFS(dir), glob)
	for _, file := range files {
		b := kind
		b.Name += " " + path.Base(strings.TrimSuffix(strings.TrimSuffix(file, "/SKILL.md"), ".md"))
		b.Handlers = l.FrontMatter(sc, paths.Join(dir, file))
		all = append(all, b)
	}
	return all
}
