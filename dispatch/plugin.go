package dispatch

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
)

// A client that has hookmux both as a plugin and in the project's settings starts
// it twice for each event. The plugin's call then yields, so that the other pays
// nothing. But settings on disk may not be loaded, or may name a binary that is
// missing. So both calls sign in at SessionStart, where the second one yields, and
// the plugin keeps later events if the settings did not. Where it has seen no
// SessionStart, it goes by the files alone.

const (
	startsDocument = "starts.json"
	// startGap is the longest time between the two calls for one SessionStart.
	startGap = time.Minute
)

// starts is what the calls at SessionStart have shown of one client process.
type starts struct {
	Client   int       `json:"client"`   // its process id: a session may be resumed with other settings
	Settings bool      `json:"settings"` // it runs the entries of the settings
	First    time.Time `json:"first"`    // when a call acted whose twin has not come yet
	ByPlugin bool      `json:"by_plugin"`
}

// HookAsPlugin is Hook for the plugin's registration.
func HookAsPlugin(stdin io.Reader, stdout io.Writer, eventName string) {
	r := &run{plugin: true}
	r.hook(host.Default().Name(), stdin, stdout, false, eventName)
}

// yields reports whether another call acts on this event. If its record cannot be read, it does not.
func (r *run) yields() bool {
	switch {
	case r.scope.User:
		return false
	case r.event.Name == event.SessionStart:
		return r.startsSecond()
	case !r.plugin:
		return false
	}
	seen, err := session.Load[starts](r.session, startsDocument)
	unloaded := seen.Client == os.Getppid() && !seen.Settings
	return err == nil && !unloaded && r.inSettings()
}

func (r *run) startsSecond() (second bool) {
	err := session.Edit(r.session, startsDocument, func(s *starts) {
		if s.Client != os.Getppid() {
			*s = starts{Client: os.Getppid()}
		}
		second = s.ByPlugin != r.plugin && time.Since(s.First) < startGap
		s.Settings = s.Settings || !r.plugin
		s.First, s.ByPlugin = time.Now(), r.plugin
		if second {
			s.First = time.Time{}
		}
	})
	return err == nil && second
}

// inSettings reports whether the project's settings start a hookmux for this event, and wait for it.
func (r *run) inSettings() bool {
	layout := r.host.Settings()
	places := layout.Places(r.scope)
	if r.scope.Start != r.scope.Root { // a client started below the root loads only its local file
		places = slices.DeleteFunc(places, func(p settings.Place) bool { return !p.Local })
	}
	for _, f := range layout.Files(r.scope, places) {
		if slices.ContainsFunc(f.Handlers(), r.startsTwin) {
			return true
		}
	}
	return false
}

func (r *run) startsTwin(h settings.Handler) bool {
	if h.Event != r.event.Name || h.Async || h.If != "" || !h.Serves(r.scope) {
		return false
	}
	if matcher, err := rule.ParseMatcher(h.Selector()); err != nil || !matcher.Exactly(r.event.Topic) {
		return false
	}
	call, own := h.Own()
	if !own {
		return true // a line of the user's making
	}
	_, err := exec.LookPath(call.Path(r.scope))
	return err == nil
}
