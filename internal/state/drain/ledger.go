package drain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
)

const (
	maxLedger = 64 << 20
	// ledgerWait is generous: the ledger's lock is never held while a command runs.
	ledgerWait = 5 * time.Second
)

// ledger is what a session has left to test. An edit leaves it only after its
// run has ended, so a drain that dies has taken nothing.
type ledger struct {
	Version int    `json:"v"`
	Read    int64  `json:"read"` // the bytes of the log that it accounts for
	Waiting []edit `json:"waiting,omitempty"`
	Debts   []debt `json:"debts,omitempty"`

	damaged bool // something could not be read
}

// debt holds the files on which an entry was red, or could give no verdict.
// They start no run, but join the next one in their worktree.
type debt struct {
	Agent string   `json:"agent,omitempty"`
	Root  string   `json:"root"`
	Entry string   `json:"entry"`
	Files []string `json:"files"`
}

// load returns the ledger, brought up to the log's end.
func (q queue) load() (*ledger, error) {
	l := &ledger{Version: version}
	stored, err := disk.Read(q.ledgerFile(), maxLedger)
	switch {
	case disk.Missing(err):
	case err != nil:
		return nil, err
	case gjson.Get(stored, "v").Int() > version:
		return nil, fmt.Errorf("%s: %w", q.ledgerFile(), errNewer)
	case json.Unmarshal([]byte(stored), l) != nil || l.Read < 0:
		l = &ledger{Version: version, damaged: true} // the whole log is tested again
	}
	if err := l.catchUp(q.logFile()); err != nil && !disk.Missing(err) {
		return nil, err
	}
	return l, nil
}

func (l *ledger) catchUp(path string) error {
	log, err := os.Open(path)
	if err != nil {
		return err
	}
	defer log.Close()
	info, err := log.Stat()
	if err != nil {
		return err
	}
	if info.Size() < l.Read {
		l.rewind()
	}
	fresh, err := io.ReadAll(io.NewSectionReader(log, l.Read, info.Size()-l.Read))
	if err != nil {
		return err
	}
	if err := l.take(string(fresh)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// rewind starts again on a log that somebody removed or cut.
func (l *ledger) rewind() {
	l.Read = 0
	for i := range l.Waiting {
		l.Waiting[i].End = 0
	}
}

// take adds whole records to Waiting, which holds a path once for each agent.
func (l *ledger) take(records string) error {
	type key struct{ agent, path string }
	index := map[key]int{}
	for i, e := range l.Waiting {
		index[key{e.Agent, e.Path}] = i
	}
	for line := range strings.Lines(records) {
		record, whole := strings.CutSuffix(line, "\n")
		if !whole {
			break // it is being written
		}
		l.Read += int64(len(line))
		if record == "" {
			continue
		}
		e, err := parseRecord(record)
		if errors.Is(err, errNewer) {
			return err
		}
		if err != nil {
			l.damaged = true
			continue
		}
		i, known := index[key{e.Agent, e.Path}]
		if !known {
			i, l.Waiting = len(l.Waiting), append(l.Waiting, e)
			index[key{e.Agent, e.Path}] = i
		}
		l.Waiting[i].Count++
		l.Waiting[i].End = l.Read
	}
	return nil
}

// strike takes tested edits out, except those that were made again since.
func (l *ledger) strike(tested []edit) {
	done := map[edit]bool{}
	for _, e := range tested {
		done[e] = true
	}
	l.Waiting = slices.DeleteFunc(l.Waiting, func(e edit) bool { return done[e] })
}

// update changes the ledger under its lock. A signal does not stop it.
func (q queue) update(change func(*ledger)) error {
	unlock, err := disk.Lock(context.Background(), string(q)+"/ledger.lock", ledgerWait)
	if err != nil {
		return err
	}
	defer unlock()
	l, err := q.load()
	if err != nil {
		return err
	}
	change(l)
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return disk.Replace(q.ledgerFile(), data, disk.PrivateFile)
}
