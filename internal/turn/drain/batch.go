package drain

import (
	"context"
	"maps"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// batch is what a stop has to test in one worktree.
type batch struct {
	root    string // "" for the edits outside the project
	edits   []edit
	retries []retry
	// unfinished holds the edits there of other subagents that are still at work.
	unfinished []edit

	before, alone *past // without the session's edits, and without the unfinished ones
}

// edited is what happened to one file.
type edited struct {
	count   int // of tool calls; 0 for a file that is only being retried
	queued  time.Time
	changed time.Time // on disk, before any entry could format it
	written bool      // a call has named it, so it is surely the agent's
}

// answersFor reports whether this stop tests an agent's edits. A subagent tests
// its own; the main thread also those of subagents that have finished.
func (d *drain) answersFor(agent string) bool {
	if d.event.Name == event.SubagentStop {
		return agent != "" && agent == d.event.Agent && !d.event.Compacting
	}
	return agent == "" || !isRunning(d.event, agent)
}

func (d *drain) batches(l *ledger) map[string]*batch {
	batches := map[string]*batch{}
	for _, e := range l.Waiting {
		if !d.answersFor(e.Agent) {
			continue
		}
		root := d.project.rootOf(e.place())
		if batches[root] == nil {
			batches[root] = &batch{root: root}
		}
		batches[root].edits = append(batches[root].edits, e)
	}
	for _, e := range l.Waiting {
		if e.Agent == d.event.Agent || !isRunning(d.event, e.Agent) {
			continue
		}
		if b := batches[d.project.rootOf(e.place())]; b != nil {
			b.unfinished = append(b.unfinished, e)
		}
	}
	for _, old := range l.Retries {
		if b := batches[old.Root]; b != nil && d.answersFor(old.Agent) {
			b.retries = append(b.retries, old)
		}
	}
	return batches
}

// canonical follows the links among a path's folders. A file that is itself a
// link is tested under the name by which it was edited.
func canonical(path string) string {
	return paths.Join(disk.Resolve(paths.Dir(path)), paths.Base(path))
}

// files returns the files that a batch's edits stand for.
func (d *drain) files(ctx context.Context, b *batch) map[string]edited {
	files := map[string]edited{}
	if b.root == "" {
		return files
	}
	var byCommands []string
	for _, e := range b.edits {
		for _, file := range e.files() {
			file = canonical(file)
			before := files[file]
			changed, _ := lastChange(file)
			files[file] = edited{
				count:   before.count + e.Count,
				queued:  later(before.queued, time.UnixMicro(e.Latest)),
				changed: changed,
				written: before.written || !e.Found,
			}
			if e.Since != 0 {
				byCommands = append(byCommands, file)
			}
		}
	}
	for _, file := range d.ignored(ctx, b.root, byCommands) {
		delete(files, file)
	}
	return files
}

// ignored returns those of the files that git ignores. It does not ask about those that
// git has reported as changed.
func (d *drain) ignored(ctx context.Context, root string, files []string) []string {
	if len(files) == 0 || git.Top(root) == "" {
		return nil
	}
	known, _ := session.Load[stamps](d.session, stampsName)
	files = slices.DeleteFunc(distinct(files), func(file string) bool { return known[file] != 0 })
	return git.IgnoredAmong(ctx, root, files)
}

// withRetries adds to the edited files those that an entry has yet to pass.
func (b *batch) withRetries(entry *rule.Drain, files map[string]edited) map[string]edited {
	if len(files) == 0 {
		return nil
	}
	all := maps.Clone(files)
	for _, old := range b.retries {
		for _, file := range old.Files {
			if _, isEdited := files[file]; !isEdited && old.Entry == entry.ID {
				changed, _ := lastChange(file)
				all[file] = edited{changed: changed}
			}
		}
	}
	return all
}
