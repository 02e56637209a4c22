package drain

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/find"
)

// A command can change files that its line does not name. Nothing looks at the
// disk when a turn begins, so they are known by their times: they are the files
// that git reports as changed or newly committed, and that changed after the prompt.

// stampsName is the session's document with the stamp that each changed file had when
// it was last seen.
const stampsName = "stamps.json"

type stamps map[string]int64

// gone is the stamp of a file that does not exist. Any other is the time of its last change.
const gone = -1

// lastChange returns when a file last changed or, if it is gone, the folder that held it.
func lastChange(path string) (when time.Time, stamp int64) {
	if when, exists := disk.Changed(path); exists {
		return when, when.UnixNano()
	}
	for dir := range paths.Upward(paths.Dir(path)) {
		if when, exists := disk.Changed(dir); exists {
			return when, gone
		}
	}
	return time.Time{}, gone
}

// Begin is called at a prompt, from whose time on changes belong to the turn.
func Begin(s *session.Session, e *event.Event) {
	notePrompt(s, e.PromptID)
	syncClock(s)
}

func syncClock(s *session.Session) { disk.SyncClock(s.Path("clock")) }

// Scan queues the files that the commands of a turn have changed unseen. The main thread
// also looks for the subagents that have ended without a stop. It starts git, and calls
// wait for its context, only if there was a command.
func Scan(
	wait func() context.Context, sc scope.Scope, s *session.Session, call *engine.Situation,
) error {
	e := call.Event
	stop := survey{wait: wait, scope: sc, session: s, call: call}
	if e.Agent == "" {
		for _, agent := range subagents(s) {
			if isRunning(e, agent) {
				continue
			}
			if err := stop.queueChanges(agent); err != nil {
				return err
			}
		}
	}
	return stop.queueChanges(e.Agent)
}

// isRunning reports whether a subagent, given by its id or its Name, is still at work at a stop.
func isRunning(e *event.Event, agent string) bool {
	isIt := func(id string) bool { return scope.Name(id) == scope.Name(agent) }
	return slices.ContainsFunc(e.Running, isIt)
}

// survey is one stop's look at the disk.
type survey struct {
	wait    func() context.Context
	scope   scope.Scope
	session *session.Session
	call    *engine.Situation
}

// queueChanges queues what one agent's commands have changed.
func (stop survey) queueChanges(agent string) error {
	s, e := stop.session, stop.call.Event
	now := time.Now()
	work := workOf(s, agent, e.Cwd)
	if len(work.dirs) == 0 {
		const longWalk = 32 // entries, after which it pays to note that they hold no command
		if work.walked >= longWalk || work.looked {
			markScanned(s, agent, now)
		}
		return nil
	}
	if work.since.IsZero() { // a change cannot be told from what was there before
		markScanned(s, agent, now)
		return nil
	}
	found, err := stop.changes(work)
	if err != nil {
		return err
	}
	for i := range found.edits {
		found.edits[i].Agent = agent
	}
	if e.Agent == "" {
		stop.leaveToRunning(found.edits)
	}
	if err := queueOf(stop.scope, e.Session).addNew(found.edits); err != nil {
		return err
	}
	// A subagent has looked at too short a time.
	if agent == "" && len(found.before)+len(found.stamps) > 0 {
		_ = session.Edit(s, stampsName, func(known *stamps) { *known = found.stamps })
	}
	markScanned(s, agent, now)
	return nil
}

// leaveToRunning gives each subagent that is still at work the changes that its commands
// may have made. Its own stop tests them, or else the main thread's first after that.
func (stop survey) leaveToRunning(edits []edit) {
	e := stop.call.Event
	project := projectOf(stop.scope, e.Cwd)
	for _, agent := range e.Running {
		work := workOf(stop.session, agent, e.Cwd)
		roots := project.rootsOf(work.visited(stop.scope))
		began := work.first
		if !work.marked { // only the end of its first command is known
			began = work.since
		}
		for i, change := range edits {
			if change.Latest >= began.UnixMicro() && slices.Contains(roots, project.rootOf(change.Path)) {
				edits[i].Agent = agent
			}
		}
	}
}

