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
	"hookmux/internal/sys/scope"
)

const (
	maxLedger = 64 << 20
	// ledgerWait is generous: the ledger's lock is never held while a command runs.
	ledgerWait = 5 * time.Second
)

// ledger is what a session has left to test. An edit leaves it only after its
// run has ended, so a drain that dies has taken nothing.
type ledger struct {
	Version int     `json:"v"`
	Read    int64   `json:"read"`   // the bytes of the log that it accounts for
	Copied  int64   `json:"copied"` // and those of its copy
	Waiting []edit  `json:"waiting,omitempty"`
	Retries []retry `json:"debts,omitempty"`

	damaged bool // something could not be read
}

// retry holds the files on which an entry was red, or could give no verdict.
// They start no run, but join the next one in their worktree.
type retry struct {
	Agent string   `json:"agent,omitempty"`
	Root  string   `json:"root"`
	Entry string   `json:"entry"`
	Files []string `json:"files"`
}

// sumKey starts the ledger's last member, a digest of all that stands before it.
const sumKey = `,"sum":"`

func seal(body string) string { return body + sumKey + scope.Hash(body) + `"}` }

func intact(stored string) bool {
	at := strings.LastIndex(stored, sumKey)
	return at >= 0 && stored == seal(stored[:at])
}

// decode reads a stored ledger. In the place of a damaged one it returns one that
// has read nothing, so that every edit is tested again.
func decode(stored string) *ledger {
	l := &ledger{Version: version}
	// The first release wrote neither a digest nor "copied".
	unsealed := !strings.Contains(stored, sumKey) && !strings.Contains(stored, `"copied":`)
	if (intact(stored) || unsealed) && json.Unmarshal([]byte(stored), l) == nil && l.Read >= 0 {
		return l
	}
	return &ledger{Version: version, damaged: true}
}

// load returns the ledger, brought up to the end of both logs.
func (q queue) load() (*ledger, error) {
	l := &ledger{Version: version}
	stored, err := disk.Read(q.ledgerFile(), maxLedger)
	switch {
	case disk.Missing(err):
	case err != nil:
		return nil, err
	case gjson.Get(stored, "v").Int() > version:
		return nil, fmt.Errorf("%s: %w", q.ledgerFile(), errNewer)
	default:
		l = decode(stored)
	}
	lost := q.markLoss() != nil ||
		(disk.Size(q.logFile()) < l.Read && disk.Size(q.copyFile) < max(l.Copied, 1))
	l.damaged = l.damaged || lost
	logged, err := l.catchUp(q.logFile(), &l.Read)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", q.logFile(), err)
	}
	copied, _ := l.catchUp(q.copyFile, &l.Copied) // the log alone is enough
	l.take(logged, 1)
	l.take(copied, 0)
	return l, nil
}

// catchUp returns the edits that a log holds after offset, and moves offset on.
func (l *ledger) catchUp(path string, offset *int64) (edits []edit, err error) {
	size := disk.Size(path)
	if size < *offset { // somebody removed or cut it
		*offset = 0
	}
	if size == *offset {
		return nil, nil
	}
	log, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	fresh, err := io.ReadAll(io.NewSectionReader(log, *offset, size-*offset))
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(fresh)) {
		record, whole := strings.CutSuffix(line, "\n")
		if !whole {
			break // it is being written
		}
		*offset += int64(len(line))
		if record == "" {
			continue
		}
		switch e, err := parseRecord(record); {
		case errors.Is(err, errNewer):
			return nil, err
		case err != nil:
			l.damaged = true
		default:
			edits = append(edits, e)
		}
	}
	return edits, nil
}

// take adds edits to Waiting, which holds a path once for each agent. An edit of
// a path that is there already counts as so many more tool calls.
func (l *ledger) take(edits []edit, calls int) {
	type key struct{ agent, path string }
	index := map[key]int{}
	for i, e := range l.Waiting {
		index[key{e.Agent, e.Path}] = i
	}
	for _, e := range edits {
		if i, known := index[key{e.Agent, e.Path}]; known {
			l.Waiting[i].Count += calls
			l.Waiting[i].Found = l.Waiting[i].Found && e.Found
			l.Waiting[i].Latest = max(l.Waiting[i].Latest, e.Latest)
			continue
		}
		e.Count = 1
		index[key{e.Agent, e.Path}] = len(l.Waiting)
		l.Waiting = append(l.Waiting, e)
	}
}

// remove takes tested edits out, except those that were made again since.
func (l *ledger) remove(tested []edit) {
	done := map[edit]bool{}
	for _, e := range tested {
		done[e] = true
	}
	l.Waiting = slices.DeleteFunc(l.Waiting, func(e edit) bool { return done[e] })
}

// update changes the ledger under its lock. A signal does not stop it.
func (q queue) update(change func(*ledger)) error {
	unlock, err := disk.Lock(context.Background(), q.dir+"/ledger.lock", ledgerWait)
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
	sealed := seal(strings.TrimSuffix(string(data), "}"))
	return disk.Replace(q.ledgerFile(), []byte(sealed), disk.PrivateFile)
}
