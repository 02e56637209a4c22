// Package doctor finds what would otherwise fail in silence: in the host's
// settings, in the hooks that they name, and in how hookmux is wired to them.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/verb/install"
)

// Level says how much a finding matters.
type Level string

// The levels.
const (
	Problem Level = "problem"
	Advice  Level = "advice" // it works today
)

// Finding is one thing to mend.
type Finding struct {
	Level Level  `json:"level"`
	Check string `json:"check"`
	Where string `json:"where"`
	What  string `json:"what"`
	Fix   string `json:"fix"`
}

// Report is the result of an examination.
type Report struct {
	Read      []string  `json:"read"`       // the files that were examined
	Absent    []string  `json:"absent"`     // and those that were looked for
	Hooks     int       `json:"hooks"`      // handlers and scripts, hookmux's own aside
	Installed bool      `json:"installed"`  // hookmux is registered for the scope
	Probed    bool      `json:"probed"`     // and every registered binary refused a probe
	ForUser   bool      `json:"for_user"`   // the user's own rules run beside those of this project
	Events    []Firing  `json:"last_fired"` // of the registered events
	Findings  []Finding `json:"findings"`

	Client       string `json:"client,omitempty"`        // the version on PATH
	OldestClient string `json:"oldest_client,omitempty"` // that the registration suits
}

// Problems counts the findings that are more than advice.
func (r *Report) Problems() (n int) {
	for _, f := range r.Findings {
		if f.Level == Problem {
			n++
		}
	}
	return n
}

// hook is a handler of a settings file, or a script of a rule file.
type hook struct {
	settings.Handler
	script bool
	code   string // its command and the files that this names
}

// file is a settings file that the host loads.
type file struct {
	*settings.File
	user, local bool
}

type exam struct {
	Report
	sc     scope.Scope
	files  []file // in the host's order, so that a later one wins
	client settings.Client
	set    *rule.Set
	hooks  []hook
}

// Examine checks a scope. For a project that includes the user's settings,
// which the host loads beside its own. It runs no hook but hookmux.
func Examine(ctx context.Context, sc scope.Scope) *Report {
	e := &exam{sc: install.Locate(sc), Report: Report{Read: []string{}, Absent: []string{}, Events: []Firing{}, Findings: []Finding{}}}
	if e.sc.Stems() == nil {
		e.sc = scope.Find(true, sc.Start)
	}
	e.client = settings.FindClient(ctx)
	e.readSettings()
	e.readRules()
	e.checkSettings()
	e.checkWiring(ctx)
	e.checkClient()
	e.checkHooks()
	e.readTrace()
	slices.SortStableFunc(e.Findings, func(a, b Finding) int { return strings.Compare(string(b.Level), string(a.Level)) })
	return &e.Report
}

func (e *exam) add(level Level, check, where, what, fix string) {
	// A script on several events is one entry.
	if f := (Finding{level, check, where, what, fix}); !slices.Contains(e.Findings, f) {
		e.Findings = append(e.Findings, f)
	}
}

func (e *exam) problem(check, where, what, fix string) { e.add(Problem, check, where, what, fix) }

func (e *exam) lookFor(path string) (found bool) {
	if found = disk.Exists(path); found {
		e.Read = append(e.Read, e.sc.Show(path))
	} else {
		e.Absent = append(e.Absent, e.sc.Show(path))
	}
	return found
}

func (e *exam) readSettings() {
	paths := settings.Paths(scope.Find(true, e.sc.Start))
	if !e.sc.User {
		paths = append(paths, settings.Paths(e.sc)...)
	}
	for i, path := range paths {
		if !e.lookFor(path) {
			continue
		}
		f, err := settings.Read(e.sc, path)
		if err != nil {
			e.mistakes("settings-invalid", path, err, "make it a readable file")
			continue
		}
		e.files = append(e.files, file{f, i == 0, i == 2})
		for _, h := range f.Handlers() {
			if !h.Dispatches() {
				e.hooks = append(e.hooks, hook{h, false, h.Code(e.sc)})
				e.Hooks++
			}
		}
	}
}

func (e *exam) readRules() {
	e.lookFor(e.sc.RuleFile(false))
	if !e.sc.User {
		e.lookFor(e.sc.RuleFile(true))
	}
	set, err := config.Read(e.sc)
	if err != nil {
		if e.set = new(rule.Set); !errors.Is(err, config.ErrNone) {
			e.mistakes("rules-invalid", e.sc.RuleFile(false), err, "mend it, then run "+e.command("test", false))
		}
		return
	}
	e.set = set
	e.checkPolicy()
	for i := range set.Rules {
		r := &set.Rules[i]
		if r.Class != rule.Script || r.Mode == rule.Off {
			continue
		}
		e.Hooks++
		for _, h := range settings.Script(r) {
			h.Position = r.Source.Position
			e.hooks = append(e.hooks, hook{h, true, h.Code(e.sc)})
		}
	}
}

// mistakes reports an error whose lines read position: cause; next step.
func (e *exam) mistakes(check, path string, err error, otherwise string) {
	for line := range strings.Lines(err.Error()) {
		where, what := e.sc.Show(path), strings.TrimSpace(line)
		if position, rest, ok := strings.Cut(what, ": "); ok && strings.Contains(position, ":") {
			where, what = position, rest
		}
		what, fix, _ := strings.Cut(what, "; ")
		e.problem(check, where, what, cmp.Or(fix, otherwise))
	}
}

// command returns a verb as the user would type it.
func (e *exam) command(verb string, local bool) string {
	switch {
	case e.sc.User:
		return fmt.Sprintf("hookmux %s --user", verb)
	case local:
		return fmt.Sprintf("hookmux %s --local", verb)
	}
	return "hookmux " + verb
}
