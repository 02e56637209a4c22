package disk

import (
	"os"
	"strings"

	"hookmux/internal/sys/paths"
)

// Resolve follows the symbolic links in a path as far as the path exists,
// dangling links too, and keeps the rest as it is. It makes one system call for
// each name that exists.
func Resolve(path string) string {
	const maxLinks = 40
	done, rest := cutRoot(paths.Abs(path))
	for links := 0; rest != "" && links < maxLinks; {
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := paths.Join(done, name)
		switch target, err := os.Readlink(next); {
		case isNoLink(err):
			done = next
		case err != nil:
			return paths.Join(next, rest)
		case paths.IsAbs(target):
			done, rest = cutRoot(target + "/" + rest)
			links++
		default:
			rest = target + "/" + rest
			links++
		}
	}
	return paths.Join(done, rest)
}

func cutRoot(path string) (root, rest string) {
	root = paths.Root(path)
	return root, path[len(root):]
}
