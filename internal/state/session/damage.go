package session

import (
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
)

const (
	// A witness is an empty file beside another, which shows when that one has been deleted.
	witnessSuffix = ".kept"
	// damageName lists the damaged files until the user has been told.
	damageName = "damaged"
)

func (s *Session) witness(name string) { _ = disk.Touch(s.Path(name + witnessSuffix)) }

func (s *Session) witnessed(name string) bool { return disk.Exists(s.Path(name + witnessSuffix)) }

func (s *Session) noteDamage(name string) {
	if !s.readOnly {
		s.damaged = true
		_, _ = disk.Append(s.Path(damageName), []byte(name+"\n")) // a full disk still makes the file
	}
}

// Damage returns the files that were found corrupt or deleted: by this call or,
// if earlier is set, by any call that could not tell the user. They are reported
// until a call that asked has answered.
func (s *Session) Damage(earlier bool) (paths []string) {
	path := s.Path(damageName)
	if !s.damaged && (!earlier || !disk.Exists(path)) {
		return nil
	}
	list, _ := disk.Read(path, maxDocument)
	for _, name := range strings.Fields(list) {
		paths = append(paths, s.Path(name))
	}
	if paths == nil {
		paths = []string{s.dir}
	}
	s.Later(func() error {
		s.Drop(damageName)
		return nil
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}
