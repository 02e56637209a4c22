// Package install wires hookmux into the host's settings and out again: install,
// migrate and uninstall. Each makes a plan of changes, which can be shown or applied.
package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/diff"

	"hookmux/internal/host/settings"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// Options say where and how hookmux is wired in.
type Options struct {
	Local    bool // settings.local.json, and hookmux.local.yaml for scripts
	OnlyUsed bool // only the events that the rules need
	FailOpen bool // a missing binary does not block tool calls
	Skill    bool
}

// Plan is what a verb will do. Its changes are ordered so that every hook is
// active after each of them.
type Plan struct {
	Changes      []Change `json:"changes"`
	Moved        []Hook   `json:"moved"` // into the rule file, or by uninstall out of it
	Kept         []Hook   `json:"kept"`
	Warnings     []string `json:"warnings"`
	Next         []string `json:"next"`
	Backups      string   `json:"backups,omitempty"`       // set once a copy has been kept there
	OldestClient string   `json:"oldest_client,omitempty"` // that the registration suits
	Probed       bool     `json:"probed"`
	Applied      bool     `json:"applied"`

	verb   string
	sc     scope.Scope
	opts   Options
	client settings.Client
	store  *backup.Store
	probe  *settings.Handler // must work before anything is written
}

// Change is a change to one file.
type Change struct {
	File    string `json:"file"`
	Summary string `json:"summary"`
	Diff    string `json:"diff"`

	edit backup.Change
}

// Hook is a handler or a script, with what becomes of it.
type Hook struct {
	ID       string `json:"id,omitempty"`
	Event    string `json:"event"`
	Matcher  string `json:"matcher,omitempty"`
	Command  string `json:"command"`
	Position string `json:"position,omitempty"`
	Reason   string `json:"reason,omitempty"` // why it stays
}

func hook(id string, h settings.Handler, reason string) Hook {
	return Hook{ID: id, Event: h.Event, Matcher: h.Matcher, Command: h.Line(), Position: h.Position, Reason: reason}
}

// Locate returns the project whose settings the host loads nearest to where sc
// was found. In a monorepo that may be a package which has no rule file yet.
func Locate(sc scope.Scope) scope.Scope {
	for dir := sc.Start; !sc.User && len(dir) > len(sc.Root); dir = filepath.Dir(dir) {
		if at := sc.At(dir); at.Stems() != nil && slices.ContainsFunc(settings.Paths(at), disk.Exists) {
			return at
		}
	}
	return sc
}

func newPlan(verb string, found scope.Scope, opts Options) (*Plan, error) {
	sc := Locate(found)
	if sc.Stems() == nil {
		return nil, fmt.Errorf("%s holds your user settings; run hookmux %s --user, or go to a project", sc.Dir, verb)
	}
	if sc.User && strings.HasPrefix(sc.Dir, os.DevNull) {
		return nil, errors.New("HOME is not set; set it, or CLAUDE_CONFIG_DIR")
	}
	store, err := backup.Open(sc)
	p := &Plan{Changes: []Change{}, Moved: []Hook{}, Kept: []Hook{}, Warnings: []string{}, Next: []string{}, verb: verb, sc: sc, opts: opts, store: store}
	if sc.Root != found.Root && verb != "uninstall" && (disk.Exists(found.RuleFile(false)) || disk.Exists(found.RuleFile(true))) {
		p.warn("a session started in %s reads its rule files, and no longer those in %s", sc.Root, found.Dir)
	}
	return p, err
}

func (p *Plan) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// command returns a verb as the user would type it for this plan's files.
func (p *Plan) command(verb string) string {
	wires := slices.Contains([]string{"install", "migrate", "uninstall"}, strings.Fields(verb)[0])
	switch {
	case p.sc.User:
		verb += " --user"
	case p.opts.Local && wires:
		verb += " --local"
	}
	return "hookmux " + verb
}

// change adds a change to the plan, unless it changes nothing.
func (p *Plan) change(path string, before, after backup.Content, summary string) {
	if before == after {
		return
	}
	name := p.sc.Show(path)
	label := func(c backup.Content) string {
		if !c.Exists {
			return os.DevNull
		}
		return name
	}
	unified := ""
	if path != schemaPath(p.sc) { // long, and nobody's to read
		lines := diff.Diff(label(before), []byte(before.Text), label(after), []byte(after.Text))
		_, unified, _ = strings.Cut(string(lines), "\n") // the first line only repeats the names
	}
	p.Changes = append(p.Changes, Change{name, summary, unified, backup.Change{Path: path, Before: before, After: after}})
}

// write plans to give a file that is hookmux's own this text.
func (p *Plan) write(path, text, summary string) error {
	before, err := backup.Read(path)
	p.change(path, before, backup.Text(text), summary)
	return err
}

// Planner is Install, Migrate or Uninstall.
type Planner func(scope.Scope, Options) (*Plan, error)

// Run makes a plan and carries it out, while no other run can do either.
func Run(ctx context.Context, plan Planner, sc scope.Scope, opts Options) (*Plan, error) {
	unlock, errLock := backup.Lock(ctx, Locate(sc))
	if errLock == nil {
		defer unlock()
	}
	p, err := plan(sc, opts)
	switch {
	case err != nil:
		return nil, err
	case errLock != nil && len(p.Changes) > 0:
		return nil, errLock
	}
	return p, p.apply(ctx)
}

// apply proves that the registered command works, and then makes the changes.
func (p *Plan) apply(ctx context.Context) error {
	if p.probe != nil {
		if err := Probe(ctx, p.sc, *p.probe); err != nil {
			return fmt.Errorf("nothing was changed, because the command to be registered does not work: %w", err)
		}
		p.Probed = true
	}
	edits := make([]backup.Change, len(p.Changes))
	for i, c := range p.Changes {
		edits[i] = c.edit
		if c.edit.Before.Exists {
			p.Backups = p.sc.Show(p.store.Dir)
		}
	}
	if len(edits) > 0 {
		if err := p.store.Apply(p.verb, edits); err != nil {
			return err
		}
	}
	for _, edit := range edits {
		if !edit.After.Exists {
			p.removeEmptyParents(edit.Path)
		}
	}
	p.Applied = true
	return nil
}

func (p *Plan) removeEmptyParents(path string) {
	for dir := filepath.Dir(path); strings.HasPrefix(dir, p.sc.Dir); dir = filepath.Dir(dir) {
		if syscall.Rmdir(dir) != nil { // os.Remove would take a symbolic link too
			return
		}
	}
}
