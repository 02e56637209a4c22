package page

import (
	"cmp"

	"hookmux/internal/text"
)

// Charts measure across in percent and down in pixels, so that they fit any
// width and their text keeps its size.

func (b Bars) draw(h *html) {
	const most, pitch, thickness, longestLabel = 12, 36, 8, 44
	bars := b.Bars[:min(len(b.Bars), most)]
	top := b.Whole
	for _, bar := range bars {
		top = max(top, bar.Value, bar.High)
	}
	across := func(value float64) float64 { return 100 * value / cmp.Or(top, 1) }
	h.openChart(b.Title, len(bars)*pitch)
	for i, bar := range bars {
		baseline := i*pitch + 13
		y := baseline + 6
		h.put(`<g><title>%s: %s</title>`, bar.Label, bar.Text)
		h.caption(baseline, text.Head(bar.Label, longestLabel), bar.Text)
		if b.Whole > 0 {
			h.put(`<rect class="track" y="%d" width="100%%" height="%d" rx="2"/>`, y, thickness)
		} else {
			h.put(`<rect class="track" y="%d" width="100%%" height="1"/>`, y+thickness-1)
		}
		if bar.High > 0 {
			h.put(`<rect class="range" x="%.2f%%" y="%d" width="%.2f%%" height="%d" rx="2"/>`,
				across(bar.Low), y, across(bar.High-bar.Low), thickness)
			h.put(`<circle class="mark" cx="%.2f%%" cy="%d" r="5"/>`, across(bar.Value), y+thickness/2)
		} else {
			h.put(`<rect class="mark" y="%d" width="%.2f%%" height="%d" rx="2"/>`,
				y, across(bar.Value), thickness)
		}
		h.put("</g>\n")
	}
	h.closeChart(most, len(b.Bars))
}

func (t Timeline) draw(h *html) {
	const above, plot, below, widest, fill = 20, 110, 20, 8.0, 0.8
	top := 0
	for _, step := range t.Steps {
		top = max(top, step.Count)
	}
	slot := 100 / float64(len(t.Steps))
	width := min(slot*fill, widest)
	h.openChart(t.Title, above+plot+below)
	h.put(`<text class="soft" y="%d">%s</text>`, above-6, text.Count(top))
	for _, y := range []int{above, above + plot} {
		h.put(`<rect class="track" y="%d" width="100%%" height="1"/>`, y)
	}
	for i, step := range t.Steps {
		height := plot * float64(step.Count) / float64(max(top, 1))
		h.put(`<rect class="mark" x="%.2f%%" y="%.1f" width="%.2f%%" height="%.1f" rx="1">`,
			slot*(float64(i)+0.5)-width/2, above+plot-height, width, height)
		h.put("<title>%s: %s</title></rect>\n", step.Label, text.Count(step.Count))
	}
	const label = `<text class="soft" x="%d%%" y="%d" text-anchor="%s">%s</text>`
	if last := len(t.Steps) - 1; last == 0 {
		h.put(label, 50, above+plot+below-3, "middle", t.Steps[0].Label)
	} else {
		h.put(label, 0, above+plot+below-3, "start", t.Steps[0].Label)
		h.put(label, 100, above+plot+below-3, "end", t.Steps[last].Label)
	}
	h.put("</svg></figure>\n")
}

func (h *html) openChart(title string, height int) {
	h.put(`<figure><figcaption>%s</figcaption><svg role="img" aria-label="%[1]s" width="100%%" height="%d">`+"\n",
		title, height)
}

// closeChart says so if only the first of all rows were drawn.
func (h *html) closeChart(first, all int) {
	h.put("</svg>")
	if all > first {
		h.put("<small>The first %d of %d.</small>", first, all)
	}
	h.put("</figure>\n")
}

// caption writes a row's label on the left, and its figures on the right.
func (h *html) caption(baseline int, label, figures string) {
	h.put(`<text y="%d">%s</text>`, baseline, label)
	h.put(`<text class="soft" x="100%%" y="%d" text-anchor="end">%s</text>`, baseline, figures)
}
