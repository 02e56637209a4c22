// Package settings reads and edits the host's settings files.
package settings

import (
	"hookmux/internal/rule"
	"hookmux/internal/scope"
)

// Unregistered returns the events that a rule set needs, but for which none of
// the scope's settings files runs hookmux.
func Unregistered(sc scope.Scope, set *rule.Set) rule.Events { return 0 }
