package drain

import (
	"fmt"
	"iter"
	"os"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/command/readers"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// work is the commands whose changes have not been looked for.
type work struct {
	dirs   []string       // where they ran
	calls  []engine.Entry // those that are in the history
	first  time.Time      // when the first of them ended
	since  time.Time      // nothing that changed before this is their doing; zero if that is not known
	marked bool           // first is when it began
	looked bool           // there were also commands that only read
	walked int            // the entries that were read
}

// mayWrite reports whether a past call could have changed files that it did not name.
func mayWrite(entry engine.Entry) bool {
	return (entry.Command != "" && entry.Tool != engine.DrainTool) ||
		strings.HasPrefix(entry.Tool, "mcp_")
}

// analyze reads a past call's line in the language of its tool.
func analyze(entry engine.Entry, at command.Place) (*command.Line, error) {
	return readers.Analyze(entry.Command, engine.LanguageOf(host.Catalog{}.Tool(entry.Tool)), at)
}

// onlyReads reports whether a past call was a line such as `ls`, which surely changed nothing.
func onlyReads(entry engine.Entry) bool {
	line, err := analyze(entry, command.Place{Dir: entry.Cwd})
	if err != nil {
		return false
	}
	_, sure := line.Looks()
	return sure
}

// workOf returns an agent's commands since its changes were last looked for. One that
// has not been seen to end is taken to have run in cwd, unless Started has noted where.
func workOf(s *session.Session, agent, cwd string) (w work) {
	w.since = scanned(s, agent)
	started, wasNoted := disk.Changed(startedFile(s, agent))
	if wasNoted {
		const longest = 8192
		where, _ := disk.Read(placeFile(s, agent), longest)
		w.dirs = []string{cwd}
		if paths.IsAbs(where) {
			w.dirs = []string{where}
		}
		w.first = started
		w.marked = true
	}
	w.add(s.History(agent), w.since)
	if len(w.dirs) == 0 {
		return w
	}
	w.since = w.beginning(s.History(""), agent != "")
	if wasNoted && (w.since.IsZero() || w.since.After(started)) { // its prompt was not seen
		w.since = started.Add(-time.Nanosecond)
	}
	return w
}

// beginning returns the time of the prompt that led to the first command, unless
// later changes are accounted for. If that prompt was not seen, the next stands in.
func (w *work) beginning(mainThread iter.Seq[engine.Entry], ofSubagent bool) time.Time {
	begins := w.since
	for entry := range mainThread {
		isPrompt := entry.Tool == ""
		// What the main thread's commands did before a subagent's is for its own stop to find.
		divides := isPrompt || (ofSubagent && mayWrite(entry))
		switch {
		case !entry.Time.After(w.since):
			return begins
		case divides && entry.Time.Before(w.first):
			return entry.Time
		case isPrompt && w.since.IsZero():
			begins = entry.Time
		}
	}
	return begins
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
		if onlyReads(entry) {
			w.looked = true
			continue
		}
		w.dirs = append(w.dirs, entry.Cwd)
		w.calls = append(w.calls, entry)
		if w.first.IsZero() || entry.Time.Before(w.first) {
			w.first = entry.Time
		}
	}
}

// visited adds to the directories those to which a line went by itself, if they could
// lie in another worktree.
func (w *work) visited(sc scope.Scope) []string {
	dirs := w.dirs
	if top := git.Top(sc.Root); top == "" || len(git.Worktrees(top)) < 2 {
		return dirs
	}
	for _, call := range w.calls {
		place := command.Place{Dir: call.Cwd, Home: sc.Home, Project: sc.Root}
		script, err := analyze(call, place)
		if err != nil {
			continue
		}
		for _, command := range script.Commands {
			if command.Dir != "" {
				dirs = append(dirs, command.Dir)
			}
		}
	}
	return dirs
}

// Started is called before a command, since no host reports the end of one that is interrupted.
// A subagent may never stop either, so where it works is noted too. That has a file of its
// own: the mark is read for its time, which any write would change.
func Started(s *session.Session, e *event.Event) error {
	if err := disk.Touch(startedFile(s, e.Agent)); err != nil {
		return err
	}
	if e.Agent == "" || disk.Exists(placeFile(s, e.Agent)) {
		return nil
	}
	return disk.Replace(placeFile(s, e.Agent), []byte(e.Cwd), disk.PrivateFile)
}

func placeFile(s *session.Session, agent string) string {
	return s.Path("place-" + scope.Name(agent))
}

const startedPrefix = "started-"

func startedFile(s *session.Session, agent string) string {
	return s.Path(startedPrefix + scope.Name(agent))
}

// subagents lists those that may have work which no stop has looked at. One whose first
// command never ended has a mark and no history.
func subagents(s *session.Session) []string {
	agents := s.Subagents(scanned(s, ""))
	files, _ := os.ReadDir(s.Path("")) // a session without a directory has none
	for _, file := range files {
		agent, isMark := strings.CutPrefix(file.Name(), startedPrefix)
		if isMark && agent != scope.Name("") {
			agents = append(agents, agent)
		}
	}
	return distinct(agents)
}

// scannedFile holds the version, and the time in microseconds up to which an
// agent's changes are accounted for. Without it they are only tested once more.
func scannedFile(s *session.Session, agent string) string {
	return s.Path("scanned-" + scope.Name(agent))
}

func markScanned(s *session.Session, agent string, through time.Time) {
	mark := fmt.Appendf(nil, "%d %d", version, through.UnixMicro())
	_ = disk.Replace(scannedFile(s, agent), mark, disk.PrivateFile)
	_ = os.Remove(startedFile(s, agent))
	if agent != "" {
		_ = os.Remove(placeFile(s, agent))
	}
	syncClock(s) // the turn may go on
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
