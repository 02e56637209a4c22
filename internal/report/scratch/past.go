package scratch

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Relocate moves an event from a session that began elsewhere into the project.
// Left there, a script would work on another project's files, and a relative
// command would even start that project's script.
func Relocate(s *event.Sketch, start, root string) {
	if elsewhere(start, root) {
		s.Cwd = strings.TrimSuffix(strings.Replace(s.Cwd+"/", start+"/", root+"/", 1), "/")
		s.Path = strings.Replace(s.Path, start+"/", root+"/", 1)
		s.Input = relocateJSON(s.Input, start, root)
		s.Response = relocateJSON(s.Response, start, root)
	}
	if !paths.Inside(root, s.Cwd) {
		s.Cwd = root
	}
}

func elsewhere(start, root string) bool { return !paths.Inside(root, start) && len(start) > 1 }

func relocateJSON(json, start, root string) string {
	json = strings.ReplaceAll(json, event.Quote(start), event.Quote(root))
	return strings.ReplaceAll(json, inJSON(start+"/"), inJSON(root+"/"))
}

// inJSON returns text as it is written inside a JSON string.
func inJSON(text string) string {
	quoted := event.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// Transcript is a past session's file in the copy. It grows as the session is replayed,
// so that a script sees nothing of what came later. Its paths lead to the copy.
type Transcript struct {
	Path string

	copy         *Copy
	start        string // the directory in which the session began
	source, file *os.File
	rest         *bufio.Reader
	lines        int
}

// Transcript begins an empty copy of a file, under its own name.
func (c *Copy) Transcript(path, start string) (*Transcript, error) {
	dir, err := os.MkdirTemp(c.Temp, "transcript-")
	if err != nil {
		return nil, err
	}
	t := &Transcript{Path: paths.Join(dir, paths.Base(path)), copy: c, start: start}
	if t.source, err = os.Open(path); err != nil {
		return nil, err
	}
	t.rest = bufio.NewReader(t.source)
	if t.file, err = os.OpenFile(t.Path, os.O_CREATE|os.O_WRONLY, disk.PrivateFile); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Grow adds the lines up to one, which counts from 1.
func (t *Transcript) Grow(last int) error {
	for ; t.lines < last; t.lines++ {
		line, err := t.rest.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if root := t.copy.live.Root; elsewhere(t.start, root) {
			line = relocateJSON(line, t.start, root)
		}
		if _, err := t.file.WriteString(t.copy.Move(line)); err != nil {
			return err
		}
	}
	return nil
}

// Close removes the copy.
func (t *Transcript) Close() {
	_ = t.source.Close()
	_ = t.file.Close()
	_ = os.RemoveAll(paths.Dir(t.Path))
}
