package paths

import (
	"iter"
	"path"
	"runtime"
	"strings"
)

// system says which roots there are. It is a value and no build tag, so that both
// kinds are tested everywhere.
type system bool

const (
	unix    system = false // "C:/a" is relative, and "//a/b" is "/a/b"
	windows system = true  // "/" is a root too, for what Git Bash calls /dev/null or /tmp
	native         = system(runtime.GOOS == "windows")
)

func (s system) root(p string) string {
	if s == windows {
		if volume := volumeOf(p); volume != "" {
			return volume
		}
	}
	if strings.HasPrefix(p, "/") {
		return "/"
	}
	return ""
}

// volumeOf returns the "C:/" or "//server/share" with which a path starts, or "".
func volumeOf(p string) string {
	const drive = len("C:/")
	if len(p) >= drive && p[1:drive] == ":/" && isLetter(p[0]) {
		return p[:drive]
	}
	rest, remote := strings.CutPrefix(p, "//")
	server, rest, _ := strings.Cut(rest, "/")
	share, _, _ := strings.Cut(rest, "/")
	if !remote || server == "" || share == "" {
		return ""
	}
	return p[:len("//")+len(server)+len("/")+len(share)]
}

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

func (s system) isRoot(p string) bool { return p != "" && s.root(p) == p }

// inVolume changes what follows a path's volume, as if the volume were "/".
func (s system) inVolume(p string, change func(string) string) string {
	root := s.root(p)
	if len(root) <= len("/") {
		return change(p)
	}
	rest := change("/" + p[len(root):])
	if rest == "/" {
		return root
	}
	return strings.TrimSuffix(root, "/") + rest
}

func (s system) clean(p string) string { return s.inVolume(p, path.Clean) }

func (s system) dir(p string) string { return s.inVolume(p, path.Dir) }

func (s system) join(parts []string) string {
	for len(parts) > 0 && parts[0] == "" {
		parts = parts[1:]
	}
	if len(parts) == 0 || len(s.root(parts[0])) <= len("/") {
		return path.Join(parts...)
	}
	return s.clean(strings.Join(parts, "/"))
}

func (s system) below(dir, p string) (rel string, inside bool) {
	switch {
	case dir == "" || len(p) < len(dir) || !s.same(p[:len(dir)], dir):
		return "", false
	case len(p) == len(dir):
		return ".", true
	case p[len(dir)] == '/':
		return p[len(dir)+1:], true
	case dir[len(dir)-1] == '/': // only a root ends so
		return p[len(dir):], true
	}
	return "", false
}

func (s system) rel(dir, p string) string {
	if !s.same(s.root(dir), s.root(p)) {
		return p
	}
	up := ""
	for shared := range s.upward(dir) {
		if down, inside := s.below(shared, p); inside {
			return path.Clean(up + down)
		}
		up += "../"
	}
	return p
}

func (s system) upward(p string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := p; yield(at); {
			above := s.dir(at)
			if above == at {
				return
			}
			at = above
		}
	}
}
