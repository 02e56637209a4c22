package drain

import (
	"bufio"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// A fork continues its parent's conversation, and so answers for the edits that its parent
// left untested. No payload names the parent. But the fork's transcript, which exists only
// after its first prompt, repeats the ids of the parent's prompts.

const (
	forkedName  = "forked"  // an empty file, from a fork's start until its first stop
	promptsName = "prompts" // the id of each, on a line
)

func noteFork(s *session.Session) error { return disk.Touch(s.Path(forkedName)) }

func notePrompt(s *session.Session, id string) {
	if id != "" {
		_, _ = disk.Append(s.Path(promptsName), []byte("\n"+id)) // without any, every fork inherits
	}
}

// Inherit queues, at a fork's first stop, what its parent had left untested when it
// was forked. The parent keeps its queue, since it may go on.
func Inherit(
	wait func() context.Context, sc scope.Scope, s *session.Session, call *engine.Situation,
) error {
	e := call.Event
	forked, isFork := disk.Changed(s.Path(forkedName))
	if !isFork || e.Agent != "" {
		return nil
	}
	transcript, _ := e.Field("transcript_path")
	for _, id := range session.All(sc.State) {
		if id == scope.Name(e.Session) {
			continue
		}
		other := session.Open(sc.State, id).ReadOnly()
		left, err := queueOf(sc, id).load()
		if err != nil {
			left = &ledger{}
		}
		_, _ = other.Unreported(func(string) bool { return true }, func(paths []string) error {
			for _, path := range paths {
				changed, _ := lastChange(path)
				left.Waiting = append(left.Waiting, edit{Path: path, Latest: changed.UnixMicro()})
			}
			return nil
		})
		unscanned := workBefore(forked, other, e.Cwd)
		if len(left.Waiting)+len(left.Retries)+len(unscanned) == 0 || !mayContinue(transcript, other) {
			continue
		}
		for _, work := range unscanned {
			found, err := survey{wait: wait, scope: sc, session: other, call: call}.changes(work)
			if err != nil {
				return err
			}
			left.Waiting = append(left.Waiting, found.edits...)
		}
		left.Waiting = slices.DeleteFunc(left.Waiting, func(e edit) bool {
			return e.Count <= 1 && e.Latest > forked.UnixMicro() // it was first made later
		})
		if len(left.Waiting)+len(left.Retries) == 0 {
			continue
		}
		if err := errors.Join(inheritSnapshot(other, s), queueOf(sc, e.Session).adopt(left)); err != nil {
			return err
		}
	}
	return os.Remove(s.Path(forkedName))
}

// workBefore returns the commands of each agent of a session that began before a time,
// and whose changes have not been looked for.
func workBefore(when time.Time, s *session.Session, cwd string) (all []work) {
	for _, agent := range append(subagents(s), "") {
		if w := workOf(s, agent, cwd); len(w.dirs) > 0 && !w.since.IsZero() && w.since.Before(when) {
			all = append(all, w)
		}
	}
	return all
}

// mayContinue reports whether a transcript continues a session. In doubt it does.
func mayContinue(transcript string, s *session.Session) bool {
	stored, _ := disk.Read(s.Path(promptsName), maxLedger)
	prompts := strings.Fields(stored)
	file, err := disk.Open(transcript)
	if err != nil {
		return true
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, event.MaxPayload)
	empty := true
	for lines.Scan() {
		line := lines.Text()
		if slices.ContainsFunc(prompts, func(id string) bool { return strings.Contains(line, id) }) {
			return true
		}
		empty = false
	}
	return empty || lines.Err() != nil || len(prompts) == 0
}
