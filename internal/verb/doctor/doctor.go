// Package doctor finds what would otherwise fail in silence: in the host's
// settings, in the hooks that they name, and in how hookmux is wired to them.
//
// Start at Examine, which lists the checks in order. Each adds Findings to one Report, with
// a place, a cause and a fix. The checks that only one host needs are in that host's package.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/inventory"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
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

	Inventory []inventory.Hook `json:"inventory"`               // every hook that will run, hookmux's own aside
	Lacking   []string         `json:"starter_lacks,omitempty"` // the starter's rules that the files lack

	AsGuest      bool   `json:"as_guest,omitempty"`      // only the default host's settings run hookmux
	Plugin       string `json:"plugin,omitempty"`        // the file that enables hookmux's plugin
	Client       string `json:"client,omitempty"`        // the version on PATH
	OldestClient string `json:"oldest_client,omitempty"` // that the registration suits

	layout *settings.Layout
	topUp  string // the command that adds Lacking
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

type examiner struct {
	Report
	survey  settings.Survey // its hooks are those that the host can run
	host    host.Host
	sc      scope.Scope
	client  settings.Client
	set     *rule.Set
	missing rule.Events // of which the rules need more than is registered
	found   map[Finding]bool

	installer Installer
}

func newExaminer(h host.Host, sc scope.Scope) *examiner {
	report := Report{Read: []string{}, Absent: []string{}, Events: []Firing{}, Findings: []Finding{}}
	report.Inventory = []inventory.Hook{}
	report.layout = h.Settings()
	return &examiner{
		Report: report, survey: settings.Survey{Layout: h.Settings(), Scope: sc},
		host: h, sc: sc, found: map[Finding]bool{},
	}
}

// Examine checks a scope. For a project that includes the user's settings,
// which the host loads beside its own. It runs no hook but hookmux.
func Examine(ctx context.Context, h host.Host, sc scope.Scope, installer Installer) *Report {
	sc = h.Settings().Nearest(sc)
	if sc.IsHome {
		sc = sc.Other(true)
	}
	e := newExaminer(h, sc)
	e.installer = installer
	e.client = e.layout.Client(ctx)
	e.readSettings()
	e.readRules()
	e.checkSettings()
	e.checkWiring(ctx)
	e.checkClient()
	e.checkHooks()
	e.takeInventory()
	e.checkBundles()
	e.checkWithHost()
	e.readTrace()
	problemsFirst := func(a, b Finding) int {
		return strings.Compare(string(b.Level), string(a.Level))
	}
	slices.SortStableFunc(e.Findings, problemsFirst)
	return &e.Report
}

func (e *examiner) checkWithHost() {
	e.host.Check(&e.survey)
	for _, f := range e.survey.Findings {
		e.problem(f.Check, f.Where, f.What, f.Fix)
	}
}

func (e *examiner) add(level Level, check, where, what, fix string) {
	// A script on several events is one entry.
	if f := (Finding{level, check, where, what, fix}); !e.found[f] {
		e.found[f] = true
		e.Findings = append(e.Findings, f)
	}
}

func (e *examiner) advise(check, where, what, fix string) { e.add(Advice, check, where, what, fix) }

func (e *examiner) problem(check, where, what, fix string) {
	e.add(Problem, check, where, what, fix)
}

func (e *examiner) lookFor(path string) (found bool) {
	found = disk.Exists(path)
	if found {
		e.Read = append(e.Read, e.sc.Show(path))
	} else {
		e.Absent = append(e.Absent, e.sc.Show(path))
	}
	return found
}

func (e *examiner) readSettings() {
	for _, place := range e.layout.Loaded(e.sc) {
		if !e.lookFor(place.Path) {
			continue
		}
		f, err := e.layout.Read(e.sc, place)
		if err != nil {
			e.mistakes("settings-invalid", place.Path, err, "make it a readable file")
			continue
		}
		e.survey.Files = append(e.survey.Files, f)
		for _, h := range f.Handlers() {
			if h.Dispatches() || h.IsFallback() {
				continue
			}
			e.Hooks++
			if _, known := e.layout.Event(h.Event); known && h.Fault == "" {
				e.survey.Hooks = append(e.survey.Hooks, settings.Hook{Handler: h, Code: h.Code(e.sc)})
			}
		}
	}
}

func (e *examiner) readRules() {
	e.lookFor(e.sc.RuleFile(false))
	if !e.sc.User {
		e.lookFor(e.sc.RuleFile(true))
	}
	set, err := config.Read(e.sc)
	if err != nil {
		e.set = new(rule.Set)
		if !errors.Is(err, config.ErrNone) {
			e.mistakes("rules-invalid", e.sc.RuleFile(false), err,
				"mend it, then run hookmux test"+e.scopeFlag(false))
		}
		return
	}
	e.set = set
	e.Lacking = e.installer.Lacking(e.sc, set)
	e.topUp = e.command("install --starter", false)
	e.checkPolicy()
	for i := range set.Scripts {
		r := &set.Scripts[i]
		if r.Mode == rule.Off || !r.RunsUnder(e.host.Name()) {
			continue
		}
		e.Hooks++
		for _, h := range register.Script(e.host, r) {
			h.Position = r.Source.Position
			e.survey.Hooks = append(e.survey.Hooks,
				settings.Hook{Handler: h, Script: true, Code: h.Code(e.sc)})
		}
	}
}

// mistakes reports an error whose lines read position: cause; next step.
func (e *examiner) mistakes(check, path string, err error, otherwise string) {
	for line := range strings.Lines(err.Error()) {
		where := e.sc.Show(path)
		what := strings.TrimSpace(line)
		if position, rest, ok := strings.Cut(what, ": "); ok && strings.Contains(position, ":") {
			where = position
			what = rest
		}
		what, fix, _ := strings.Cut(what, "; ")
		e.problem(check, where, what, cmp.Or(fix, otherwise))
	}
}

// command returns a verb that edits the settings, as the user would type it.
func (e *examiner) command(verb string, local bool) string {
	return "hookmux " + verb + e.layout.Flag + e.scopeFlag(local)
}

func (e *examiner) scopeFlag(local bool) string {
	switch {
	case e.sc.User:
		return " --user"
	case local:
		return " --local"
	}
	return ""
}
