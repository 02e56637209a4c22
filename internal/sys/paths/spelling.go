package paths

import (
	"os"
	"strings"
)

// Form gives the package's spelling to a path from outside, and leaves a relative one
// relative. Only Windows has other spellings: backslashes, a small drive letter, `\\?\`,
// Git Bash's /c/, and names that end in dots, spaces or "::$DATA".
func Form(spelt string) string { return native.form(spelt) }

// WindowsForm is Form as it is on Windows, whose programs can be started from elsewhere too.
func WindowsForm(spelt string) string { return windows.form(spelt) }

// Spellings returns the other ways in which programs usually write a path. Only Windows has any.
func Spellings(p string) []string { return native.spellings(p) }

func (s system) spellings(p string) []string {
	if s == unix {
		return nil
	}
	own := strings.ReplaceAll(p, "/", `\`)
	if !HasDrive(p) {
		return []string{own}
	}
	letter := strings.ToLower(p[:1])
	return []string{own, letter + own[1:], letter + p[1:], "/" + letter + p[len("C:"):]}
}

// WithoutDrive returns "/a" for "C:/a", and any other path as it is.
func WithoutDrive(p string) string {
	if native == windows && HasDrive(p) {
		return p[len("C:"):]
	}
	return p
}

// Home returns the user's home directory, or "" if the environment names none.
func Home() string {
	home, _ := os.UserHomeDir()
	return Form(home)
}

// Executable returns the path of the running binary.
func Executable() (string, error) {
	path, err := os.Executable()
	return Form(path), err
}

// Program returns the name by which a program's path is typed: on Windows, without ".exe".
func Program(p string) string { return native.program(p) }

func (s system) program(p string) string {
	name := Base(s.form(p))
	if ext := Ext(name); s == windows && strings.EqualFold(ext, ".exe") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

func (s system) form(p string) string {
	if s == unix {
		return p
	}
	if !strings.HasPrefix(p, `\`) {
		p = withDrive(p)
	}
	p = withoutNamespace(strings.ReplaceAll(p, `\`, "/"))
	if HasDrive(p) {
		p = strings.ToUpper(p[:1]) + p[1:]
	}
	root := s.root(p)
	names := strings.Split(p[len(root):], "/")
	for i, name := range names {
		names[i] = opened(name)
	}
	return root + strings.Join(names, "/")
}

// HasDrive reports whether a path starts with a letter and a colon.
func HasDrive(p string) bool { return len(p) >= 2 && p[1] == ':' && isLetter(p[0]) }

// withDrive turns Git Bash's /c/a, and Cygwin's /cygdrive/c/a, into c:/a.
func withDrive(p string) string {
	rest, rooted := strings.CutPrefix(strings.TrimPrefix(p, "/cygdrive"), "/")
	letter, rest, _ := strings.Cut(rest, "/")
	if !rooted || len(letter) != 1 || !isLetter(letter[0]) {
		return p
	}
	return letter + ":/" + rest
}

// withoutNamespace removes a prefix by which a path goes to the kernel unread.
func withoutNamespace(p string) string {
	const unc = "UNC/"
	for _, prefix := range [...]string{"//?/", "//./", "/??/"} {
		rest, found := strings.CutPrefix(p, prefix)
		switch {
		case !found:
		case HasDrive(rest):
			return rest
		case len(rest) > len(unc) && strings.EqualFold(rest[:len(unc)], unc):
			return "//" + rest[len(unc):]
		}
	}
	return p
}

// opened returns the name of the file that Windows opens for a name.
func opened(name string) string {
	file := name
	if strings.Contains(name, ":$") { // the type of a stream, as in .env::$DATA
		file, _, _ = strings.Cut(name, ":")
	}
	if file = strings.TrimRight(file, ". "); file == "" {
		return name
	}
	return file
}

// from reads a name as the system does in dir, where `\a` and C:a take what they lack.
func (s system) from(dir, name string) string {
	name = s.form(name)
	switch root := s.root(name); {
	case s == windows && root == "/" && !strings.HasPrefix(name, "/dev/"):
		return s.join([]string{s.root(dir), name})
	case root != "":
		return s.clean(name)
	case s == windows && HasDrive(name) && strings.HasPrefix(dir, name[:2]):
		name = name[2:]
	case s == windows && HasDrive(name):
		return s.clean(name[:2] + "/" + name[2:])
	}
	return s.join([]string{dir, name})
}

// same reports whether two paths are spelt alike, as far as the system minds.
func (s system) same(a, b string) bool {
	return a == b || (s == windows && strings.EqualFold(a, b))
}
