package label

import (
	"cmp"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// AddSetting gives each point the user's latest prompt and its call's result, as far as
// the transcripts hold them. The trace keeps neither.
func AddSetting(points []*Point, stream *past.Stream, home string) {
	// More is masked than is kept, so that a secret at the edge is still known as one.
	const masked, kept = 4000, 400
	brief := func(s string) string {
		return strings.Clone(text.Ends(secret.Mask(text.Ends(strings.TrimSpace(s), masked), home), kept))
	}
	bySession := map[string][]*Point{}
	byCall := map[string][]*Point{}
	for _, p := range points {
		bySession[p.Session] = append(bySession[p.Session], p)
		byCall[p.ToolUseID] = append(byCall[p.ToolUseID], p)
	}
	for m := range stream.All() {
		switch m.Event {
		case event.UserPromptSubmit:
			if bySession[m.Session] == nil || strings.HasPrefix(m.Prompt, "<task-notification>") {
				continue
			}
			prompt := brief(m.Prompt)
			for _, p := range bySession[m.Session] {
				if p.Event != event.UserPromptSubmit && !m.Time.After(p.Time) {
					p.Prompt = prompt
				}
			}
		case event.PostToolUse, event.PostToolUseFailure:
			for _, p := range byCall[m.ToolUseID] {
				if p.ToolUseID == "" || p.Session != m.Session {
					continue
				}
				e := stream.Format.Outline(&m.Sketch, m.Start, home)
				p.Result = cmp.Or(brief(e.Output()), "(no output)")
				p.Failed = e.Failed()
			}
		}
	}
}

// Ending shows what became of the point's call, or is "" if that is not known.
func (p *Point) Ending() string {
	if p.Failed {
		return "failed: " + p.Result
	}
	return p.Result
}
