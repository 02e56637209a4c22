package scope

import (
	"os"
	"slices"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// Source is a place from which a scope reads one rule file.
type Source struct {
	// Path is the file, or where it would be written if there is none.
	Path   string
	Exists bool
	// Rival is a second file that claims the same place, or "".
	Rival string
	Local bool // it is personal, and not for git
	// Required is set if the file was asked for by name, so that its absence is a fault.
	Required bool
}

// Sources lists where the scope's rule files are, in the order in which they are
// read. A linked worktree takes from the main checkout each file that it lacks,
// as the host does with its local settings. The home directory has no sources.
func (s Scope) Sources() []Source {
	switch {
	case s.Policy != "":
		return []Source{{Path: s.Policy, Exists: disk.Exists(s.Policy), Required: true}}
	case s.User:
		return []Source{firstOf(s.Dir + "/hookmux")}
	case s.IsHome && s.UserDir() == paths.Join(s.Home, dirName):
		return nil // a variable cannot make a project the home
	}
	shared, local := sharedIn(s.Root), localIn(s.Root)
	if shared.Exists && local.Exists {
		return []Source{shared, local}
	}
	top := s.Root
	if !shared.Exists {
		top = git.Top(s.Root) // the project may be a folder of a larger repository
	}
	if top == "" {
		return []Source{shared, local}
	}
	if main := git.MainCheckout(top); main != "" {
		below, _ := paths.Below(top, s.Root)
		twin := paths.Join(main, below)
		shared, local = shared.or(sharedIn(twin)), local.or(localIn(twin))
	}
	return []Source{shared, local}
}

func sharedIn(root string) Source {
	return firstOf(paths.Join(root, dirName, "hookmux"), paths.Join(root, ".hookmux"))
}

func localIn(root string) Source {
	source := firstOf(paths.Join(root, dirName, "hookmux.local"))
	source.Local = true
	return source
}

// firstOf looks for a file under each of the stems, with either ending.
func firstOf(stems ...string) Source {
	source := Source{Path: stems[0] + ".yaml"}
	for _, stem := range stems {
		for _, path := range [...]string{stem + ".yaml", stem + ".yml"} {
			switch {
			case !disk.Exists(path):
			case source.Exists:
				source.Rival = path
			default:
				source.Path = path
				source.Exists = true
			}
		}
	}
	return source
}

func (s Source) or(other Source) Source {
	if !s.Exists && other.Exists {
		return other
	}
	return s
}

// RuleFile returns the path of the shared or the local rule file, whether or not it exists.
func (s Scope) RuleFile(local bool) string {
	for _, source := range s.Sources() {
		if source.Local == local {
			return source.Path
		}
	}
	if local {
		return s.Dir + "/hookmux.local.yaml"
	}
	return s.Dir + "/hookmux.yaml"
}

// Borrows reports whether one of the scope's rule files is the main checkout's.
func (s Scope) Borrows(path string) bool {
	dir := paths.Dir(path)
	return dir != s.Dir && dir != s.Root
}

// hasRules reports whether a project has a rule file.
func (s Scope) hasRules() bool {
	if !s.IsHome && disk.Exists(s.Dir+"/hookmux.yaml") { // the common case, in one system call
		return true
	}
	return slices.ContainsFunc(s.Sources(), func(source Source) bool { return source.Exists })
}

// isUserDir reports whether dir is the host's directory for the user.
func (s Scope) isUserDir(dir string) bool {
	if dir == s.UserDir() {
		return true
	}
	theirs, err := os.Stat(s.UserDir())
	if err != nil {
		return false
	}
	ours, err := os.Stat(dir)
	return err == nil && os.SameFile(ours, theirs)
}
