package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"hookmux/internal/host/settings"
)

// program returns the word by which the host should start this binary: its name
// if PATH leads here, else the path as it was typed. A link that a package
// manager keeps outlasts the versioned file behind it.
func program() (string, error) {
	if IsSelf(settings.Name) {
		return settings.Name, nil
	}
	if path, err := exec.LookPath(os.Args[0]); err == nil && IsSelf(path) {
		return filepath.Abs(path)
	}
	return os.Executable()
}

// IsSelf reports whether a program's name or path leads to the running binary.
func IsSelf(program string) bool {
	path, errPath := exec.LookPath(program)
	self, errSelf := os.Executable()
	theirs, errTheirs := os.Stat(path)
	ours, errOurs := os.Stat(self)
	return errors.Join(errPath, errSelf, errTheirs, errOurs) == nil && os.SameFile(ours, theirs)
}