// changes looks in each worktree in which some commands may have changed files.
func (stop survey) changes(work work) (*scanner, error) {
	sc, cwd := stop.scope, stop.call.Event.Cwd
	before, _ := session.Load[stamps](stop.session, stampsName) // without them, time alone decides
	found := &scanner{
		call: stop.call, since: work.since, state: disk.Resolve(sc.Base),
		before: before, stamps: stamps{},
	}
	for _, root := range projectOf(sc, cwd).rootsOf(append(work.visited(sc), cwd, sc.Root)) {
		if top := git.Top(root); top != "" {
			if err := found.scan(stop.wait(), top, root); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// disownChanges keeps what the drain's own commands wrote from being taken for an agent's edits.
func disownChanges(s *session.Session, agent string, files []string) {
	markScanned(s, agent, time.Now())
	// The main thread has yet to look, and git will not report a file that a later command puts back.
	_ = session.Edit(s, stampsName, func(known *stamps) {
		if *known == nil {
			*known = stamps{}
		}
		for _, file := range files {
			_, (*known)[file] = lastChange(file)
		}
	})
}

// scanner finds the files that have changed since a time.
type scanner struct {
	call           *engine.Situation
	since          time.Time
	state          string // hookmux's own directory
	before, stamps stamps
	edits          []edit
}

// scan looks at what lies below root in the worktree at top.
func (s *scanner) scan(ctx context.Context, top, root string) error {
	// Listing a large index takes a while, so it goes on beside the other questions.
	var unreported []string
	var unreportedErr error
	var listing sync.WaitGroup
	listing.Go(func() { unreported, unreportedErr = git.Unreported(ctx, top) })
	recent, recentErr := git.Since(ctx, top, s.since)
	changes, statusErr := s.call.Status(top)
	listing.Wait()
	if err := cmp.Or(recentErr, statusErr, unreportedErr); err != nil {
		return err
	}
	changed := append(recent.Committed, unreported...)
	for _, change := range changes {
		changed = append(changed, change.Path)
	}
	changed = distinct(changed)
	if !recent.Moved {
		changed = append(changed, s.putBack(ctx, top, changed)...)
	}
	var files []string
	for _, path := range changed {
		switch {
		case !paths.Inside(root, path) || paths.Inside(s.state, path):
		case slices.ContainsFunc(strings.Split(path[len(root):], "/"), find.Installed):
		case !git.IsTop(path):
			files = append(files, path)
		case git.MainCheckout(path) == "": // a submodule
			if err := s.scan(ctx, path, path); err != nil {
				return err
			}
		}
	}
	s.consider(root, files)
	return nil
}

// putBack returns the files that have changed again, to a state that git does not report.
func (s *scanner) putBack(ctx context.Context, top string, reported []string) (paths []string) {
	for path, stamp := range s.before {
		_, isReported := slices.BinarySearch(reported, path)
		if _, now := lastChange(path); now != stamp && !isReported && git.Top(path) == top {
			paths = append(paths, path)
		}
	}
	ignored := git.IgnoredAmong(ctx, top, paths)
	return slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(ignored, path) })
}

func (s *scanner) consider(root string, files []string) {
	const mostStamps = 10_000 // beyond these, time alone decides
	var older []string
	vanished := map[string]bool{} // the paths of removed files, from each folder that went with them
	for _, path := range files {
		when, stamp := lastChange(path)
		switch {
		case stamp == s.before[path]:
		case s.isRecent(when):
			s.edits = append(s.edits, edit{Path: path, Latest: when.UnixMicro(), Found: true})
			for dir := range paths.Upward(paths.Dir(path)) {
				if stamp != gone || disk.Exists(dir) {
					break
				}
				vanished[path[len(dir):]] = true
			}
		case stamp != gone:
			older = append(older, path)
		}
		if len(s.stamps) < mostStamps {
			s.stamps[path] = stamp
		}
	}
	if len(vanished) > 0 {
		s.considerMoved(root, older, vanished)
	}
}

// considerMoved finds the files of a renamed folder, which keep their times.
func (s *scanner) considerMoved(root string, files []string, vanished map[string]bool) {
	for _, path := range files {
		for dir := range paths.UpTo(paths.Dir(path), root) {
			if !vanished[path[len(dir):]] {
				continue
			}
			if when, _ := disk.Changed(dir); s.isRecent(when) {
				s.edits = append(s.edits, edit{Path: path, Latest: when.UnixMicro(), Found: true})
				break
			}
		}
	}
}

func (s *scanner) isRecent(when time.Time) bool {
	if when.Nanosecond() == 0 { // the file system keeps whole seconds
		when = when.Add(time.Second)
	}
	return when.After(s.since)
}
