package page

import (
	"cmp"
	"slices"

	"hookmux/internal/text"
)

// Spread shows how far some parts of a whole lie apart, on one scale.
type Spread struct {
	Title  string
	Strips []Strip
}

// Strip is one quantity: its Value over the whole, and a dot for each part. It has at least one.
type Strip struct {
	Label string
	Value float64
	Dots  []Bar
}

func (s Spread) empty() bool { return len(s.Strips) == 0 }

func (s Spread) draw(h *html) {
	const most, pitch, longestLabel = 24, 40, 44
	strips := s.Strips[:min(len(s.Strips), most)]
	byValue := func(a, b Bar) int { return cmp.Compare(a.Value, b.Value) }
	top := 0.0
	for _, strip := range strips {
		top = max(top, slices.MaxFunc(strip.Dots, byValue).Value)
	}
	across := func(value float64) float64 { return 100 * value / cmp.Or(top, 1) }
	h.openChart(s.Title, len(strips)*pitch)
	for i, strip := range strips {
		baseline := i*pitch + 13
		y := baseline + 12
		low, high := slices.MinFunc(strip.Dots, byValue), slices.MaxFunc(strip.Dots, byValue)
		ends := high.Text
		if low.Value < high.Value {
			ends = low.Label + " " + low.Text + " to " + high.Label + " " + high.Text
		}
		h.caption(baseline, text.Head(strip.Label, longestLabel), ends)
		h.put(`<rect class="track" y="%d" width="100%%" height="1"/>`, y)
		h.put(`<rect class="range" x="%.2f%%" y="%d" width="%.2f%%" height="3"/>`,
			across(low.Value), y-1, across(high.Value-low.Value))
		for _, dot := range strip.Dots {
			h.put(`<circle class="dot" cx="%.2f%%" cy="%d" r="5"><title>%s: %s</title></circle>`,
				across(dot.Value), y, dot.Label, dot.Text)
		}
		h.put(`<rect class="whole" x="%.2f%%" y="%d" width="2" height="16"/>`+"\n",
			across(strip.Value), y-8)
	}
	h.closeChart(most, len(s.Strips))
}
