package drain

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// version is the format of a queue's records and of its ledger.
const version = 1

// queue holds one session's edits. They are appended to a log that is never
// renamed or cut, so no writer can race with a drain. A ledger beside it says
// which of them are still to be tested.
type queue struct {
	dir string
	// copyFile is a second log, with the session's other state. If either is
	// removed or damaged, the other still has every edit.
	copyFile string
}

func queueOf(sc scope.Scope, id string) queue {
	return queue{
		dir:      sc.State + "/drain/" + scope.Name(id),
		copyFile: session.Open(sc.State, id).Path("edits"),
	}
}

func (q queue) logFile() string    { return q.dir + "/edits" }
func (q queue) ledgerFile() string { return q.dir + "/ledger.json" }

// witnessFile has no contents, but is as long as the longer log has been.
func (q queue) witnessFile() string { return q.copyFile + ".kept" }

// edit is a path that an agent wrote.
type edit struct {
	Agent string `json:"agent,omitempty"` // "" on the main thread
	Path  string `json:"path"`
	// Since is set for a path from a shell line, which may be a pattern or a
	// directory. It is the Unix time at which the command began.
	Since  int64 `json:"since,omitempty"`
	Count  int   `json:"count"`            // the tool calls that wrote it
	Latest int64 `json:"latest,omitempty"` // when the last of them was queued, in Unix microseconds
	// Found is set if no call has named the path, so that somebody else may have changed it.
	Found bool `json:"found,omitempty"`
}

// Queue records that a tool call wrote the files at these absolute paths.
func Queue(sc scope.Scope, e *event.Event, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	now := time.Now()
	var since int64
	if e.Command != "" {
		since = now.Add(-e.Duration()).Unix()
	}
	edits := make([]edit, len(paths))
	for i, path := range paths {
		edits[i] = edit{Agent: e.Agent, Path: path, Since: since, Latest: now.UnixMicro()}
	}
	return queueOf(sc, e.Session).add(edits)
}

// addNew queues the edits of the paths that are not queued already, for any agent.
func (q queue) addNew(edits []edit) error {
	if len(edits) == 0 {
		return nil
	}
	l, err := q.load()
	if err != nil {
		return err
	}
	queued := map[string]bool{}
	for _, e := range l.Waiting {
		queued[canonical(e.Path)] = true
	}
	edits = slices.DeleteFunc(edits, func(e edit) bool { return queued[e.Path] })
	if len(edits) == 0 {
		return nil
	}
	return q.add(edits)
}

// add writes a line for each edit. The empty line before them ends any record
// that a full disk cut short.
func (q queue) add(edits []edit) error {
	records := append(make([]byte, 0, 256), '\n')
	for _, e := range edits {
		records = append(strconv.AppendInt(records, version, 10), '\t')
		records = append(strconv.AppendInt(records, e.Since, 10), '\t')
		records = append(strconv.AppendQuoteToASCII(records, e.Agent), '\t')
		records = append(strconv.AppendQuoteToASCII(records, e.Path), '\t')
		records = strconv.AppendInt(records, e.Latest, 10)
		if e.Found {
			records = append(records, foundField...)
		}
		records = append(records, '\n')
	}
	_ = q.markLoss() // if this cannot be written, neither can the records
	logged, err := disk.Append(q.logFile(), records)
	copied, _ := disk.Append(q.copyFile, records) // the log alone is enough
	if size := max(logged, copied); size > 0 && disk.Missing(os.Truncate(q.witnessFile(), size)) {
		_ = disk.Touch(q.witnessFile())
		_ = os.Truncate(q.witnessFile(), size)
	}
	return err
}

// markLoss notices that both logs have been cut or removed. It pads them to the size that
// they had, so that the ledger's place in them holds, and adds a line that reads as damage.
func (q queue) markLoss() (err error) {
	reached := disk.Size(q.witnessFile()) // first, since the logs may grow meanwhile
	if disk.Size(q.logFile()) >= reached || disk.Size(q.copyFile) >= reached {
		return nil
	}
	for _, log := range [...]string{q.copyFile, q.logFile()} {
		missing := max(reached-disk.Size(log), 0)
		_, err = disk.Append(log, []byte(strings.Repeat("\n", int(missing))+"lost\n"))
	}
	return err
}

// foundField ends the record of an edit that is Found.
const foundField = "\tfound"

var errNewer = errors.New("a newer hookmux wrote it; upgrade this one")

// parseRecord reads one line of a log. The time may be absent.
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
	rest, e.Found = strings.CutSuffix(rest, foundField)
	_, err = fmt.Sscanf(rest+"\t0", "%d\t%q\t%q\t%d", &e.Since, &e.Agent, &e.Path, &e.Latest)
	return e, err
}

// Pending reports whether Run could have work at this stop. Its cost does not
// depend on the session's length.
func Pending(sc scope.Scope, e *event.Event) bool {
	if e.Compacting {
		return false
	}
	q := queueOf(sc, e.Session)
	logged, copied := disk.Size(q.logFile()), disk.Size(q.copyFile)
	if max(logged, copied) < disk.Size(q.witnessFile()) {
		return true
	}
	stored, err := disk.Read(q.ledgerFile(), maxLedger)
	if disk.Missing(err) {
		return logged+copied > 0
	}
	caughtUp := gjson.Get(stored, "read").Int() == logged &&
		gjson.Get(stored, "copied").Int() == copied
	return !caughtUp || !intact(stored) || gjson.Get(stored, "waiting").Exists()
}
