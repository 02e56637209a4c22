package baseline

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const nodeModules = "node_modules"

// mirrorPackages fills a folder with a link for each installed package. That of a
// workspace's own package leads into the copy, and caches stay apart.
func (c *Copy) mirrorPackages(from, to string) error {
	entries, _ := os.ReadDir(from) // a dangling link has none
	for _, entry := range entries {
		path, mirror := paths.Join(from, entry.Name()), paths.Join(to, entry.Name())
		target := disk.Resolve(path)
		var err error
		switch {
		case isCache(path):
		case entry.Name() == ".bin" || strings.HasPrefix(entry.Name(), "@"):
			err = c.mirrorPackages(path, mirror)
		case !c.isSource(target):
			err = symlink(target, mirror)
		default:
			if err = c.checkUnused(path, target); err == nil {
				err = symlink(c.Path(target), mirror)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mirrorPackagesAbove serves a worktree that lies inside another, and uses its packages.
func (c *Copy) mirrorPackagesAbove() error {
	for dir := range paths.Upward(paths.Dir(c.from)) {
		if packages := paths.Join(dir, nodeModules); disk.Exists(packages) {
			return c.mirrorPackages(packages, paths.Join(paths.Dir(c.to), nodeModules))
		}
	}
	return nil
}

func (c *Copy) isSource(path string) bool {
	below, inside := paths.Below(c.from, path)
	return inside && !slices.Contains(strings.Split(below, "/"), nodeModules)
}

// checkUnused fails if an installed package depends on the edited workspace package behind
// a link. It lies outside the copy, and so would import the new code.
func (c *Copy) checkUnused(link, source string) error {
	const largestManifest = 1 << 20
	if !slices.ContainsFunc(c.undone, func(path string) bool { return paths.Inside(source, path) }) {
		return nil
	}
	at := strings.LastIndex(link, "/"+nodeModules+"/") + len(nodeModules) + 1
	name := gjson.Escape(link[at+1:])
	for _, other := range packagesIn(link[:at]) {
		if c.isSource(disk.Resolve(other)) {
			continue
		}
		manifest, _ := disk.Read(other+"/package.json", largestManifest)
		for _, key := range [...]string{"dependencies.", "peerDependencies."} {
			if gjson.Get(manifest, key+name).Exists() {
				return fmt.Errorf("%s would import the present %s", other, source)
			}
		}
	}
	return nil
}
