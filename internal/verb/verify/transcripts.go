package verify

import (
	"context"
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/paths"
)

func (c *Check) feedTranscripts(ctx context.Context, stream *past.Stream) {
	memory := &engine.Scratch{}
	for m := range stream.All() {
		if ctx.Err() != nil {
			return
		}
		if m.Opens {
			memory = &engine.Scratch{}
		}
		sketch := m.Sketch
		root := c.sc.Root
		sketch.Session = c.run + "-" + sketch.Session
		relocate(&sketch, m.Start, root)
		e, err := host.Stage(&sketch, root, "")
		if err != nil {
			continue // a call so malformed that the host would have shown it to no hook
		}
		t := c.trial(e, fmt.Sprintf("%s:%d", c.sc.Show(m.File), m.Line), root, memory)
		if m.Repeat {
			_ = engine.Begin(e, &t.world).Remember() // a Scratch cannot fail
		} else {
			c.feed(ctx, t)
		}
	}
}

// relocate moves an event from a session that began elsewhere into the project.
// Left there, a script would work on another project's files, and a relative
// command would even start that project's script.
func relocate(s *event.Sketch, start, root string) {
	if !paths.Inside(root, start) && len(start) > 1 {
		s.Cwd = strings.TrimSuffix(strings.Replace(s.Cwd+"/", start+"/", root+"/", 1), "/")
		s.Path = strings.Replace(s.Path, start+"/", root+"/", 1)
		s.Input = strings.ReplaceAll(s.Input, inJSON(start+"/"), inJSON(root+"/"))
		s.Response = strings.ReplaceAll(s.Response, inJSON(start+"/"), inJSON(root+"/"))
	}
	if !paths.Inside(root, s.Cwd) {
		s.Cwd = root
	}
}

// inJSON returns text as it is written inside a JSON string.
func inJSON(text string) string {
	quoted := event.AppendString(nil, text)
	return string(quoted[1 : len(quoted)-1])
}
