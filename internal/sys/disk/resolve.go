package disk

import (
	"strings"

	"hookmux/internal/sys/paths"
)

// Resolve follows the symbolic links in a path as far as the path exists,
// dangling links too, and keeps the rest as it is. It makes one system call for
// each name that exists. On Windows the names get the letter case that the disk has.
func Resolve(path string) string {
	target, _ := Follow(path)
	return target
}

// Follow is Resolve, and also lists the links on the way, each where it really lies.
func Follow(path string) (resolved string, links []string) {
	const maxLinks = 40
	done, rest := cutRoot(paths.Abs(path))
	for rest != "" && len(links) < maxLinks {
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := paths.Join(done, name)
		switch spelt, target, exists := lookUp(next); {
		case !exists:
			return paths.Join(next, rest), links
		case target == "":
			done = spelt
		case paths.IsAbs(target):
			done, rest = cutRoot(target + "/" + rest)
			links = append(links, next)
		default:
			rest = target + "/" + rest
			links = append(links, next)
		}
	}
	return paths.Join(done, rest), links
}

func cutRoot(path string) (root, rest string) {
	root = paths.Root(path)
	return root, path[len(root):]
}
