package gemini

import (
	"cmp"
	"os"

	"github.com/tidwall/gjson"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// trusted reports whether the client trusts a survey's project. Of the user's
// entries above it the longest decides.
func trusted(s *settings.Survey) bool {
	switch forced := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); {
	case forced == "false" || os.Getenv("GEMINI_RESTRICTED_MODE") == "true":
		return false
	case forced == "true":
		return true
	}
	for _, f := range s.Files {
		if f.User && f.Get("security").Get("folderTrust.enabled").Type == gjson.False {
			return true
		}
	}
	user := scope.Scope{User: true, Home: s.Scope.Home}
	usual := paths.Join(settingsDir(user), "trustedFolders.json")
	place := settings.Place{Path: cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), usual)}
	folders, err := layout.Read(s.Scope, place)
	if err != nil {
		return false
	}
	root := disk.Resolve(s.Scope.Root)
	longest := ""
	verdict := false
	for _, key := range folders.Keys() {
		dir := paths.Clean(key.Name)
		level := folders.Get(key.Name).Str
		if level == "TRUST_PARENT" {
			dir = paths.Dir(dir)
		}
		if paths.Inside(disk.Resolve(dir), root) && len(key.Name) > len(longest) {
			longest = key.Name
			verdict = level == "TRUST_FOLDER" || level == "TRUST_PARENT"
		}
	}
	return verdict
}
