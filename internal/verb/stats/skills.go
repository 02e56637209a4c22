package stats

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// Skill is the use of one skill.
type Skill struct {
	Name      string `json:"name"`
	Installed string `json:"installed,omitempty"` // project, user or plugin
	Calls     int    `json:"calls"`               // by the model
	Typed     int    `json:"typed"`               // by the user, as a slash command
	LastDay   string `json:"last_day,omitempty"`
}

// installation is a skill on disk. It answers to its folder's name and to its declared one.
type installation struct{ name, declared, where string }

// skills lists the most used first, and so those never invoked last.
func skills(rows []trace.Row, present []installation) []*Skill {
	var found table[string, Skill]
	alias := map[string]string{}
	for _, in := range present {
		s := found.at(in.name)
		s.Installed, alias[in.declared] = cmp.Or(s.Installed, in.where), in.name
	}
	// A call is seen before it runs and after, but either event may be unregistered.
	seen := map[[3]string]int{}
	for _, row := range rows {
		name := strings.TrimPrefix(row.Skill, "/")
		if name == "" {
			continue
		}
		if found.index[name] == nil {
			name = cmp.Or(alias[name], name)
		}
		s := found.at(name)
		s.LastDay = row.Day
		before, after := [3]string{name, row.Day, "before"}, [3]string{name, row.Day, "after"}
		counted := max(seen[before], seen[after])
		switch row.Event {
		case trace.TypedSkill:
			s.Typed += row.N
		case event.PreToolUse:
			seen[before] += row.N
		case event.PostToolUse, event.PostToolUseFailure:
			seen[after] += row.N
		}
		s.Calls += max(seen[before], seen[after]) - counted
	}
	for name, s := range found.index {
		s.Name = name
	}
	all := found.values()
	slices.SortFunc(all, func(a, b *Skill) int {
		return cmp.Or(cmp.Compare(b.Calls+b.Typed, a.Calls+a.Typed), cmp.Compare(a.Name, b.Name))
	})
	return all
}

// largestListing bounds a SKILL.md and the list of plugins.
const largestListing = 4 << 20

// installed finds the skills that the host offers in this scope.
func installed(sc scope.Scope) []installation {
	var found []installation
	if !sc.User {
		found = skillsIn(sc.Dir, "", "project")
	}
	found = append(found, skillsIn(sc.UserDir(), "", "user")...)
	plugins, _ := disk.Read(filepath.Join(sc.UserDir(), "plugins", "installed_plugins.json"), largestListing)
	gjson.Get(plugins, "plugins").ForEach(func(id, installs gjson.Result) bool {
		plugin, _, _ := strings.Cut(id.Str, "@")
		for _, install := range installs.Array() {
			if dir, project := install.Get("installPath").Str, install.Get("projectPath").Str; dir != "" && (project == "" || project == sc.Root) {
				found = append(found, skillsIn(dir, plugin+":", "plugin")...)
			}
		}
		return true
	})
	return found
}

func skillsIn(dir, prefix, where string) []installation {
	var found []installation
	folders, _ := os.ReadDir(filepath.Join(dir, "skills")) // most places have none
	for _, folder := range folders {
		contents, err := disk.Read(filepath.Join(dir, "skills", folder.Name(), "SKILL.md"), largestListing)
		if err != nil {
			continue
		}
		var front struct{ Name string }
		header, _, _ := strings.Cut(contents, "\n---")
		_ = yaml.Unmarshal([]byte(header), &front) // without front matter, the folder names the skill
		found = append(found, installation{prefix + folder.Name(), prefix + cmp.Or(front.Name, folder.Name()), where})
	}
	return found
}
