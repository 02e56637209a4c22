package dispatch

import (
	"os"
	"os/exec"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/scope"
)

// A client that has hookmux both as a plugin and in the project's settings starts
// it twice for each event. The plugin's call then yields, so that the other pays
// nothing. But settings on disk may not be loaded, or may name a binary that is
// missing. So both calls sign in at SessionStart, where the second one yields, and
// the plugin keeps later events if the settings did not. Where it has seen no
// SessionStart, it goes by the files alone. The settings' call never yields to one
// that lacks the user's approval for a part of the rules (trust.go).

const (
	startsDocument = "starts.json"
	// startGap is the longest time between the two calls for one SessionStart.
	startGap = time.Minute
	// settingsWait is how long a restrained call waits for its twin.
	settingsWait = time.Second
)

// starts is what the calls at SessionStart have shown of one client process.
type starts struct {
	Client   int       `json:"client"`   // its process id: a session may be resumed with other settings
	Settings bool      `json:"settings"` // it runs the entries of the settings
	First    time.Time `json:"first"`    // when a call acted whose twin has not come yet
	ByPlugin bool      `json:"by_plugin"`
}

// twin is one of the two starts of the hook that an event may get.
type twin struct {
	host    host.Host
	scope   scope.Scope
	session *session.Session
	event   *event.Event
	plugin  bool // the plugin's registration started it
}

func (r *run) twin() twin {
	owner, _ := host.Named(r.registration.Host) // of the settings, which a guest may have loaded
	return twin{owner, r.scope, r.Session, r.Event, r.registration.Plugin}
}

// yields reports whether another call acts on this event. If its record cannot be read, it does not.
func (t twin) yields() bool {
	switch {
	case t.scope.User:
		return false
	case t.event.Name == event.SessionStart:
		return t.startsSecond()
	case !t.plugin:
		return false
	}
	seen, err := session.Load[starts](t.session, startsDocument)
	unloaded := seen.Client == os.Getppid() && !seen.Settings
	return err == nil && !unloaded && t.inSettings()
}

func (t twin) startsSecond() (second bool) {
	restrained := t.plugin && isRestrained(t.scope)
	if restrained {
		t.awaitSettings()
	}
	err := session.Edit(t.session, startsDocument, func(s *starts) {
		if s.Client != os.Getppid() {
			*s = starts{Client: os.Getppid()}
		}
		second = s.ByPlugin != t.plugin && time.Since(s.First) < startGap
		s.Settings = s.Settings || !t.plugin
		s.First = time.Now()
		s.ByPlugin = t.plugin
		if second || restrained {
			s.First = time.Time{}
		}
	})
	return err == nil && second
}

// awaitSettings gives the settings' call for a SessionStart a moment to sign in first.
func (t twin) awaitSettings() {
	if !t.inSettings() {
		return
	}
	const step = 10 * time.Millisecond
	for end := time.Now().Add(settingsWait); time.Now().Before(end); time.Sleep(step) {
		seen, _ := session.Load[starts](t.session, startsDocument)
		if seen.Client == os.Getppid() && !seen.ByPlugin && time.Since(seen.First) < startGap {
			return
		}
	}
}

// settingsRun reports whether this client was seen to run the entries of the settings.
func (t twin) settingsRun() bool {
	seen, _ := session.Load[starts](t.session, startsDocument)
	return seen.Client == os.Getppid() && seen.Settings
}

// inSettings reports whether the project's settings start a hookmux for this event, and wait for it.
func (t twin) inSettings() bool {
	layout := t.host.Settings()
	places := layout.Places(t.scope)
	if t.scope.Start != t.scope.Root { // a client started below the root loads only its local file
		places = slices.DeleteFunc(places, func(p settings.Place) bool { return !p.Local })
	}
	for _, f := range layout.Files(t.scope, places) {
		if slices.ContainsFunc(f.Handlers(), t.startsTwin) {
			return true
		}
	}
	return false
}

func (t twin) startsTwin(h settings.Handler) bool {
	if h.Event != t.event.Name || h.Async || h.If != "" || !h.Serves(t.scope) {
		return false
	}
	matcher, err := rule.ParseMatcher(h.Selector())
	if err != nil || !matcher.Exactly(t.event.Topic) {
		return false
	}
	call, own := h.Own()
	if !own {
		return true // a line of the user's making
	}
	_, err = exec.LookPath(call.Path(t.scope))
	return err == nil
}
