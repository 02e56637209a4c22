package install

import (
	"os"
	"os/exec"

	"hookmux/internal/host/settings"
	"hookmux/internal/report/probe"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// program returns the word by which the host should start this binary: as the
// project's npm package, by its name if PATH leads here, else by the path as it
// was typed. A link that a package manager keeps outlasts the versioned file behind it.
func program(sc scope.Scope) (string, error) {
	if isPackaged(sc) {
		return settings.Packaged, nil
	}
	if probe.IsSelf(settings.Name) {
		return settings.Name, nil
	}
	if path, err := exec.LookPath(os.Args[0]); err == nil && probe.IsSelf(path) {
		return paths.Abs(path), nil
	}
	return paths.Executable()
}

// isPackaged reports whether the running binary is the one that npm installed for the project.
func isPackaged(sc scope.Scope) bool {
	return !sc.User && probe.IsSelf(settings.Call{Program: settings.Packaged}.Path(sc))
}
