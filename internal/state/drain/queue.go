package drain

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// version is the format of a queue's records and of its ledger.
const version = 1

// queue is the directory that holds one session's edits. They are appended to
// a log that is never renamed or cut, so no writer can race with a drain. A
// ledger beside it says which of them are still to be tested.
type queue string

func queueOf(sc scope.Scope, session string) queue {
	return queue(sc.State + "/drain/" + scope.Name(session))
}

func (q queue) logFile() string    { return string(q) + "/edits" }
func (q queue) ledgerFile() string { return string(q) + "/ledger.json" }

// edit is a path that an agent wrote.
type edit struct {
	Agent string `json:"agent,omitempty"` // "" on the main thread
	Path  string `json:"path"`
	// Since is set for a path from a shell line, which may be a pattern or a
	// directory. It is the Unix time at which the command began.
	Since int64 `json:"since,omitempty"`
	Count int   `json:"count"` // the tool calls that wrote it
	End   int64 `json:"end"`   // where its latest record ends in the log
}

// Queue records, in one append, that a finished tool call wrote the files at
// these absolute paths.
func Queue(sc scope.Scope, e *event.Event, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	var since int64
	if e.Command != "" {
		since = time.Now().Add(-e.Duration()).Unix()
	}
	edits := make([]edit, len(paths))
	for i, path := range paths {
		edits[i] = edit{Agent: e.Agent, Path: path, Since: since}
	}
	return queueOf(sc, e.Session).add(edits)
}

// add writes a line for each edit. The empty line before them ends any record
// that a full disk cut short.
func (q queue) add(edits []edit) error {
	records := append(make([]byte, 0, 256), '\n')
	for _, e := range edits {
		records = append(strconv.AppendInt(records, version, 10), '\t')
		records = append(strconv.AppendInt(records, e.Since, 10), '\t')
		records = append(strconv.AppendQuoteToASCII(records, e.Agent), '\t')
		records = append(strconv.AppendQuoteToASCII(records, e.Path), '\n')
	}
	_, err := disk.Append(q.logFile(), records)
	return err
}

var errNewer = errors.New("a newer hookmux wrote it; upgrade this one")

// parseRecord reads one line of the log.
func parseRecord(line string) (edit, error) {
	var e edit
	first, rest, tabbed := strings.Cut(line, "\t")
	v, err := strconv.Atoi(first)
	switch {
	case err != nil:
		return e, err
	case v > version && tabbed:
		return e, errNewer
	}
	_, err = fmt.Sscanf(rest, "%d\t%q\t%q", &e.Since, &e.Agent, &e.Path)
	return e, err
}

// Pending reports whether Run could have work at this stop. Its cost does not
// depend on the session's length, and is one system call if nothing was ever edited.
func Pending(sc scope.Scope, e *event.Event) bool {
	q := queueOf(sc, e.Session)
	var log syscall.Stat_t
	if err := syscall.Stat(q.logFile(), &log); err != nil || e.Compacting {
		return false
	}
	stored, err := disk.Read(q.ledgerFile(), maxLedger)
	return err != nil || gjson.Get(stored, "read").Int() != log.Size || gjson.Get(stored, "waiting").Exists()
}
