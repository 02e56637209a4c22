package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// maxSources ends a loop that runs through symbolic links, and so never repeats a path.
const maxSources = 64

// link is one item of a file's extends.
type link struct {
	from   string // the file's name
	at     string // file:line:col
	target string // as written
}

// parseLinks reads a file's extends. It is not ok if the file cannot tell.
func parseLinks(file File) (links []link, ok bool) {
	root, err := yamldoc.Parse(file.Name, file.Text)
	if err != nil || file.blank() || checkVersion(file, root) != nil {
		return nil, false
	}
	for _, item := range root.Get("extends").Items() {
		if item.Text() != "" { // the grammar reports the others
			links = append(links, link{from: file.Name, at: item.At.String(), target: item.Text()})
		}
	}
	return links, true
}

func linksIn(file File) []link {
	links, _ := parseLinks(file)
	return links
}

// follower puts before each file those that it extends. A file that is reached
// twice is read the first time.
type follower struct {
	linksOf func(File) []link
	read    func(File) source

	sources  []source
	followed []link
	open     []File // the chain of files that led to the one in hand
	loop     error
}

// extended returns the sources with all that they extend, as it is on the disk.
func extended(own []source) *follower {
	return (&follower{linksOf: linksIn, read: readFile}).follow(own)
}

// withExtended returns a file after those among others that it extends, directly or not.
func withExtended(file File, others []File) []File {
	read := func(target File) source {
		if i := slices.IndexFunc(others, target.samePath); i >= 0 {
			return source{File: others[i]}
		}
		return source{target, os.ErrNotExist}
	}
	files, _ := (&follower{linksOf: linksIn, read: read}).follow([]source{{File: file}}).files()
	return files
}

func (f *follower) follow(own []source) *follower {
	for _, s := range own {
		f.add(s)
	}
	return f
}

func (f *follower) add(s source) {
	var links []link
	if s.err == nil {
		links = f.linksOf(s.File)
	}
	if len(links) > 0 {
		f.followed = append(f.followed, links...)
		f.open = append(f.open, s.File)
		from := s.unlinked()
		for _, l := range links {
			f.addTarget(l, from)
		}
		f.open = f.open[:len(f.open)-1]
	}
	f.sources = append(f.sources, s)
}

// addTarget follows a link. A linked worktree lacks what git does not check out, such as
// node_modules, and takes it from the main checkout.
func (f *follower) addTarget(l link, from File) {
	target := from.beside(l.target)
	err := f.addFile(l, target)
	if disk.Missing(err) {
		if twin, linked := from.inMainCheckout(); linked {
			err = f.addFile(l, twin.beside(l.target))
		}
	}
	if disk.Missing(err) {
		const format = "%s: %s does not exist; %s"
		f.add(source{target, fmt.Errorf(format, l.at, target.Name, missingHint(l.target))})
	}
}

// addFile adds a link's target, or returns the error that says that it is missing.
func (f *follower) addFile(l link, target File) error {
	start := slices.IndexFunc(f.open, target.samePath)
	switch {
	case f.loop != nil:
	case start >= 0:
		f.loop = loopError(l, append(slices.Clone(f.open[start:]), target))
	case len(f.sources)+len(f.open) >= maxSources:
		const format = "%s: this is over the limit of %d rule files; " +
			"join some, and look for a loop through a link"
		f.loop = fmt.Errorf(format, l.at, maxSources)
	case !slices.ContainsFunc(f.sources, func(s source) bool { return s.samePath(target) }):
		s := f.read(target)
		if disk.Missing(s.err) {
			return s.err
		}
		if cause := errors.Unwrap(s.err); cause != nil {
			s.err = fmt.Errorf("%s: %s: %w; name a readable rule file", l.at, target.Name, cause)
		}
		f.add(s)
	}
	return nil //nolint:nilerr // a loop is reported once, from f.loop
}

func loopError(l link, chain []File) error {
	var names []string
	for _, file := range chain {
		names = append(names, file.Name)
	}
	return fmt.Errorf("%s: these files extend each other: %s; take one out of the loop", l.at,
		strings.Join(names, " -> "))
}

func missingHint(target string) string {
	switch {
	case strings.Contains(target, "://"):
		return "hookmux downloads nothing, so name a file on this machine"
	case strings.Contains(target, "*"):
		return "this takes no glob, so list each file"
	case strings.Contains(target, "node_modules/"):
		return "run `npm install`, or mend the path, which starts at this file's folder"
	case paths.IsAbs(target) || strings.HasPrefix(target, "~/"):
		return "put the file there, or mend the path"
	}
	return "mend the path, which starts at this file's folder, or run `git submodule update --init`"
}

// files returns those that could be read, and all faults.
func (f *follower) files() ([]File, error) {
	files, err := usable(f.sources)
	return files, cmp.Or(f.loop, err)
}

func (f File) path() string { return cmp.Or(f.Path, f.Name) }

func (f File) samePath(other File) bool {
	return paths.Clean(f.path()) == paths.Clean(other.path())
}

// beside returns the file that a path in f names.
func (f File) beside(target string) File {
	file := File{Name: target, Path: target, Local: f.Local, Extended: true}
	if rest, ok := strings.CutPrefix(target, "~/"); ok {
		file.Path = paths.Join(cmp.Or(paths.Home(), os.DevNull), rest)
	} else if !paths.IsAbs(target) {
		// The path stays unclean, so that .. leaves a linked folder as it does in a shell.
		dir, _ := paths.Split(f.path())
		file.Name = paths.Join(paths.Dir(f.Name), target)
		file.Path = dir + target
	}
	file.Name = text.Line(file.Name)
	return file
}

// inMainCheckout returns the file at f's place in the main checkout, if f lies in a linked
// worktree.
func (f File) inMainCheckout() (twin File, linked bool) {
	path := paths.Abs(f.path())
	top := git.Top(paths.Dir(path))
	if top == "" {
		return f, false
	}
	main := git.MainCheckout(top)
	f.Path = paths.Join(main, paths.Rel(top, path))
	return f, main != ""
}

// unlinked follows a file that is a symbolic link, since its author wrote paths
// from where it really lies.
func (f File) unlinked() File {
	for range maxSources {
		target, err := os.Readlink(f.path())
		if err != nil {
			break
		}
		f = f.beside(target)
	}
	return f
}
