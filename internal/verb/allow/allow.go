// Package allow is the user's way past a refusal.
//
// Find picks the refused call. Call.Once then lets it through one time, and Call.Always
// writes an exception for it into the user's own rule file.
package allow

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Call is a refused call, with the record of each scope that refused it, newest first.
type Call struct {
	Records []*refusal.Record

	project scope.Scope
	now     time.Time
}

// Find returns the call that has the id or, for "", the last one that was refused in a project.
func Find(project scope.Scope, id string, now time.Time) (*Call, error) {
	all, err := refusal.Open(project.Base).List(now)
	if err != nil {
		return nil, err
	}
	here := callsIn(project, all)
	chosen, err := choose(all, here, strings.ToLower(id), now)
	if err != nil {
		return nil, err
	}
	return &Call{Records: sameCall(all, chosen), project: project, now: now}, nil
}

func sameCall(all []*refusal.Record, one *refusal.Record) []*refusal.Record {
	isOther := func(r *refusal.Record) bool { return r.Digest != one.Digest }
	return slices.DeleteFunc(slices.Clone(all), isOther)
}

// callsIn returns one record for each call of a project: a refusal, if a scope gave one.
func callsIn(project scope.Scope, all []*refusal.Record) (calls []*refusal.Record) {
	root := disk.Resolve(project.Root)
	for _, r := range all {
		inWorktree := disk.Resolve(r.Cwd) == disk.Resolve(project.Start) // of the session's project
		if disk.Resolve(r.Project) != root && !inWorktree {
			continue
		}
		isSame := func(c *refusal.Record) bool { return c.Digest == r.Digest }
		switch i := slices.IndexFunc(calls, isSame); {
		case i < 0:
			calls = append(calls, r)
		case calls[i].Asked && !r.Asked:
			calls[i] = r
		}
	}
	return calls
}

// choose prefers a fresh refusal to a later question, which the user could answer in the client.
func choose(all, here []*refusal.Record, id string, now time.Time) (*refusal.Record, error) {
	if id != "" {
		return named(all, id)
	}
	if len(here) == 0 {
		return nil, errors.New("no call was refused in this project in the last day, so there is " +
			"nothing to allow; 'hookmux trace --fired' shows what the rules did")
	}
	fresh := func(r *refusal.Record) bool {
		return !r.Asked && now.Sub(r.Time) < refusal.GrantLifetime
	}
	return here[max(slices.IndexFunc(here, fresh), 0)], nil
}

func named(all []*refusal.Record, id string) (found *refusal.Record, err error) {
	for _, r := range all {
		switch {
		case r.ID() != id:
		case found != nil && found.Digest != r.Digest:
			return nil, fmt.Errorf("two refused calls have the id %s; "+
				"have the agent try again, and run 'hookmux allow' without an id", id)
		default:
			found = r
		}
	}
	if found == nil {
		return nil, fmt.Errorf("no call that was refused in the last day has the id %q; "+
			"'hookmux allow --list' shows them", text.Line(id))
	}
	return found, nil
}

// Once lets the call through the next time that it comes.
func (c *Call) Once() error {
	if err := c.checkLocks(); err != nil {
		return err
	}
	if err := c.grant(); err != nil {
		return err
	}
	c.trace(trace.Once)
	return nil
}

func (c *Call) checkLocks() error {
	for _, r := range c.Records {
		if locks := r.Locks(); locks != nil {
			return fmt.Errorf("a locked rule cannot be allowed: %s; run the call yourself, "+
				"or have the rule changed where it is locked", text.Line(strings.Join(locks, ", ")))
		}
	}
	return nil
}

func (c *Call) grant() error {
	for _, r := range c.Records {
		if err := refusal.Open(c.project.Base).Grant(r, c.now); err != nil {
			return fmt.Errorf("cannot store the grant: %w", err)
		}
	}
	return nil
}

// trace adds a line to the trace of each scope. One that fails leaves a gap, which is reported.
func (c *Call) trace(how string) {
	for _, r := range c.Records {
		line := trace.Line{
			Time: c.now, Session: r.Session, Event: trace.AllowEvent, Exit: trace.ByUser,
			Run: scope.Hash(r.State + r.Event + c.now.String())[:8], Host: r.Host,
			Tool: r.Tool, Subject: r.Subject,
		}
		for _, rule := range r.Rules {
			granted := trace.Rule{ID: rule.ID, Rev: rule.Rev, Outcome: event.Granted, At: how}
			if slices.ContainsFunc(r.Failing, func(f refusal.Failing) bool { return f.Entry == rule.ID }) {
				granted.Kind = trace.DrainKind
			}
			line.Rules = append(line.Rules, granted)
		}
		_ = trace.Append(r.State, c.project.Home, &line)
	}
}
