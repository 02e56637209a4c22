package config

import (
	"embed"
	"strings"

	"hookmux/gates"
	"hookmux/internal/turn/drain"
	"hookmux/nudges"
)

func builtinFolders() []embed.FS { return []embed.FS{gates.Builtin, nudges.Builtin, drain.Builtin} }

// BuiltinIDs lists what `use` can switch on: gates, nudges, then drain entries.
func BuiltinIDs() []string {
	var ids []string
	for _, folder := range builtinFolders() {
		entries, _ := folder.ReadDir("builtin")
		for _, entry := range entries {
			ids = append(ids, strings.TrimSuffix(entry.Name(), ".yaml"))
		}
	}
	return ids
}

// Builtin returns the rule file that holds a built-in and nothing else.
func Builtin(id string) (File, bool) {
	name := "builtin/" + id + ".yaml"
	for _, folder := range builtinFolders() {
		if data, err := folder.ReadFile(name); err == nil {
			return File{Name: name, Text: string(data)}, true
		}
	}
	return File{}, false
}
