package process

import (
	"os"
	"strings"

	"hookmux/internal/sys/paths"
)

// Some kernel refuses a longer path, and one with more links.
const (
	maxPath  = 4096
	maxLinks = 32
)

// Path returns a name that the kernel resolves as it would resolve path from dir.
func Path(dir, path string) string {
	if path == "" {
		return ""
	}
	if path[0] != '/' {
		path = strings.TrimSuffix(dir, "/") + "/" + path
	}
	requireShared(path)
	if len(path) <= maxPath && (strings.Contains(path, "//") || strings.Contains(path, "./")) {
		reached := "/"
		for name := range strings.SplitSeq(path, "/") {
			reached = paths.Join(reached, name)
			requireShared(reached)
		}
	}
	return path
}

// requireShared gives up on a place that the script would not see as we do.
func requireShared(path string) {
	specials := [...]string{"/dev/fd", "/dev/std", "/dev/tty", "/dev/tcp", "/dev/udp", "/proc/"}
	for _, special := range specials {
		if strings.HasPrefix(path, special) {
			GiveUp("looks at", path+", which differs from process to process")
		}
	}
}

// Physical returns an absolute path with its links followed. It takes one step at a time,
// since a link may lead through /proc/self and out again.
func Physical(path string) string {
	reached, links := "/", 0
	for rest, more := strings.TrimPrefix(path, "/"), true; more; {
		var name string
		name, rest, more = strings.Cut(rest, "/")
		next := strings.TrimSuffix(reached, "/") + "/" + name
		requireShared(next)
		if info, err := os.Lstat(next); err == nil && info.Mode().Type() != os.ModeSymlink {
			reached = paths.Clean(next)
			continue
		}
		target, err := os.Readlink(next)
		if links++; err != nil || links > maxLinks {
			GiveUp("cannot look at", path)
		}
		if strings.HasPrefix(target, "/") {
			reached = "/"
		}
		if more {
			target += "/" + rest
		}
		rest, more = target, true
	}
	return reached
}
