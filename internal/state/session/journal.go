package session

import (
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/runner"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// stride is how many bytes of a journal, about a hundred entries, lie between two times that
// it has Grown.
const stride = 16 << 10

func journalName(agent string) string {
	if agent == "" {
		return "journal.jsonl"
	}
	return "journal-" + scope.Name(agent) + ".jsonl"
}

// Record implements engine.Memory with one append.
func (s *Session) Record(agent string, entry engine.Entry) error {
	if s.readOnly {
		return nil
	}
	name := journalName(agent)
	line := encode(entry)
	reached := s.size(name + witnessSuffix)
	size, err := disk.Append(s.Path(name), line)
	if err != nil {
		return err
	}
	start := size - int64(len(line))
	s.grown = s.grown || start/stride != size/stride
	if start < reached {
		s.noteDamage(name)
	}
	s.witnessSize(name, size)
	return nil
}

// witnessSize makes a journal's witness as long as the journal, though still
// without contents, so that it also shows when the journal has been cut.
func (s *Session) witnessSize(name string, size int64) {
	if path := s.Path(name + witnessSuffix); !s.readOnly && disk.Missing(os.Truncate(path, size)) {
		s.witness(name)
		_ = os.Truncate(path, size)
	}
}

// Grown reports whether this call took a journal past another stride, so that
// it is its turn to bring the summaries up to date.
func (s *Session) Grown() bool { return s.grown }

// encode starts a line with its newline, so that one cut short by a full disk does not spoil
// the next.
func encode(entry engine.Entry) []byte {
	var line event.Object
	line.Int("v", version)
	line.Int("us", entry.Time.UnixMicro())
	line.Text("tool", entry.Tool)
	line.Text("prompt", entry.Prompt)
	line.Text("command", entry.Command)
	line.Text("path", entry.Path)
	line.Text("others", strings.Join(entry.Others, "\x00"))
	line.Text("cwd", entry.Cwd)
	line.Text("said", entry.Said.String())
	if entry.Took >= time.Second {
		line.Int("ms", entry.Took.Milliseconds())
	}
	line.Flag("failed", entry.Failed)
	line.Flag("pending", entry.Pending)
	line.Flag("edited", entry.Edited)
	return []byte("\n" + line.String())
}

func decode(line string) (entry engine.Entry, ok bool) {
	if !wellFormed(line) {
		return entry, false
	}
	get := gjson.Parse(line).Get
	isNul := func(r rune) bool { return r == 0 }
	entry = engine.Entry{
		Time:    time.UnixMicro(get("us").Int()),
		Tool:    get("tool").Str,
		Prompt:  get("prompt").Str,
		Command: get("command").Str,
		Path:    get("path").Str,
		Others:  slices.Collect(strings.FieldsFuncSeq(get("others").Str, isNul)),
		Cwd:     get("cwd").Str,
		Said:    runner.Parse(strings.Fields(get("said").Str)...),
		Took:    time.Duration(get("ms").Int()) * time.Millisecond,
		Failed:  get("failed").Bool(),
		Pending: get("pending").Bool(),
		Edited:  get("edited").Bool(),
	}
	return entry, get("v").Int() == version
}

// History implements engine.Memory. It reads from the end, only as far as it is
// asked to. It passes over lines that it cannot read, which Damage then reports.
func (s *Session) History(agent string) iter.Seq[engine.Entry] {
	name := journalName(agent)
	return func(yield func(engine.Entry) bool) {
		reached := s.size(name + witnessSuffix) // first, since the journal may grow meanwhile
		size := s.size(name)
		if size < reached {
			s.noteDamage(name)
			s.witnessSize(name, size)
		}
		for offset, line := range disk.Backward(s.Path(name), size) {
			entry, ok := decode(line)
			entry.Offset = offset
			if ok && !yield(entry) {
				return
			}
			if ok || line == "" {
				continue
			}
			beingWritten := offset+int64(len(line)) == size && s.size(name) > size
			if !beingWritten {
				s.noteBadLine(name, offset, line)
			}
		}
	}
}

// noteBadLine notes each bad line once, although it stays in the journal.
func (s *Session) noteBadLine(name string, offset int64, line string) {
	noted := s.Path("told-" + scope.Hash(name+strconv.FormatInt(offset, 10)+line))
	if !s.readOnly && !disk.Exists(noted) {
		s.noteDamage(name)
		_ = disk.Touch(noted)
	}
}

// size is 0 for anything but a regular file.
func (s *Session) size(name string) int64 {
	info, err := os.Stat(s.Path(name))
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}
