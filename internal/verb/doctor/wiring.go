package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/probe"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// entry is a handler that runs hookmux for the scope.
type entry struct {
	settings.Handler
	install string // the command that writes it afresh
}

// checkWiring follows the way from the settings to the rules.
func (e *examiner) checkWiring(ctx context.Context) {
	entries := e.entries()
	loaded := register.Loaded(e.host, e.sc)
	e.missing = loaded.Missing(e.set)
	e.Installed = len(entries) > 0
	e.AsGuest = !e.Installed && !loaded.Empty()
	e.countPlugin()
	e.checkApproval()
	e.checkUnregistered(entries)
	e.checkLimits()
	if !e.Installed {
		return
	}
	e.Probed = true
	var programs, doubled []string
	for i, h := range entries {
		if call, own := h.Own(); own && !slices.Contains(programs, call.Program) {
			programs = append(programs, call.Program)
			e.Probed = e.checkBinary(ctx, h, call) && e.Probed
		}
		e.checkEntry(h)
		twin := slices.IndexFunc(entries[:i], func(o entry) bool {
			return o.Event == h.Event && (e.layout.RunsDuplicates || o.Identity() != h.Identity())
		})
		if twin >= 0 && !slices.Contains(doubled, h.install) {
			doubled = append(doubled, h.install)
			e.problem("double-registration", h.Position,
				entries[twin].Position+" starts hookmux by another command, so every rule runs twice",
				"remove one, or run "+h.install)
		}
		if !slices.ContainsFunc(e.Events, func(f Firing) bool { return f.Event == h.Event }) {
			e.Events = append(e.Events, Firing{Event: h.Event})
		}
	}
	e.Probed = e.Probed && len(programs) > 0
	e.checkSurroundings()
}

// checkLimits reports what the host cannot do, once for the rules that a file switches on alike.
func (e *examiner) checkLimits() {
	var merged []register.Limit
	for _, limit := range register.Limits(e.host, e.set) {
		alike := func(other register.Limit) bool {
			return other.Position == limit.Position && other.What == limit.What
		}
		if i := slices.IndexFunc(merged, alike); i >= 0 {
			merged[i].ID += ", " + limit.ID
		} else {
			merged = append(merged, limit)
		}
	}
	for _, limit := range merged {
		e.advise("host-limit", limit.Position, limit.ID+": "+limit.What,
			`accept that, or keep it to other hosts with the condition "host"`)
	}
}

// entries lists the handlers that run the scope's rules, and reports those in the wrong file.
func (e *examiner) entries() (entries []entry) {
	for _, f := range e.survey.Files {
		install := e.installCommand(f)
		misplaced := false
		for _, h := range f.Handlers() {
			if call, own := h.Own(); own && f.User && !call.User && !misplaced {
				misplaced = true
				e.problem("wrong-scope", h.Position,
					"without --user, this runs the rules and scripts of any project that you open", "run "+install)
			}
			if h.Dispatches() && !h.NamesHost() {
				e.problem("wrong-host", h.Position,
					"without"+e.layout.Flag+", hookmux answers in a way that "+e.layout.Title+" does not read",
					"run "+install)
			}
			if h.Serves(e.sc) {
				entries = append(entries, entry{h, install})
			} else if f.User && h.Serves(scope.Scope{User: true}) {
				e.ForUser = true
			}
		}
	}
	return entries
}

// installCommand returns the command that writes a file's entries afresh.
func (e *examiner) installCommand(f *settings.File) string {
	narrow := register.NarrowFlag(f.Handlers())
	if f.User {
		return "hookmux install" + e.layout.Flag + " --user" + narrow
	}
	return e.command("install", f.Local) + narrow
}

// countPlugin takes the events of an enabled plugin as registered.
func (e *examiner) countPlugin() {
	if e.layout.Plugin == nil || e.sc.User {
		return
	}
	e.Plugin = e.layout.Plugin(e.survey.Files)
	for _, on := range e.layout.AllEvents() {
		if e.Plugin != "" && on.Usual() {
			e.missing &^= register.Kinds(on)
		}
	}
}

