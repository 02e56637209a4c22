package process

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Some kernel refuses a longer name or path, and one with more links.
const (
	maxName  = 255
	maxPath  = 4096
	maxLinks = 32
)

// Path returns a name that the kernel resolves as it would resolve path from dir.
// It gives up if the script would find something else there than we do.
func (s *Simulation) Path(dir, path string) string {
	if path == "" {
		return ""
	}
	if path[0] != '/' {
		path = strings.TrimSuffix(dir, "/") + "/" + path
	}
	requireShared(path)
	if len(path) <= maxPath {
		s.follow(path, 0)
	}
	return path
}

// Physical returns an absolute path with its links followed.
func (s *Simulation) Physical(path string) string {
	var reached destination
	if len(path) <= maxPath {
		reached = s.follow(path, 0)
	}
	if reached.path == "" {
		GiveUp("cannot look at", path)
	}
	return reached.path
}

// requireShared gives up on a place that the script would not see as we do.
func requireShared(path string) {
	specials := [...]string{"/dev/fd", "/dev/std", "/dev/tty", "/dev/tcp", "/dev/udp", "/proc/"}
	for _, special := range specials {
		if strings.HasPrefix(path, special) || path+"/" == special {
			GiveUp("looks at", path+", which differs from process to process")
		}
	}
}

// destination is where a path leads.
type destination struct {
	path  string // with no link in it; empty if nothing is there
	links int    // how many were on the way
}

// follow resolves an absolute path one name at a time, since a link may lead through /proc/self
// and out again. Each folder is looked at once, so most paths cost one system call.
// Depth is the number of links whose targets are being followed.
func (s *Simulation) follow(path string, depth int) destination {
	slash := strings.LastIndexByte(path, '/')
	if slash < 0 {
		return destination{path: "/"}
	}
	if known, seen := s.Machine.followed[path]; seen {
		return known
	}
	s.Spend(LookCost + len(path))
	reached := s.follow(path[:slash], depth)
	if reached.path != "" {
		reached = s.enter(reached, path[slash+1:], depth)
	}
	s.Machine.followed[path] = reached
	return reached
}

// enter follows one name in a folder.
func (s *Simulation) enter(folder destination, name string, depth int) destination {
	within := strings.TrimSuffix(folder.path, "/") + "/"
	path := within + name
	requireShared(path)
	info, err := os.Lstat(path)
	switch {
	case disk.Missing(err), errors.Is(err, fs.ErrPermission), err != nil && len(name) > maxName:
		return destination{}
	case err != nil:
		GiveUp("cannot look at", path)
	case info.Mode().Type() != os.ModeSymlink:
		return destination{paths.Clean(path), folder.links}
	}
	target, err := os.Readlink(path)
	if err != nil || depth >= maxLinks {
		GiveUp("cannot look at", path)
	}
	if !strings.HasPrefix(target, "/") {
		target = within + target
	}
	reached := s.follow(target, depth+1)
	if reached.links += folder.links + 1; reached.links > maxLinks {
		GiveUp("cannot look at", path)
	}
	return reached
}
