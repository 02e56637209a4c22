package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Resolve follows the symbolic links in a path as far as the path exists,
// dangling links too, and keeps the rest as it is. It makes one system call for
// each name that exists.
func Resolve(path string) string {
	const maxLinks = 40
	rest, _ := filepath.Abs(path)
	done := "/"
	for links := 0; rest != "" && links < maxLinks; {
		var name string
		name, rest, _ = strings.Cut(strings.TrimLeft(rest, "/"), "/")
		next := filepath.Join(done, name)
		switch target, err := os.Readlink(next); {
		case errors.Is(err, syscall.EINVAL): // it exists, and is no link
			done = next
		case err != nil:
			return filepath.Join(next, rest)
		case filepath.IsAbs(target):
			done, rest, links = "/", target+"/"+rest, links+1
		default:
			rest, links = target+"/"+rest, links+1
		}
	}
	return filepath.Join(done, rest)
}
