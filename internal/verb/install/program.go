package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/scope"
)

// program returns the word by which the host should start this binary: as the
// project's npm package, by its name if PATH leads here, else by the path as it
// was typed. A link that a package manager keeps outlasts the versioned file behind it.
func program(sc scope.Scope) (string, error) {
	if isPackaged(sc) {
		return settings.Packaged, nil
	}
	if IsSelf(settings.Name) {
		return settings.Name, nil
	}
	if path, err := exec.LookPath(os.Args[0]); err == nil && IsSelf(path) {
		return filepath.Abs(path)
	}
	return os.Executable()
}

// isPackaged reports whether the running binary is the one that npm installed for the project.
func isPackaged(sc scope.Scope) bool {
	return !sc.User && IsSelf(settings.Call{Program: settings.Packaged}.Path(sc))
}

// IsSelf reports whether a program's name or path leads to the running binary.
func IsSelf(program string) bool {
	path, errPath := exec.LookPath(program)
	self, errSelf := os.Executable()
	theirs, errTheirs := os.Stat(path)
	ours, errOurs := os.Stat(self)
	return errors.Join(errPath, errSelf, errTheirs, errOurs) == nil && os.SameFile(ours, theirs)
}
