package rule

import (
	"slices"
	"time"
)

// Script is an existing hook, which package script runs unchanged.
type Script struct {
	Trigger
	If     string   // as in the host's settings
	Hosts  []string // those whose payloads it was written for
	Budget bool     // its refusals of a stop count toward the Stop budget
	Invocation
}

// Invocation is what a script starts, and how.
type Invocation struct {
	// Command is a line for the host's shell, and no template. With Direct it is a
	// program, Args are its arguments, and no shell is started.
	Command string
	Direct  bool
	Args    []string

	Timeout     time.Duration // 0 is the host's default
	FailClosed  bool          // on_failure: block
	AlwaysStart bool          // predict: false
	Background  bool          // nobody waits for it, or hears its answer
}

// RunsUnder reports whether the script is for a host.
func (s *Script) RunsUnder(host string) bool { return slices.Contains(s.Hosts, host) }

// Words returns the command with its arguments.
func (i *Invocation) Words() []string { return append([]string{i.Command}, i.Args...) }

// Replaces reports whether a rule is written to take a script's place.
func (s *Set) Replaces(script string) bool {
	return slices.ContainsFunc(s.Rules, func(r Rule) bool { return r.Replaces == script })
}
