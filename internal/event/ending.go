package event

// Ending is what a script left behind. Its host says what answer that is.
type Ending struct {
	Command        string // as the host names the script in a refusal
	Code           int    // -1 if it never started or died of a signal
	Stdout, Stderr string
	Cut            bool // Stdout lacks its middle
	TimedOut       bool
	FailClosed     bool // its failure is to count as a refusal
}
