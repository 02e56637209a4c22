package backup

import (
	"io/fs"
	"os"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const (
	usualMode  fs.FileMode = 0o644
	ownerBits  fs.FileMode = 0o700
	groupBits  fs.FileMode = 0o070
	othersBits fs.FileMode = 0o007
	searchBits fs.FileMode = 0o111
)

// narrow takes from the file the permissions that its Source does not grant, before the
// text arrives. It returns the mode for a file that does not exist yet.
func (c Change) narrow() (fs.FileMode, error) {
	if c.Source == "" {
		return usualMode, nil
	}
	most := granted(disk.Resolve(c.Source), disk.Resolve(c.Path))
	if info, err := os.Stat(c.Path); err == nil && info.Mode().Perm()&^most != 0 {
		return 0, os.Chmod(c.Path, info.Mode().Perm()&most)
	}
	return usualMode & most, nil
}

// granted returns the most that a target may permit, if nobody is to gain access to
// the text of a source. That may be private through a folder which the target is not in.
func granted(source, target string) fs.FileMode {
	info, err := os.Stat(source)
	if err != nil {
		return ownerBits
	}
	most := info.Mode().Perm() | ownerBits
	for dir := range paths.Upward(paths.Dir(source)) {
		info, err := os.Stat(dir)
		if err != nil || paths.Inside(dir, target) {
			break
		}
		for _, class := range [...]fs.FileMode{groupBits, othersBits} {
			if info.Mode()&class&searchBits == 0 {
				most &^= class
			}
		}
	}
	return most
}
