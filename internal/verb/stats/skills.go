package stats

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/wire"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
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
		s.Installed = cmp.Or(s.Installed, in.where)
		alias[in.declared] = in.name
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

// installed finds the skills that the hosts in a trace offer in a scope, of the owners that
// are wanted.
func installed(sc scope.Scope, hosts counter, wanted func(wire.SkillOwner) bool) (found []installation) {
	for _, h := range host.All {
		if hosts[h.Name()] == 0 {
			continue
		}
		for _, folder := range host.SkillFolders(h, sc.Root, sc.Home) {
			if wanted(folder.Owner) {
				found = append(found, skillsIn(folder)...)
			}
		}
	}
	return found
}

func skillsIn(folder wire.SkillFolder) (found []installation) {
	const largestSkill = 4 << 20
	entries, _ := os.ReadDir(folder.Path) // most places have none
	for _, entry := range entries {
		contents, err := disk.Read(paths.Join(folder.Path, entry.Name(), "SKILL.md"), largestSkill)
		if err != nil {
			continue
		}
		var front struct{ Name string }
		header, _, _ := strings.Cut(contents, "\n---")
		_ = yaml.Unmarshal([]byte(header), &front) // without front matter, the folder names the skill
		name := folder.Prefix + entry.Name()
		declared := folder.Prefix + cmp.Or(front.Name, entry.Name())
		found = append(found, installation{name, declared, string(folder.Owner)})
	}
	return found
}
