package event

// Outcome says what became of a rule on one event.
type Outcome string

// Outcomes of gates and nudges. Scripts and drain entries share those that fit.
const (
	Fired      Outcome = "fired"
	Shadow     Outcome = "shadow"  // would have fired
	Held       Outcome = "held"    // fired at a stop that was let go; At is budget or repeat
	Allowed    Outcome = "allowed" // fired on a call that the user had let through
	Granted    Outcome = "granted" // the user let a call past it; At is once or always
	NoMatch    Outcome = "no_match"
	NoText     Outcome = "no_text"     // there was no reply or prompt to judge
	NoEvidence Outcome = "no_evidence" // all held but the history
	Unless     Outcome = "unless"
	Exempt     Outcome = "exempt"
	Duplicate  Outcome = "duplicate" // once held it back
	Counting   Outcome = "counting"  // count held it back
	Passed     Outcome = "passed"    // its check ran and found nothing
	Skipped    Outcome = "skipped"   // At says why
	Unknown    Outcome = "unknown"   // replay only: it depends on live state
	Error      Outcome = "error"
	Timeout    Outcome = "timeout"

	Silent Outcome = "silent" // a script ran and said nothing

	Green      Outcome = "green"
	Red        Outcome = "red"        // At is budget or repeat if the stop was let go
	RedBefore  Outcome = "red_before" // it fails only as it did before; At is allowed if the user said so
	NoTests    Outcome = "no_tests"
	NotStarted Outcome = "not_started"
	Busy       Outcome = "busy" // another drain kept the lock
)

// Hit reports whether a gate, nudge or script acted, or would have.
func (o Outcome) Hit() bool { return o == Fired || o == Shadow || o == Held || o == Allowed }
