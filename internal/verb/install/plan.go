// Package install wires hookmux into a host's settings and out again.
//
// Start at Install, Migrate or Uninstall. Each only reads, and returns a Plan of changes to
// whole files, which Print shows and Run applies. register.go decides hookmux's own entries,
// triage.go and obstacle.go which hooks can move, and document.go edits the rule file.
package install

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/forecast"
	"hookmux/internal/report/inventory"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Options say where and how hookmux is wired in.
type Options struct {
	Host     string // its name; "" is the default
	Local    bool   // the settings and the rule file that are not for git
	OnlyUsed bool   // only the events and tools that the rules need
	FailOpen bool   // a missing binary does not block tool calls
	// Only and Except choose hooks to migrate by the ids that they would get.
	Only, Except []string
	Skill        bool
	Starter      bool // add what the rule files lack of the starter
	// Fallback keeps the scripts in the settings too, for a machine without hookmux. With nil
	// the settings stay as they are in that.
	Fallback *bool
}

// Plan is what a verb will do. Its changes are ordered so that every hook is
// active after each of them.
type Plan struct {
	Changes      []Change          `json:"changes"`
	Moved        []Hook            `json:"moved"` // into the rule file, or by uninstall out of it
	Kept         []Hook            `json:"kept"`
	Elsewhere    []inventory.Hook  `json:"elsewhere,omitempty"` // hooks that the verb does not reach
	TurnedOn     TurnedOn          `json:"turned_on"`
	Limits       []register.Limit  `json:"limits"` // what cannot work under the host
	Forecasts    []forecast.Script `json:"forecasts,omitempty"`
	Warnings     []string          `json:"warnings"`
	Next         []string          `json:"next"`
	Backups      string            `json:"backups,omitempty"`       // set once a copy has been kept there
	OldestClient string            `json:"oldest_client,omitempty"` // that the registration suits
	Probed       bool              `json:"probed"`
	Applied      bool              `json:"applied"`

	verb   verb
	host   host.Host
	layout *settings.Layout
	sc     scope.Scope
	opts   Options
	client settings.Client
	store  *backup.Store
	probe  *settings.Handler // must work before anything is written

	fallback bool // what Options.Fallback comes to
}

// verb is what made a plan, as the user types it and the backups record it.
type verb string

const (
	installing   verb = backup.Install
	migrating    verb = backup.Migrate
	uninstalling verb = backup.Uninstall
)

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

	handler settings.Handler
}

func hook(id string, h settings.Handler, reason string) Hook {
	return Hook{
		ID: id, Event: h.Event, Matcher: h.Matcher, Command: h.Line(), Position: h.Position,
		Reason:  reason,
		handler: h,
	}
}

func (o Options) host() host.Host {
	h, _ := host.Named(o.Host)
	return h
}

func newPlan(v verb, found scope.Scope, opts Options) (*Plan, error) {
	layout := opts.host().Settings()
	sc := layout.Nearest(found)
	if err := checkPlace(v, layout, sc, opts); err != nil {
		return nil, err
	}
	store, err := backup.Open(sc)
	p := &Plan{
		Changes: []Change{}, Moved: []Hook{}, Kept: []Hook{}, Limits: []register.Limit{},
		Warnings: []string{}, Next: []string{},
		verb: v, host: opts.host(), layout: layout, sc: sc, opts: opts, store: store,
	}
	hasRules := disk.Exists(found.RuleFile(false)) || disk.Exists(found.RuleFile(true))
	if sc.Root != found.Root && v != uninstalling && hasRules {
		p.warn("a session started in %s reads its rule files, and no longer those in %s",
			sc.Root, found.Dir)
	}
	return p, err
}

// checkPlace refuses a scope whose settings file is not its own.
func checkPlace(v verb, layout *settings.Layout, sc scope.Scope, opts Options) error {
	dir := layout.Dir(sc)
	inside := paths.Inside(sc.Root, dir)
	switch {
	case opts.Local && layout.Local == "":
		return fmt.Errorf("%s has no local settings; leave --local out, or use --user", layout.Title)
	case layout.IsBridge() && v == migrating:
		return fmt.Errorf("%s has no command hooks, so there is nothing to move; run hookmux install%s",
			layout.Title, layout.Flag)
	case layout.IsBridge() && opts.Fallback != nil && *opts.Fallback:
		return fmt.Errorf("%s cannot run a script without hookmux; leave --fallback out, or use --fail-open",
			layout.Title)
	case sc.User && (strings.HasPrefix(dir, os.DevNull) || strings.HasPrefix(sc.Dir, os.DevNull)):
		return errors.New("HOME is not set; set it")
	case sc.User:
	case sc.IsHome || dir == layout.Dir(sc.Other(true)):
		return fmt.Errorf("%s holds your user settings; run hookmux %s%s --user, or go to a project",
			dir, v, layout.Flag)
	case !inside:
		return fmt.Errorf("in this worktree %s reads %s; run hookmux %s%s in that checkout",
			layout.Title, dir, v, layout.Flag)
	}
	return nil
}

// suggest adds a command that the user may run next.
func (p *Plan) suggest(command, purpose string) { p.Next = append(p.Next, command+"\t"+purpose) }

func (p *Plan) warn(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// command returns a verb as the user would type it for this plan's files.
func (p *Plan) command(words string) string {
	name, _, _ := strings.Cut(words, " ")
	edits := slices.Contains([]verb{installing, migrating, uninstalling}, verb(name))
	if edits || slices.Contains([]string{"doctor", "bench", "verify"}, name) {
		words += p.layout.Flag
	}
	switch {
	case p.sc.User:
		words += " --user"
	case p.opts.Local && edits:
		words += " --local"
	}
	if isPackaged(p.sc) {
		return "npx hookmux " + words
	}
	return "hookmux " + words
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
	edit := backup.Change{Path: path, Before: before, After: after}
	p.Changes = append(p.Changes, Change{name, summary, unified, edit})
}

// moves notes that the planned change to a file brings text from another.
func (p *Plan) moves(from, to string) {
	for i := range p.Changes {
		if edit := &p.Changes[i].edit; edit.Path == to {
			edit.Source = from
		}
	}
}

// write plans to give a file that is hookmux's own this text. Hooks work without such a
// file, so one behind a link is only left out.
func (p *Plan) write(path, text, summary string) error {
	if err := p.checkOwnFile(path); err != nil {
		p.warn("%s was not written: %v", p.sc.Show(path), err)
		return nil
	}
	before, err := backup.Read(path)
	p.change(path, before, backup.Text(text), summary)
	return err
}

// checkOwnFile refuses a file that would be replaced or removed whole. In a project that
// is never done to the target of a link, which may be anything.
func (p *Plan) checkOwnFile(path string) error {
	if target, err := os.Readlink(path); err == nil && !p.sc.User {
		return fmt.Errorf("it is a link to %s; remove the link", target)
	}
	return p.store.Check(path)
}

// checked returns the plan, unless the backups would refuse to carry it out.
func (p *Plan) checked() (*Plan, error) {
	for _, c := range p.Changes {
		if err := p.store.Check(c.edit.Path); err != nil {
			return nil, unchanged(err)
		}
	}
	return p, nil
}
