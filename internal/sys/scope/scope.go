// Package scope says where things are: the rule files of a project or of the
// user, and the private directory that holds their state.
//
// Start at Client.Find, which picks the project's root for a working directory. The Scope
// that it returns names the state directory, and its Sources are the files to read.
package scope

import (
	"cmp"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// dirName is the folder that holds the rule files, under every host.
const dirName = ".claude"

// PolicyVariable names a rule file that takes the place of the user's. With it an
// organisation registers rules that no project and no user can take away.
const PolicyVariable = "HOOKMUX_POLICY"

// Client is what the agent's client says of where things are.
type Client struct {
	Project string // the directory in which it was started; "" if it does not say
	UserDir string // the folder of the user's own rule file; "" is the usual one
}

// Scope is one set of rule files with its state: a project's, or the user's.
type Scope struct {
	User bool
	// Start is where the client was started, else the working directory.
	Start string
	// Root is the project's root. For the user's scope it is Start.
	Root string
	Home string // "" if unknown
	// Dir holds the rule files and the host's settings.
	Dir string
	// IsHome is set for a project whose Dir is the user's own, as it is for a
	// client started in the home directory.
	IsHome bool
	// Policy is the value of PolicyVariable, in the user's scope.
	Policy string
	// Base is the whole state directory, and State this scope's part of it.
	Base, State string

	client Client
}

// Find returns the user's scope or the present project's. cwd counts only when
// the host has not named the project.
func (c Client) Find(user bool, cwd string) Scope {
	s := Scope{User: user, Home: paths.Home(), client: c}
	s.Start = paths.Abs(cmp.Or(c.Project, cwd))
	s.Base = stateBase(s.Home)
	if user {
		s.Root = s.Start
		s.Dir = s.UserDir()
		s.State = paths.Join(s.Base, "user")
		if policy := os.Getenv(PolicyVariable); policy != "" {
			s.Policy = paths.Abs(policy)
			s.State = paths.Join(s.Base, "policy-"+Hash(s.Policy))
		}
		return s
	}
	if at := s.At(s.Start); at.hasRules() {
		return at
	}
	top := git.Top(s.Start)
	for dir := range paths.UpTo(s.Start, top) {
		if at := s.At(dir); dir == top || at.known() {
			return at
		}
	}
	return s.At(s.Start)
}

// ForEvent is Find for the hook, given the payload's cwd. The host starts a hook
// there, but a payload sent by hand may name a place that has no rules.
func (c Client) ForEvent(user bool, cwd string) Scope {
	s := c.Find(user, cwd)
	if user || c.Project != "" || s.known() {
		return s
	}
	if here := c.Find(user, "."); here.known() {
		return here
	}
	return s
}

// Other returns the user's scope or the project's, for a client started in the same place.
func (s Scope) Other(user bool) Scope { return s.client.Find(user, s.Start) }

// Outer returns the project of the same repository whose rules this one's stand in for.
func (s Scope) Outer() (outer Scope, exists bool) {
	top := git.Top(s.Root)
	if s.User || top == "" || top == s.Root {
		return s, false
	}
	outer = Client{UserDir: s.client.UserDir}.Find(false, paths.Dir(s.Root))
	return outer, outer.hasRules()
}

// known reports whether a project has rules. One whose file was deleted still
// counts: the user must be told.
func (s Scope) known() bool { return s.hasRules() || disk.Exists(s.LastGood()) }

// At returns the scope of the project whose root is dir.
func (s Scope) At(dir string) Scope {
	canonical := disk.Resolve(dir)
	s.User = false
	s.Root = dir
	s.Dir = paths.Join(dir, dirName)
	s.IsHome = s.isUserDir(s.Dir)
	s.State = paths.Join(s.Base, "projects", Name(paths.Base(canonical))+"-"+Hash(canonical))
	return s
}

func stateBase(home string) string {
	if dir := os.Getenv("HOOKMUX_STATE_DIR"); dir != "" {
		return paths.Abs(dir)
	}
	if dir := paths.Form(os.Getenv("XDG_STATE_HOME")); paths.IsAbs(dir) {
		return paths.Join(dir, "hookmux")
	}
	if dir := os.Getenv("LOCALAPPDATA"); runtime.GOOS == "windows" && dir != "" {
		return paths.Join(paths.Abs(dir), "hookmux")
	}
	if home == "" {
		// Nothing can be created below it, so every write fails cleanly. A shared
		// temporary directory would let others plant compiled rules.
		return paths.Join(os.DevNull, "HOME is not set")
	}
	return paths.Join(home, ".local", "state", "hookmux")
}

// UserDir is the host's directory for the user: settings, skills and transcripts.
func (s Scope) UserDir() string {
	return cmp.Or(s.client.UserDir, paths.Join(cmp.Or(s.Home, os.DevNull), dirName))
}

// LastGood is where the text of the last valid rule files is kept.
func (s Scope) LastGood() string { return s.State + "/last-good.json" }

// Show returns a path as the user would write it: from the project's root, or from ~.
func (s Scope) Show(path string) string {
	if rel, ok := paths.Below(s.Root, path); ok && !s.User {
		return rel
	}
	if rel, ok := paths.Below(s.Home, path); ok {
		return paths.Join("~", rel)
	}
	return path
}

// Name turns an id from outside into a file name that is safe and its own.
func Name(id string) string {
	const longest = 64
	safe := strings.Map(func(r rune) rune {
		if ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9') || r == '-' {
			return r
		}
		return -1
	}, id)
	if safe == id && id != "" && len(id) <= longest {
		return id
	}
	if head, digest, _ := strings.Cut(id, "_"); head+digest == safe && len(id) <= longest {
		if n, err := strconv.ParseUint(digest, 16, 64); err == nil && n>>63 == 1 {
			return id // it is a name already, as one from a listing is
		}
	}
	return safe[:min(len(safe), longest/2)] + "_" + Hash(id)
}

// Hash is a short, stable digest of s. It is not meant to withstand an attacker.
func Hash(s string) string { return strconv.FormatUint(xxhash.Sum64String(s)|1<<63, 16) }
