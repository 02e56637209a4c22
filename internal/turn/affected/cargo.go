package affected

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// crate is a member of a workspace.
type crate struct {
	dir           string
	uses, testUse []string // the directories of its dependencies and dev-dependencies
}

// Cargo gives the directories of the edited crates, and of the members of their
// workspace that depend on them.
func Cargo(p Project, edited []string) (impact Impact) {
	crates := map[string]crate{}
	sources := texts{}
	asked := map[string]bool{}
	var changed, tested []string
	for _, file := range edited {
		dir := p.Nearest(paths.Dir(file))
		isManifest := slices.Contains([]string{"Cargo.toml", "Cargo.lock"}, paths.Base(file))
		if !isManifest && !inCrate(p, dir, file, sources) {
			continue
		}
		impact.Files = append(impact.Files, file)
		if _, known := crates[dir]; !known && !asked[dir] {
			asked[dir] = true
			maps.Copy(crates, cargoMembers(p, dir))
		}
		switch {
		case isManifest:
			changed = append(changed, cratesBelow(crates, dir)...)
		case paths.Inside(dir+"/tests", file), paths.Inside(dir+"/benches", file),
			paths.Inside(dir+"/examples", file):
			tested = append(tested, dir)
		default:
			changed = append(changed, dir)
		}
	}
	users := graph{}
	for _, c := range crates {
		for _, used := range c.uses {
			users.link(c.dir, used)
		}
	}
	reached := users.reach(changed)
	for _, c := range crates {
		if slices.ContainsFunc(c.testUse, func(used string) bool { return reached[used] }) {
			tested = append(tested, c.dir)
		}
	}
	for _, dir := range slices.AppendSeq(tested, maps.Keys(reached)) {
		if paths.Inside(p.Base, dir) {
			impact.add(dir, dir)
		}
	}
	return impact
}

// inCrate reports whether a file is source, test data, or named by the source of the crate in dir.
func inCrate(p Project, dir, file string, sources texts) bool {
	switch {
	case paths.Inside(dir+"/target", file):
		return false
	case hasExtension(file, ".rs"):
		return true
	case !disk.Exists(dir + "/Cargo.toml"):
		return false
	}
	return paths.Inside(dir+"/src", file) || amongTests(dir, file) ||
		sources.naming(file, p.Find.Named(dir, "*.rs")) != nil
}

// cratesBelow returns the crates that a manifest in dir concerns, or dir if cargo has named none.
func cratesBelow(crates map[string]crate, dir string) []string {
	isElsewhere := func(member string) bool { return !paths.Inside(dir, member) }
	dirs := slices.DeleteFunc(slices.Collect(maps.Keys(crates)), isElsewhere)
	if len(dirs) == 0 {
		return []string{dir}
	}
	return dirs
}

// cargoMembers returns the workspace that holds dir. If cargo cannot read it, the test
// run will say why.
func cargoMembers(p Project, dir string) map[string]crate {
	out, _ := ask(p.Context, dir, nil,
		"cargo", "metadata", "--no-deps", "--offline", "--format-version", "1")
	crates := map[string]crate{}
	for _, member := range gjson.Get(out, "packages").Array() {
		c := crate{dir: paths.Dir(member.Get("manifest_path").Str)}
		for _, used := range member.Get("dependencies").Array() {
			if used.Get("kind").Str == "dev" {
				c.testUse = append(c.testUse, used.Get("path").Str)
			} else {
				c.uses = append(c.uses, used.Get("path").Str)
			}
		}
		crates[c.dir] = c
	}
	return crates
}

// Manifest is what a Cargo.toml says about the crates that a plain cargo command takes.
type Manifest struct {
	Name        string // "" if it declares no package
	IsWorkspace bool
	Selects     bool // it has default members, or leaves some crates out
}

// ReadManifest reads the Cargo.toml in dir.
func ReadManifest(dir string) Manifest {
	value := func(table, key string) string {
		return strings.Join(setting(dir, []string{"Cargo.toml"}, table, key), " ")
	}
	return Manifest{
		Name:        value("package", "name"),
		IsWorkspace: strings.Contains(read(dir+"/Cargo.toml"), "[workspace"),
		Selects:     value("workspace", "default-members")+value("workspace", "exclude") != "",
	}
}
