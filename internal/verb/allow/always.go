package allow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hookmux/config"
	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamledit"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Exception is what Always added to one rule.
type Exception struct {
	Rule string `json:"rule"`
	File string `json:"file"`
	YAML string `json:"yaml"`
}

// Always gives each rule that refused the call an exception that fits little else. It
// changes no file unless it has one for them all.
func (c *Call) Always() (added []Exception, err error) {
	if err := c.checkLocks(); err != nil {
		return nil, err
	}
	drafts := map[bool]*draft{}
	for _, r := range c.Records {
		if drafts[r.User] == nil {
			if drafts[r.User], err = c.open(r); err != nil {
				return nil, err
			}
		}
		for _, objector := range r.Rules {
			more, err := drafts[r.User].except(r, objector.ID)
			if err != nil {
				return nil, fmt.Errorf("cannot write a narrow exception to %s: %w; "+
					"'hookmux allow %s' lets the call through once", objector.ID, err, r.ID())
			}
			added = append(added, more...)
		}
	}
	if added == nil {
		return []Exception{}, nil
	}
	for _, d := range drafts {
		if err := d.save(); err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", d.own.Name, err)
		}
	}
	c.trace(trace.Always)
	return added, nil
}

// draft is a scope's rule files, with the exceptions so far in the one that is the user's own.
type draft struct {
	scope  scope.Scope
	before []config.File
	own    config.File
	now    time.Time
}

func (c *Call) open(r *refusal.Record) (*draft, error) {
	sc := c.project.At(r.Project)
	if r.User {
		sc = sc.Other(true)
	}
	if _, err := config.Read(sc); err != nil {
		return nil, err
	}
	files, err := config.Files(sc)
	path := sc.RuleFile(!r.User)
	d := &draft{scope: sc, now: c.now}
	d.own = config.File{Name: sc.Show(path), Path: path, Local: !r.User}
	for _, file := range files {
		switch {
		case file.Extended: // Compile follows extends again
		case file.Path == path:
			d.own = file
		default:
			d.before = append(d.before, file)
		}
	}
	if disk.Resolve(path) != paths.Join(disk.Resolve(paths.Dir(path)), paths.Base(path)) && !r.User {
		return nil, fmt.Errorf("%s is a link, which may lead anywhere; remove it", d.own.Name)
	}
	return d, err
}

// except adds to one rule the fewest exceptions that let a call pass.
func (d *draft) except(r *refusal.Record, id string) ([]Exception, error) {
	call := d.situation(r)
	set, err := config.Compile(append(slices.Clone(d.before), d.own)...)
	switch {
	case err != nil:
		return nil, err
	case set.Locks(id):
		return nil, errors.New("it is locked")
	}
	outcome, isScript := judge(set, id, call)
	if followed := call.Followed(); followed != nil && !outcome.Hit() && seesSecondHand(set, id) {
		call = followed
		outcome, _ = judge(set, id, call)
	}
	switch {
	case outcome == "":
		return nil, errors.New("it is no rule in the rule files")
	case outcome == event.Exempt && r.Shell && !r.Partial:
		return nil, nil
	case !r.Shell:
		w, err := forTool(r)
		if err != nil {
			return nil, err
		}
		return d.add(id, []when{w})
	case r.Partial:
		return nil, errPartial
	}
	line, _ := call.Shell()
	for _, cmd := range line.Commands {
		if !isScript && leftBranch(r, cmd) {
			return nil, errMoved
		}
	}
	excuses := func(whens []when) bool { return d.excuses(id, whens, call) }
	// A script judges a line as a whole. So may a gate that fires only in its session.
	if whens := forCommands(r, line); !isScript && outcome.Hit() && excuses(whens) {
		return d.add(id, fewest(whens, excuses))
	}
	whole := []when{{Command: exactly(r.Subject)}}
	if slices.ContainsFunc(line.Commands, actsOnUnknown) {
		return nil, errUnknown
	}
	if outcome.Hit() && !excuses(whole) {
		return nil, errors.New("none that hookmux can write would cover the call")
	}
	return d.add(id, whole)
}

func seesSecondHand(set *rule.Set, id string) bool {
	return slices.ContainsFunc(set.Rules, func(r rule.Rule) bool { return r.ID == id && r.SecondHand })
}

