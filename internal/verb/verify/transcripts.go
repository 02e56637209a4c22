package verify

import (
	"context"
	"fmt"

	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/report/scratch"
	"hookmux/internal/rules/engine"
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
		scratch.Relocate(&sketch, m.Start, root)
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
