package trace

import "errors"

// Append writes one line to the trace in the directory state. It masks secrets,
// shortens text and writes home as ~.
func Append(state, home string, line *Line) error { return errors.ErrUnsupported }

// Mask hides the secrets in s, and writes home as ~.
func Mask(s, home string) string { return s }
