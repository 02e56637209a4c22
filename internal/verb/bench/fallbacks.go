package bench

import (
	"context"
	"slices"

	"hookmux/internal/host/settings"
	"hookmux/internal/text"
)

// priceFallbacks times the fallbacks alone, on the call that starts the most of them.
func (p *Plan) priceFallbacks(ctx context.Context, runs int) {
	var dearest *call
	most := &series{}
	other := func(h settings.Handler) bool { return !h.IsFallback() }
	for _, c := range p.calls {
		if fallbacks := slices.DeleteFunc(slices.Clone(c.now), other); len(fallbacks) > len(most.handlers) {
			dearest = c
			most.handlers = fallbacks
		}
	}
	if dearest == nil {
		return
	}
	p.interleave(ctx, dearest, runs, most)
	p.note("NOW includes the price of --fallback. It is highest on %s: %s, and %s of CPU time.",
		dearest.name, text.Plural(len(most.handlers), "more shell"), most.figures().CPU)
}
