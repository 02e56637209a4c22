// Package refusal remembers the calls that rules held back, and which of them the user
// has let through.
//
// The hook describes a call with Of, and keeps it with Store.Add. `hookmux allow` finds it
// with Store.List, and answers with Store.Grant. When the call comes again, Store.Spend
// takes that grant. The project's rules and the user's run in two processes, so each has a
// Record of its own for a call, and a grant of its own to spend.
package refusal

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// version is the format of a Record.
const version = 1

// longestSubject is how many bytes of a call a Record keeps.
const longestSubject = 8000

// IDLength is the number of digits by which the user names a call.
const IDLength = 6

// Record is one scope's refusal of one call. Its text is masked as the trace's is.
type Record struct {
	V       int       `json:"v"`
	Time    time.Time `json:"ts"`
	Digest  string    `json:"digest"` // of the call, which cannot be read from it
	Asked   bool      `json:"asked,omitempty"`
	Session string    `json:"session_id"`
	Host    string    `json:"host"`
	Event   string    `json:"event"`
	Tool    string    `json:"tool"`
	Cwd     string    `json:"cwd"`
	Project string    `json:"project"`        // the root of the project in which it happened
	User    bool      `json:"user,omitempty"` // the rules were the user's
	State   string    `json:"state"`          // the directory of the scope's trace

	Subject string   `json:"subject,omitempty"` // the command, path, address or skill
	Partial bool     `json:"partial,omitempty"` // Subject or a field was masked or cut
	Shell   bool     `json:"shell,omitempty"`   // Subject is a command
	Files   []string `json:"files,omitempty"`   // of a file tool
	Reads   bool     `json:"reads,omitempty"`   // it shows them
	Writes  bool     `json:"writes,omitempty"`  // it changes them
	// Fields tell the call of any other tool from its like, by their paths in the payload.
	Fields map[string]string `json:"fields,omitempty"`
	Rules  []Rule            `json:"rules"`

	Failing []Failing `json:"failing,omitempty"` // if it was a stop that was refused
}

// Rule is a gate or a script that objected.
type Rule struct {
	ID     string `json:"id"`
	Rev    string `json:"rev,omitempty"`
	Reason string `json:"reason,omitempty"`
	Locked bool   `json:"locked,omitempty"`
}

// Of describes the refusal of a call by some of a scope's rules.
func Of(e *event.Event, sc scope.Scope, rules []Rule, now time.Time) *Record {
	r := &Record{
		V: version, Time: now, Digest: digest(e), Session: e.Session, Host: e.Host,
		Event: e.Name, Tool: e.Tool, Cwd: e.Cwd, Shell: e.Class == event.Shell,
		Project: sc.Root, User: sc.User, State: sc.State,
		Subject: masked(trace.WithoutDocuments(e.Label()), longestSubject),
	}
	r.Partial = r.Subject != e.Label()
	if sc.User {
		r.Project = sc.Other(false).Root
	}
	for _, file := range e.Files {
		r.Files = append(r.Files, file.Path)
	}
	r.Reads = e.Reads()
	r.Writes = e.Writes()
	if !r.Shell && r.Files == nil {
		r.keepFields(e)
	}
	for _, rule := range rules {
		rule.Reason = trace.Reason(rule.Reason, sc.Home)
		r.Rules = append(r.Rules, rule)
	}
	return r
}

// keepFields takes the tool's name and the member of its input that is the subject. With no
// subject it takes them all, unless one of them holds a secret.
func (r *Record) keepFields(e *event.Event) {
	r.Fields = map[string]string{wire.ToolField: e.Tool}
	if r.Subject == "" {
		r.Subject = masked(e.Input, longestSubject)
		r.Partial = r.Subject != e.Input
	}
	for name := range gjson.Parse(e.Input).Map() {
		value := event.InputField(e.Input, name)
		r.Partial = r.Partial || masked(value, longestSubject) != value
		if e.Label() == "" || e.Label() == value {
			r.Fields["tool_input."+name] = value
		}
	}
	if r.Partial {
		r.Fields = nil
	}
}

// masked looks for secrets in twice as much as it keeps, since one may straddle the cut.
func masked(s string, limit int) string {
	return text.Head(secret.Mask(text.Head(s, 2*limit), ""), limit)
}

// digest tells a call from every other. It leaves out what a model words anew when it
// tries again: an edit's account of itself, and all that goes with a command but its sandbox.
func digest(e *event.Event) string {
	parts := []string{e.Tool, e.Cwd, e.Command}
	if gjson.Get(e.Input, "dangerouslyDisableSandbox").Bool() {
		parts = append(parts, "unsandboxed")
	}
	if e.Class != event.Shell {
		gjson.Get(e.Input, `@pretty:{"sortKeys":true}|@ugly`).ForEach(func(key, value gjson.Result) bool {
			if e.Class != event.Write || key.Str != "instruction" {
				parts = append(parts, key.Str, value.Raw)
			}
			return true
		})
	}
	sum := sha256.Sum256([]byte(event.List(parts, event.Quote)))
	return hex.EncodeToString(sum[:])
}

// ID is what the user calls the refused call. Each scope's record of it has the same.
func (r *Record) ID() string { return r.Digest[:IDLength] }

// IsID reports whether a word has the form of an ID.
func IsID(word string) bool {
	return len(word) == IDLength && strings.Trim(word, "0123456789abcdef") == ""
}

// Locks lists the rules that keep the call from being allowed.
func (r *Record) Locks() (ids []string) {
	for _, rule := range r.Rules {
		if rule.Locked {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// covers reports whether a grant for r excuses a later refusal. The user has seen only
// the rules that objected at the time.
func (r *Record) covers(later *Record) bool {
	unseen := func(rule Rule) bool {
		return !slices.ContainsFunc(r.Rules, func(seen Rule) bool { return seen.ID == rule.ID })
	}
	return r.Digest == later.Digest && later.Locks() == nil &&
		!slices.ContainsFunc(later.Rules, unseen)
}