// actsOnUnknown reports whether a command's text could stand for other operands next time.
func actsOnUnknown(cmd *command.Command) bool { return cmd.Unknown && len(cmd.Executes) == 0 }

func forCommands(r *refusal.Record, line *command.Line) (whens []when) {
	for _, cmd := range line.Commands {
		if w, ok := forCommand(r, cmd); ok {
			whens = append(whens, w)
		}
	}
	return whens
}

// fewest leaves out each exception that the others can do without. Of a wrapper's and
// that of the command which it starts, the second stays.
func fewest(whens []when, suffice func([]when) bool) []when {
	for i := 0; i < len(whens) && len(whens) > 1; {
		if rest := slices.Delete(slices.Clone(whens), i, i+1); suffice(rest) {
			whens = rest
		} else {
			i++
		}
	}
	return whens
}

// situation brings a refused command back, outside its session. Of another call it has
// only the tool.
func (d *draft) situation(r *refusal.Record) *engine.Situation {
	h, _ := host.Named(r.Host)
	sketch := event.Sketch{Event: r.Event, Cwd: r.Cwd, Tool: r.Tool}
	if r.Shell {
		sketch.Command = r.Subject
	}
	e, _ := h.Parse(h.Payload(&sketch, d.scope.Root), d.scope.Home)
	return engine.Begin(e, &engine.World{
		Now: d.now, Root: d.scope.Root, Home: d.scope.Home, State: d.scope.Base,
		Memory: session.Open(d.scope.State, "").ReadOnly(), Machine: engine.Live{}, Hosts: host.Catalog{},
	})
}

// judge returns what the conditions of a gate or a script make of a call, or "" if there is none.
func judge(set *rule.Set, id string, call *engine.Situation) (_ event.Outcome, isScript bool) {
	for t, alone := range set.Singly() {
		if t.ID == id {
			return call.Admit(t).Outcome, len(alone.Scripts) > 0
		}
	}
	return "", false
}

func (d *draft) excuses(id string, whens []when, call *engine.Situation) bool {
	_, set, err := d.with(id, whens)
	if err != nil || whens == nil {
		return false
	}
	outcome, _ := judge(set, id, call)
	return outcome == event.Exempt || outcome == event.Unless
}

// with returns the user's file with more exceptions, and the rules that then hold.
func (d *draft) with(id string, whens []when) (own config.File, set *rule.Set, err error) {
	own = d.own
	for _, w := range whens {
		if own.Text, err = withExemption(own.Text, id, d.exemption(w)); err != nil {
			return own, nil, err
		}
	}
	set, err = config.Compile(append(slices.Clone(d.before), own)...)
	return own, set, err
}

func (d *draft) exemption(w when) exemption {
	return exemption{When: w, Reason: "Allowed by the user on " + d.now.Format(time.DateOnly) + "."}
}

func (d *draft) add(id string, whens []when) (added []Exception, err error) {
	own, _, err := d.with(id, whens)
	if err != nil {
		return nil, err
	}
	d.own = own
	for _, w := range whens {
		yaml, err := yamledit.Encode(w)
		if err != nil {
			return nil, err
		}
		added = append(added, Exception{Rule: id, File: own.Name, YAML: yaml})
	}
	return added, nil
}

// save writes the user's file. The edit is the user's own, so it costs the files no approval.
func (d *draft) save() error {
	_, before, err := config.Review(d.scope)
	approved := err == nil && before.Approved(d.scope)
	if err := disk.Replace(d.own.Path, []byte(d.own.Text), disk.PrivateFile); err != nil {
		return err
	}
	if d.own.Local {
		keepOutOfGit(d.scope.Root, d.own.Path)
	}
	if _, after, err := config.Review(d.scope); err == nil && approved {
		return after.Approve(d.scope)
	}
	return nil
}

// keepOutOfGit lists a personal file among the clone's own ignores, if it can.
func keepOutOfGit(root, path string) {
	ctx := context.Background()
	if list := git.ExcludeFile(ctx, root); list != "" && !git.Ignored(ctx, root, path) {
		_, _ = disk.Append(list, []byte("\n**/"+paths.Base(paths.Dir(path))+"/"+paths.Base(path)+"\n"))
	}
}
