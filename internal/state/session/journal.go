package session

import (
	"bytes"
	"iter"
	"os"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

func (s *Session) journal(agent string) string {
	if agent == "" {
		return s.Path("journal.jsonl")
	}
	return s.Path("journal-" + scope.Name(agent) + ".jsonl")
}

// Record implements engine.Memory with one append. A line starts with its
// newline, so that one cut short by a full disk does not spoil the next.
func (s *Session) Record(agent string, entry engine.Entry) error {
	line := make([]byte, 0, 128+len(entry.Command)+len(entry.Path)+len(entry.Cwd))
	line = strconv.AppendInt(append(line, "\n{\"v\":"...), version, 10)
	line = strconv.AppendInt(append(line, `,"us":`...), entry.Time.UnixMicro(), 10)
	for _, field := range [...][2]string{
		{`,"tool":`, entry.Tool}, {`,"command":`, entry.Command}, {`,"path":`, entry.Path}, {`,"cwd":`, entry.Cwd},
	} {
		if field[1] != "" {
			line = event.AppendString(append(line, field[0]...), field[1])
		}
	}
	if entry.Failed {
		line = append(line, `,"failed":true`...)
	}
	if entry.Pending {
		line = append(line, `,"pending":true`...)
	}
	if entry.Edited {
		line = append(line, `,"edited":true`...)
	}
	_, err := disk.Append(s.journal(agent), append(line, '}'))
	return err
}

// History implements engine.Memory. It reads from the end, only as far as it is
// asked to, and passes over lines that it cannot read.
func (s *Session) History(agent string) iter.Seq[engine.Entry] {
	return func(yield func(engine.Entry) bool) {
		for line := range backward(s.journal(agent)) {
			if event.TooDeep(line) || !gjson.Valid(line) || gjson.Get(line, "v").Int() != version {
				continue
			}
			f := gjson.GetMany(line, "us", "tool", "command", "path", "cwd", "failed", "edited", "pending")
			if !yield(engine.Entry{
				Time: time.UnixMicro(f[0].Int()), Tool: f[1].Str, Command: f[2].Str, Path: f[3].Str, Cwd: f[4].Str,
				Failed: f[5].Bool(), Edited: f[6].Bool(), Pending: f[7].Bool(),
			}) {
				return
			}
		}
	}
}

// backward yields a file's lines, last first.
func backward(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return
		}
		file, err := os.Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		var rest []byte // the end of a line whose start has not been read
		for offset := info.Size(); offset > 0; {
			size := min(offset, int64(max(8<<10, len(rest))))
			offset -= size
			block := make([]byte, size, int(size)+len(rest))
			if _, err := file.ReadAt(block, offset); err != nil {
				return
			}
			rest = append(block, rest...)
			for at := bytes.LastIndexByte(rest, '\n'); at >= 0; at = bytes.LastIndexByte(rest, '\n') {
				if !yield(string(rest[at+1:])) {
					return
				}
				rest = rest[:at]
			}
		}
	}
}
