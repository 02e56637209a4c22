package wire

import "github.com/tidwall/gjson"

// Rebuild returns the event of a past session, in the project at root. The
// sketch's JSON must be valid: unlike Parse, it does not check.
//
// A Response on PreToolUse stays out of the payload. It tells Changes what a
// file held before a Write, which a live hook reads from the disk.
func (s *Sketch) Rebuild(root string) *Event {
	e := &Event{Kind: &Kind{}, Raw: s.Payload(root)}
	e.decode(e.Raw)
	if e.Name == PreToolUse && s.Response != "" {
		e.response = gjson.Parse(s.Response)
	}
	return e
}
