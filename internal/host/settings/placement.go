package settings

import "hookmux/internal/sys/scope"

// Placement returns the variables by which a hook finds a scope, wherever that is.
func Placement(sc scope.Scope) []string {
	env := []string{"CLAUDE_PROJECT_DIR=" + sc.Root}
	if sc.User {
		env = append(env, "CLAUDE_CONFIG_DIR="+sc.Dir)
	}
	return env
}
