package audit

import (
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/forecast"
	"hookmux/internal/script"
	"hookmux/internal/text"
)

// findObservers marks the slow hooks that provably cannot answer. A transcript has only
// their command lines, so a script that one names counts as any program does.
func (r *Report) findObservers() {
	for i := range r.Hooks {
		h := &r.Hooks[i]
		slow := h.Timed > 0 && time.Duration(h.TotalMillis/int64(h.Timed))*time.Millisecond >= script.Slow
		// A refusal that names no hook may be any one's.
		answered := slices.ContainsFunc(r.Hooks, func(o Hook) bool {
			return o.answered && (o.Command == h.Command || o.Command == "") && o.Event == h.Event
		})
		ours := h.Command == settings.Name || settings.Handler{Command: h.Command}.Dispatches()
		kind, known := event.Lookup(h.Event)
		h.Background = slow && !answered && !ours && h.Command != "" && known &&
			forecast.Observes(host.Default(), settings.Handler{Command: h.Command}, kind, nil)
	}
}

func (r *Report) advice() (notes []string) {
	for _, h := range r.Hooks {
		if h.Background {
			notes = append(notes,
				script.SuggestBackground("The "+h.Event+" hook "+text.Head(h.Command, 100)))
		}
	}
	return notes
}
