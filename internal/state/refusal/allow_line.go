package refusal

import (
	"os/exec"

	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// AllowLine returns what the user types in a session to allow the record with that id.
func AllowLine(id string) string { return "! " + program() + " allow " + id }

// program returns the word that starts hookmux in the user's shell.
func program() string {
	if _, err := exec.LookPath("hookmux"); err != nil {
		if path, err := paths.Executable(); err == nil {
			return text.Quote(path)
		}
	}
	return "hookmux"
}