func (e *examiner) checkUnregistered(entries []entry) {
	var missing, tooNew []string
	for _, kind := range e.missing.Kinds() {
		if e.client.Err == nil && !e.client.Loads(kind.Name) {
			tooNew = append(tooNew, kind.Name)
		} else {
			missing = append(missing, kind.Name)
		}
	}
	where := e.sc.Show(e.sc.RuleFile(!disk.Exists(e.sc.RuleFile(false))))
	if tooNew != nil {
		e.advise("old-client", where,
			"the rules miss "+strings.Join(tooNew, ", ")+", which the client on PATH lacks",
			"upgrade "+e.layout.Title+", and run "+e.command("install", false))
	}
	switch {
	case len(missing) == 0:
	case e.AsGuest:
		e.problem("unregistered-event", where,
			"the rules need "+strings.Join(missing, ", ")+", of which "+e.layout.Title+" passes on too little",
			"run "+e.command("install", false))
	case len(entries) == 0 && e.Plugin != "":
		e.problem("unregistered-event", where,
			"the rules need "+strings.Join(missing, ", ")+", for which the plugin is not registered",
			"run "+e.command("install", false))
	case len(entries) == 0:
		fix := "run " + e.command("install", false)
		for _, other := range register.Hosts(e.sc) {
			fix += "; hookmux doctor --host " + other.Name() + " checks " + other.Settings().Title +
				", where it is"
		}
		e.problem("not-installed", where,
			"hookmux is not registered in "+e.layout.Title+", so none of these rules runs there", fix)
	default:
		e.problem("unregistered-event", where,
			"the rules need "+strings.Join(missing, ", ")+", for which hookmux is not registered",
			"run "+entries[len(entries)-1].install)
	}
}

// checkBinary reports whether a registered program works.
func (e *examiner) checkBinary(ctx context.Context, h entry, call settings.Call) bool {
	program := call.Path(e.sc)
	remedy := "put hookmux on PATH, or run " + h.install
	switch {
	case call.Program == settings.Packaged:
		remedy = "run npm install"
	case strings.Contains(call.Program, "/") && !paths.IsAbs(settings.Expand(e.sc, call.Program)):
		e.problem("relative-path", h.Position,
			call.Program+" is not found once the agent has changed directory",
			"run "+h.install)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		e.problem("missing-binary", h.Position,
			program+" is not there to run, so no rule is in force", remedy)
		return false
	}
	if !probe.IsSelf(path) {
		e.problem("different-binary", h.Position,
			"the host starts "+path+", which is not the binary that you are running",
			"replace that one, or run "+h.install)
		// A fresh clone is not trusted yet, and its settings can name any program.
		cloned := paths.Inside(disk.Resolve(e.sc.Root), disk.Resolve(path))
		if (cloned && !e.sc.User) || !strings.HasPrefix(paths.Base(path), settings.Name) {
			return false
		}
	}
	err = probe.Run(ctx, e.host, e.sc, h.Handler)
	if err != nil {
		e.problem("probe-failed", h.Position,
			"the registered command did not refuse a call that it must: "+err.Error(),
			"replace "+path+" with a working hookmux")
	}
	return err == nil
}

// checkEntry looks for edits by which an answer of hookmux would be lost.
func (e *examiner) checkEntry(h entry) {
	kind := h.Kind()
	what := ""
	switch {
	case kind.Is(event.Hijacks):
		what = "any hook on " + h.Event + " replaces the host's own work"
	case h.Async:
		what = "it is async, so hookmux can refuse nothing on " + h.Event
	case h.If != "" || (h.Selector() != "" && !e.mayNarrow(kind)):
		what = "it passes only some " + h.Event + " events on to the rules"
	case cmp.Or(h.Timeout, e.host.ScriptTimeout(kind)) < h.On().Ceiling() && register.Needs(e.host, e.set).Has(kind):
		what = fmt.Sprintf("its timeout is below the %.0f s that the rules may take, and a late answer is lost",
			h.On().Ceiling().Seconds())
	default:
		return
	}
	e.problem("altered-entry", h.Position, what, "run "+h.install)
}

// mayNarrow reports whether a matcher on hookmux's entry for an event is as install writes it.
func (e *examiner) mayNarrow(kind *event.Kind) bool {
	return kind.Name == event.FileChanged || (kind.Is(event.HasTool) && !e.missing.Has(kind))
}

func (e *examiner) checkSurroundings() {
	rules := e.sc.Show(e.sc.RuleFile(false))
	if !disk.Exists(e.sc.RuleFile(false)) && !disk.Exists(e.sc.RuleFile(true)) {
		e.problem("no-rules", rules, "hookmux is registered but has no rule file",
			"restore the file, or run "+e.command("install", false)+" for a starter")
	}
	shared := slices.ContainsFunc(e.survey.Files, func(f *settings.File) bool {
		return !f.User && !f.Local && slices.ContainsFunc(f.Handlers(), settings.Handler.Dispatches)
	})
	if shared && e.layout.Unshared(e.sc) {
		e.problem("rules-ignored", rules,
			"git ignores this file but not the settings, so a clone runs hookmux without rules",
			"add !"+rules+" to .gitignore")
	}
	dir := paths.Nearest(paths.Upward(e.sc.State), disk.Exists)
	if err := disk.Writable(dir); err != nil {
		e.problem("state-unwritable", e.sc.Show(dir),
			"nothing can be written here ("+err.Error()+"), so there is no trace, history or drain",
			"set HOOKMUX_STATE_DIR to a directory that you can write")
	}
}
