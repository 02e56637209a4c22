package drain

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/drain/affected"
	"hookmux/internal/state/drain/find"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/scope"
)

// A command can change files that its line does not name. Nothing looks at the
// disk when a turn begins, so they are known by their times: they are the files
// that git reports as changed or newly committed, and that changed after the prompt.

// stampsName is the session's document with the stamp that each changed file had when it was last seen.
const stampsName = "stamps.json"

type stamps map[string]int64

// gone is the stamp of a file that does not exist. Any other is the time of its last change.
const gone = -1

// lastChange returns when a file last changed or, if it is gone, the folder that held it.
func lastChange(path string) (when time.Time, stamp int64) {
	if when, exists := disk.Changed(path); exists {
		return when, when.UnixNano()
	}
	for dir := range affected.Upward(filepath.Dir(path), "/") {
		if when, exists := disk.Changed(dir); exists {
			return when, gone
		}
	}
	return time.Time{}, gone
}

// Begin is called at a prompt, from whose time on changes belong to the turn.
func Begin(s *session.Session) { disk.SyncClock(s.Path("clock")) }

// Scan queues the files that the commands of a turn have changed unseen. It starts
// git, and calls wait for its context, only if there was a command.
func Scan(wait func() context.Context, sc scope.Scope, s *session.Session, e *event.Event) error {
	now := time.Now()
	work := workOf(s, e)
	if len(work.dirs) == 0 {
		const longWalk = 32 // entries, after which it pays to note that they hold no command
		if work.walked >= longWalk {
			markScanned(s, e.Agent, now)
		}
		return nil
	}
	before, _ := session.Load[stamps](s, stampsName) // without them, time alone decides
	found := scanner{since: work.since, before: before, stamps: stamps{}, state: disk.Resolve(sc.Base)}
	for _, root := range projectOf(sc, e.Cwd).rootsOf(append(work.dirs, e.Cwd, sc.Root)) {
		if top := git.Top(root); top != "" {
			if err := found.scan(wait(), top, root); err != nil {
				return err
			}
		}
	}
	if err := queueOf(sc, e.Session).addNew(e.Agent, found.edits); err != nil {
		return err
	}
	if e.Agent == "" && len(before)+len(found.stamps) > 0 { // a subagent has looked at too short a time
		_ = session.Edit(s, stampsName, func(known *stamps) { *known = found.stamps })
	}
	markScanned(s, e.Agent, now)
	return nil
}

// scannedFile holds the version, and the time in microseconds up to which an
// agent's changes are accounted for. Without it they are only tested once more.
func scannedFile(s *session.Session, agent string) string {
	return s.Path("scanned-" + scope.Name(agent))
}

func markScanned(s *session.Session, agent string, through time.Time) {
	_ = disk.Replace(scannedFile(s, agent), fmt.Appendf(nil, "%d %d", version, through.UnixMicro()), disk.PrivateFile)
	Begin(s) // the turn may go on
}

func scanned(s *session.Session, agent string) time.Time {
	const longest = 100
	stored, _ := disk.Read(scannedFile(s, agent), longest)
	v, digits, _ := strings.Cut(stored, " ")
	micros, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || v != strconv.Itoa(version) || micros > time.Now().UnixMicro() {
		return time.Time{}
	}
	return time.UnixMicro(micros)
}

// disownChanges keeps what the drain's own commands wrote from being taken for an agent's edits.
func disownChanges(s *session.Session, agent string, files []string) {
	markScanned(s, agent, time.Now())
	if agent == "" {
		return
	}
	_ = session.Edit(s, stampsName, func(known *stamps) { // the main thread has yet to look
		if *known == nil {
			*known = stamps{}
		}
		for _, file := range files {
			_, (*known)[file] = lastChange(file)
		}
	})
}

// work is the commands whose changes have not been looked for.
type work struct {
	dirs   []string  // where they ran
	first  time.Time // when the first of them ended
	since  time.Time // nothing that changed before this is their doing
	walked int       // the entries that were read
}

// mayWrite reports whether a past call could have changed files that it did not name.
func mayWrite(entry engine.Entry) bool {
	return (entry.Command != "" && entry.Tool != engine.DrainTool) || strings.HasPrefix(entry.Tool, "mcp_")
}

func workOf(s *session.Session, e *event.Event) (w work) {
	w.since = scanned(s, e.Agent)
	w.add(s.History(e.Agent), w.since)
	if e.Agent == "" {
		for _, agent := range s.Subagents(w.since) { // one may have ended without a stop
			if !slices.Contains(e.Running, agent) {
				w.add(s.History(agent), later(w.since, scanned(s, agent)))
			}
		}
	}
	if len(w.dirs) == 0 {
		return w
	}
	for entry := range s.History("") {
		if !entry.Time.After(w.since) {
			break
		}
		// What the main thread's commands did before a subagent's is for its own stop to find.
		begins := entry.Tool == "" || (e.Agent != "" && mayWrite(entry))
		if begins && entry.Time.Before(w.first) {
			w.since = entry.Time
			break
		}
	}
	if w.since.IsZero() { // with no prompt, a change cannot be told from what was there before
		w.dirs = nil
	}
	return w
}

func (w *work) add(history iter.Seq[engine.Entry], after time.Time) {
	for entry := range history {
		if !entry.Time.After(after) {
			return
		}
		w.walked++
		if !mayWrite(entry) {
			continue
		}
		w.dirs = append(w.dirs, entry.Cwd)
		if w.first.IsZero() || entry.Time.Before(w.first) {
			w.first = entry.Time
		}
	}
}

// scanner finds the files that have changed since a time.
type scanner struct {
	since          time.Time
	state          string // hookmux's own directory
	before, stamps stamps
	edits          []edit
}

// scan looks at what lies below root in the worktree at top.
func (s *scanner) scan(ctx context.Context, top, root string) error {
	recent, err := git.Since(ctx, top, s.since)
	if err != nil {
		return err
	}
	changes, err := git.Status(ctx, top)
	if err != nil {
		return err
	}
	paths := recent.Committed
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	for path, stamp := range s.before { // one that git no longer reports may have been put back
		if _, now := lastChange(path); now != stamp && !recent.Moved && git.Top(path) == top {
			paths = append(paths, path)
		}
	}
	for _, path := range distinct(paths) {
		switch {
		case !affected.Inside(root, path) || affected.Inside(s.state, path):
		case slices.ContainsFunc(strings.Split(path[len(root):], "/"), find.Installed):
		case !git.IsTop(path):
			s.consider(path)
		case git.MainCheckout(path) == "": // a submodule
			if err := s.scan(ctx, path, path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scanner) consider(path string) {
	const mostStamps = 10_000 // beyond these, time alone decides
	when, stamp := lastChange(path)
	since := s.since
	if when.Nanosecond() == 0 { // the file system keeps whole seconds
		since = since.Add(-time.Second)
	}
	if when.After(since) && stamp != s.before[path] {
		s.edits = append(s.edits, edit{Path: path, Latest: when.UnixMicro()})
	}
	if len(s.stamps) < mostStamps {
		s.stamps[path] = stamp
	}
}
