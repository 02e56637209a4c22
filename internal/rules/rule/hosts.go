package rule

import "hookmux/internal/host"

// RunsUnder reports whether the rule is meant for a host. A script is for the one whose payloads it reads.
func (r *Rule) RunsUnder(name string) bool { return r.Class != Script || name == host.Default().Name() }
