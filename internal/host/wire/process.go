package wire

// Process is how a host starts a script.
type Process struct {
	Argv []string
	Dir  string
	Env  []string // NAME=value, on top of the client's own environment
}
