package config

import (
	"embed"
	"strings"

	"hookmux/gates"
	"hookmux/internal/state/drain"
	"hookmux/nudges"
)

func shelves() []embed.FS { return []embed.FS{gates.Builtin, nudges.Builtin, drain.Builtin} }

// BuiltinIDs lists what `use` can switch on: gates, nudges, then drain entries.
func BuiltinIDs() []string {
	var ids []string
	for _, shelf := range shelves() {
		entries, _ := shelf.ReadDir("builtin")
		for _, entry := range entries {
			ids = append(ids, strings.TrimSuffix(entry.Name(), ".yaml"))
		}
	}
	return ids
}

// Builtin returns the rule file that holds a built-in and nothing else.
func Builtin(id string) (File, bool) {
	name := "builtin/" + id + ".yaml"
	for _, shelf := range shelves() {
		if data, err := shelf.ReadFile(name); err == nil {
			return File{Name: name, Text: string(data)}, true
		}
	}
	return File{}, false
}
