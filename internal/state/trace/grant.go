package trace

// ByUser marks a line that is no call of the hook: `hookmux allow` wrote it. Its event is
// AllowEvent, and each of its rules has the outcome event.Granted.
const ByUser Exit = "by_user"

// AllowEvent is the event of a line that `hookmux allow` wrote.
const AllowEvent = "Allow"

// The At of a rule with the outcome event.Granted.
const (
	Once   = "once"
	Always = "always"
)

// IsRun reports whether the line is a call of the hook.
func (l *Line) IsRun() bool { return l.Exit != Late && l.Exit != ByUser }
