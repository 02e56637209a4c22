package identity

import (
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const (
	// fileName is the register's file in the state directory. It has an entry on each line.
	fileName = "programs.jsonl"
	// version is that of an entry. One of another version is passed over, and so asked again.
	version = 1

	maxFile     = 256 << 10 // the oldest entries go when the file would pass half of this
	passingTime = time.Minute
)

// entry is an answer as it is stored. The key comes first, so that a search need not parse.
type entry struct {
	Key     string   `json:"key"`
	V       int      `json:"v"`
	Program string   `json:"program"`
	Facts   string   `json:"facts,omitempty"`
	Doubt   string   `json:"doubt,omitempty"`
	Files   []string `json:"files,omitempty"`
	Stamp   string   `json:"stamp"`
	Until   int64    `json:"until,omitempty"` // in Unix seconds
}

// Register holds the answers that programs have given. Its zero value remembers
// them for as long as this process lives.
type Register struct {
	// Dir is the state directory, in which they outlast it.
	Dir string
	// ReadOnly says that the directory is not to be written.
	ReadOnly bool

	loaded bool
	stored string
}

// asked holds this process's own entries, the newest first.
var asked struct {
	sync.Mutex
	lines string
}

// Recall returns the answer to a question, if it has been given and still holds.
func (r *Register) Recall(q *Question) (answer Answer, known bool) {
	if !r.loaded {
		r.stored = r.read()
		r.loaded = true
	}
	if answer, known = recall(r.stored, q); known {
		return answer, true
	}
	asked.Lock()
	defer asked.Unlock()
	return recall(asked.lines, q)
}

// Ask puts a question, and remembers the answer.
func (r *Register) Ask(q *Question) Answer {
	answer := q.ask()
	e := entry{q.Key(), version, q.Argv[0], answer.Facts, answer.Doubt, answer.Files, answer.Stamp, 0}
	if answer.Passing {
		e.Until = time.Now().Add(passingTime).Unix()
	}
	line, _ := json.Marshal(e) // strings and numbers always encode
	asked.Lock()
	defer asked.Unlock()
	asked.lines = with(asked.lines, e.Key, string(line))
	if r.Dir != "" && !r.ReadOnly {
		// An entry that is lost, to a full disk or to a hook that writes at the same
		// moment, only means that the program is asked again.
		lines := with(r.read(), e.Key, string(line))
		_ = disk.Replace(paths.Join(r.Dir, fileName), []byte(lines), disk.PrivateFile)
	}
	return answer
}

func (r *Register) read() string {
	if r.Dir == "" {
		return ""
	}
	lines, _ := disk.Read(paths.Join(r.Dir, fileName), maxFile)
	return lines
}

func opening(key string) string { return `{"key":"` + key + `",` }

// with returns some entries with a new one in front, and without the one that it replaces.
func with(lines, key, line string) string {
	var kept strings.Builder
	kept.WriteString(line + "\n")
	for old := range strings.Lines(lines) {
		if !strings.HasPrefix(old, opening(key)) && kept.Len()+len(old) <= maxFile/2 {
			kept.WriteString(old)
		}
	}
	return kept.String()
}

func recall(lines string, q *Question) (answer Answer, known bool) {
	at := strings.Index(lines, opening(q.Key()))
	if at < 0 {
		return Answer{}, false
	}
	line, _, whole := strings.Cut(lines[at:], "\n")
	var current, expired bool
	gjson.Parse(line).ForEach(func(name, value gjson.Result) bool {
		switch name.Str {
		case "v":
			current = value.Int() == version
		case "facts":
			answer.Facts = value.Str
		case "doubt":
			answer.Doubt = value.Str
		case "stamp":
			answer.Stamp = value.Str
		case "until":
			expired = time.Now().Unix() > value.Int()
		case "files":
			value.ForEach(func(_, file gjson.Result) bool {
				answer.Files = append(answer.Files, file.Str)
				return true
			})
		}
		return true
	})
	return answer, whole && current && !expired && answer.Stamp == stamp(q.Argv[0], answer.Files)
}
