package doctor

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/host"
	"hookmux/internal/state/trace"
)

// Firing says when the host last ran hookmux on an event.
type Firing struct {
	Event string     `json:"event"`
	Last  *time.Time `json:"last"` // nil if the trace has no line for it
}

func (e *examiner) readTrace() {
	if !e.Installed {
		return
	}
	last := map[string]time.Time{}
	reader, err := trace.Open(e.sc.State)
	if err == nil {
		defer reader.Close()
		err = reader.Each(func(line *trace.Entry) error {
			if sender, _ := host.Named(line.Host); sender != e.host {
				return nil
			}
			for _, f := range e.Events {
				if on, _ := e.layout.Event(f.Event); slices.Contains(strings.Fields(on.On), line.Event) {
					last[f.Event] = line.Time
				}
			}
			return nil
		})
	}
	switch {
	case err != nil:
		e.problem("trace-unreadable", e.sc.Show(e.sc.State),
			err.Error(), "make it readable, or move it away")
	case len(last) == 0:
		e.advise("never-fired", e.sc.Show(trace.Path(e.sc.State)),
			e.layout.Title+" has not run hookmux here yet", e.howToStart())
	}
	for i, f := range e.Events {
		if at, ok := last[f.Event]; ok {
			e.Events[i].Last = &at
		}
	}
}

func (e *examiner) howToStart() string {
	if e.layout.IsBridge() {
		return "start " + e.layout.Program + " anew, without --pure, and send a prompt"
	}
	return "start " + e.layout.Program + " in the project's root and trust the folder; " +
		"if this stays, check the other settings, since one invalid value voids a whole file"
}
