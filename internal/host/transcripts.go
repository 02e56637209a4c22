package host

import (
	"hookmux/internal/host/claude"
	"hookmux/internal/host/claude/transcript"
	"hookmux/internal/host/past"
)

// Transcripts returns the format of a host's transcripts, if hookmux can read them.
func Transcripts(h Host) (format past.Format, ok bool) {
	if h.Name() == claude.Name {
		return transcript.Format{}, true
	}
	return nil, false
}

// TranscriptsFor returns the format of h's transcripts or, if it has none, of the first host
// that has. Rules are the same under every host, so any host's past can try them.
func TranscriptsFor(h Host) past.Format {
	for _, candidate := range append([]Host{h}, All[:]...) {
		if format, ok := Transcripts(candidate); ok {
			return format
		}
	}
	return nil
}
