package settings

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/sys/scope"
)

// Hook is a handler of a settings file, or a script of a rule file.
type Hook struct {
	Handler
	Script bool
	Code   string // its command and the files that this names
}

// Finding is something that a host does not do as the user meant.
type Finding struct {
	Check, Where, What, Fix string
}

// Survey is what a host loads for a scope, and what has been found wrong with it.
// What it says of a hook's code is a guess from the text.
type Survey struct {
	Layout   *Layout
	Scope    scope.Scope
	Files    []*File // in the host's order
	Edited   *File   // the one of them whose hooks may move; nil outside a migration
	Hooks    []Hook  // those that the host can run, hookmux's own aside
	Findings []Finding
}

// Add reports a finding.
func (s *Survey) Add(check, where, what, fix string) {
	s.Findings = append(s.Findings, Finding{check, where, what, fix})
}

// Configures reports whether a settings file gives hooks a variable.
func (s *Survey) Configures(name string) bool {
	sets := func(setting string) bool { return strings.HasPrefix(setting, name+"=") }
	return slices.ContainsFunc(s.Files, func(f *File) bool {
		return slices.ContainsFunc(f.Variables(), sets)
	})
}

// CheckVariables finds reads of variables that the host never sets, though guides to hooks say so.
// unset is a pattern for their names. In a shell, a few bare names count too.
func (s *Survey) CheckVariables(unset, fix string) {
	inShell := `\$\{?(` + unset + `|TOOL_(?:INPUT|NAME|OUTPUT)\w*|FILE_PATHS?)\b`
	elsewhere := `(?:environ|env|ENV)\W{1,3}(?:get\W{2})?(` + unset + `)\b`
	reads := regexp.MustCompile(inShell + "|" + elsewhere)
	for _, h := range s.Hooks {
		var names []string
		for _, match := range reads.FindAllStringSubmatch(h.Code, -1) {
			name := match[1] + match[2]
			assignment := `\b` + name + `=|\b(read|for)\b[^\n;]* ` + name + `\b`
			assigned := regexp.MustCompile(assignment).MatchString(h.Code)
			if !assigned && !s.Configures(name) && os.Getenv(name) == "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			what := "it reads " + strings.Join(names, ", ") + ", which " + s.Layout.Title + " never sets"
			s.Add("unset-variable", h.Position, what, fix)
		}
	}
}

// CheckSocket finds hooks that cannot read the payload from a host that sends it through a socket.
func (s *Survey) CheckSocket() {
	for _, h := range s.Hooks {
		if runtime.GOOS == "linux" && !h.Script && strings.Contains(h.Code, "/dev/stdin") {
			what := "it opens /dev/stdin, which fails on the socket that " + s.Layout.Title + " gives a hook"
			s.Add("dev-stdin", h.Position, what, "read standard input itself, which is descriptor 0")
		}
	}
}

// CheckStopGuards finds several hooks that each stand aside when a field says that a stop
// was refused before.
func (s *Survey) CheckStopGuards(field string) {
	var guards []string
	for _, h := range s.Hooks {
		// One script is often registered for both kinds of stop.
		if h.Kind().Name == event.Stop && strings.Contains(h.Code, field) {
			guards = append(guards, h.Position)
		}
	}
	if len(guards) > 1 {
		what := fmt.Sprintf("%d Stop hooks each check %s (also %s); once any of them has blocked, all stand aside, "+
			"and the corrected turn goes unchecked", len(guards), field, strings.Join(guards[1:], ", "))
		s.Add("stop-guards", guards[0], what, "make them gates on Stop, which share one stop_budget")
	}
}

// CheckSeconds finds a timeout that was meant in milliseconds.
func (s *Survey) CheckSeconds(h Hook) {
	// 1200, 1800 and 3600 are round numbers of minutes; 1500 and 5000 are not meant so.
	seconds := int64(h.Timeout / time.Second)
	if (seconds >= 1000 && seconds%500 == 0) || h.Timeout > 2*time.Hour {
		what := fmt.Sprintf("timeouts are seconds, so %d is %s", seconds, h.Timeout)
		s.Add("timeout-unit", h.Position, what, fmt.Sprintf("write %g", float64(seconds)/1000))
	}
}
