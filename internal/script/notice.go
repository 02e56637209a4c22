package script

import (
	"os"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// A notice is words for the user that came up when no host was listening. Each is a file:
// a line with the version, and the words.
const (
	noticesDir    = "script-notices"
	noticeOpening = "1\n"
)

// leaveNotice keeps words for a later call. The same words are kept once.
func leaveNotice(state, words string) error {
	file := paths.Join(state, noticesDir, scope.Hash(words))
	return disk.Replace(file, []byte(noticeOpening+words), disk.PrivateFile)
}

// TakeNotices returns what the user has yet to be told of a scope's scripts.
// Of several hooks that ask at once, one gets each notice.
func TakeNotices(state string) (notices []string) {
	dir := paths.Join(state, noticesDir)
	if !disk.Exists(dir) {
		return nil
	}
	entries, _ := os.ReadDir(dir) // what is missed now is found the next time
	for _, entry := range entries {
		file := paths.Join(dir, entry.Name())
		contents, _ := disk.Read(file, 4<<10)
		words, readable := strings.CutPrefix(contents, noticeOpening)
		if readable && !strings.HasPrefix(entry.Name(), ".") && os.Remove(file) == nil {
			notices = append(notices, words)
		}
	}
	return notices
}
