package transcript

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookmux/internal/host/past"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

const extension = ".jsonl"

// File is one transcript.
type File struct {
	Path  string
	Size  int64
	Began time.Time // zero if unknown

	changed   time.Time
	sessionID string
	cwd       string
	subagent  bool
}

// Session is a transcript with those of its subagents.
type Session struct {
	File
	Subagents []File
}

// sessionList is the result of a search, oldest first.
type sessionList []Session

// Find implements past.Format.
func (Format) Find(sc scope.Scope, q past.Query) (past.Found, error) {
	sessions, err := find(sc, q)
	if err != nil {
		return past.Found{}, err
	}
	found := past.Found{Read: sessions.read}
	for _, session := range sessions {
		for _, file := range session.files() {
			found.Bytes += file.Size
		}
	}
	return found, nil
}

func (s Session) files() []File { return append(slices.Clip(s.Subagents), s.File) }

func find(sc scope.Scope, q past.Query) (sessionList, error) {
	projects := paths.Join(sc.UserDir(), "projects")
	files := fileSet{}
	where := projects
	next := "name the files or folders that hold them"
	switch {
	case len(q.Paths) > 0:
		where = strings.Join(q.Paths, ", ")
		next = "they are the " + extension + " files below " + projects
		for _, path := range q.Paths {
			if err := files.addPath(path); err != nil {
				return nil, err
			}
		}
	case q.All || sc.User:
		files.addFolder(projects)
	default:
		where = paths.Join(projects, slug(sc.Root)) + "*"
		next = "use Claude Code in this project first, or " + next +
			", or read every project's with --all"
		files.addProject(projects, past.Roots(sc.Root))
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%w in %s; %s", past.ErrNone, text.Line(where), next)
	}
	recent := func(f File) bool { return !f.changed.Before(q.Since) || !f.Began.Before(q.Since) }
	sessions := slices.DeleteFunc(files.sessions(), func(s Session) bool {
		return !slices.ContainsFunc(s.files(), recent)
	})
	if len(sessions) == 0 {
		return nil, fmt.Errorf("%w in %s were written after %s; give an earlier --since",
			past.ErrNone, text.Line(where), q.Since.Format(time.DateTime))
	}
	return sessions, nil
}

// fileSet holds files by their real paths, so that each is read once.
type fileSet map[string]File

func (s fileSet) addPath(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s does not exist; name a transcript, or a folder of them", text.Line(path))
	case err != nil:
		return err
	case info.IsDir():
		s.addFolder(path)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file; save it to one first", text.Line(path))
	default:
		s.add(paths.Clean(path))
		beside := paths.Join(strings.TrimSuffix(path, extension), "subagents")
		if disk.Exists(beside) {
			s.addFolder(beside)
		}
	}
	return nil
}

func (s fileSet) addFolder(dir string) {
	// The separator makes the walk enter a folder that is named by a link.
	dir += string(filepath.Separator)
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		path = paths.Form(path)
		switch {
		case errors.Is(err, fs.ErrPermission):
			s[path] = File{Path: paths.Clean(path)} // reading it reports the cause
		case err == nil && !entry.IsDir() && paths.Ext(path) == extension:
			s.add(path)
		}
		return nil
	})
}

func (s fileSet) add(path string) {
	absolute := paths.Abs(path)
	canonical := disk.Resolve(absolute)
	if _, dup := s[canonical]; dup {
		return
	}
	file := File{Path: path, subagent: strings.HasPrefix(paths.Base(path), "agent-")}
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return
		}
		file.Size = info.Size()
		file.changed = info.ModTime()
		file.readHead()
	}
	file.subagent = file.subagent || paths.Base(paths.Dir(canonical)) == "subagents"
	s[canonical] = file
}

// readHead learns from the first lines when and where a file began. A fault
// is left for the full reading to report.
func (f *File) readHead() {
	const most = 16 << 20
	file, err := os.Open(f.Path)
	if err != nil {
		return
	}
	defer file.Close()
	lines := bufio.NewScanner(io.LimitReader(file, most))
	lines.Buffer(nil, most)
	for f.cwd == "" && lines.Scan() {
		var e entry
		e.decode(trim(lines.Text()))
		f.Began = cmp.Or(f.Began, e.time)
		if f.cwd = strings.Clone(e.cwd); f.cwd != "" {
			f.sessionID = strings.Clone(e.session)
			f.subagent = e.sidechain && (f.subagent || e.agent != "")
		}
	}
}

func (f File) agentID() string {
	return strings.TrimPrefix(strings.TrimSuffix(paths.Base(f.Path), extension), "agent-")
}

// sessions gives each subagent's file to its session. Of two files that began
// together the shorter comes first: the other is likely to be its continuation.
func (s fileSet) sessions() []Session {
	files := slices.SortedFunc(maps.Keys(s), func(a, b string) int {
		return cmp.Or(s[a].Began.Compare(s[b].Began),
			cmp.Compare(s[a].Size, s[b].Size), strings.Compare(a, b))
	})
	var sessions []Session
	index := map[string]int{} // by path, and by folder and id
	for _, path := range files {
		if file := s[path]; !file.subagent {
			if sibling := paths.Join(paths.Dir(path), file.sessionID+extension); index[sibling] == 0 {
				index[sibling] = len(sessions) + 1
			}
			sessions = append(sessions, Session{File: file})
			index[path] = len(sessions)
		}
	}
	for _, path := range files {
		file := s[path]
		if !file.subagent {
			continue
		}
		parent := paths.Join(paths.Dir(path), file.sessionID)
		if at := strings.LastIndex(path, "/subagents/"); at >= 0 {
			parent = path[:at]
		}
		if n := index[parent+extension]; n > 0 {
			sessions[n-1].Subagents = append(sessions[n-1].Subagents, file)
		} else {
			sessions = append(sessions, Session{File: file})
		}
	}
	return sessions
}
