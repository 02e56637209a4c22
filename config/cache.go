package config

import (
	"os"
	"strconv"
	"strings"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// The cache holds what Load made of the present files, broken ones too:
//
//	checksum \n key \n quoted problem \n blind \n encoded set
//
// It is only ever a copy. One that is corrupt, stale or from another build is rebuilt.
const (
	cacheName    = "/rules.cache"
	maxCacheSize = 256 << 20
)

// cacheKey names the files' text and this build, which holds the built-in rules.
func cacheKey(edit string) string {
	exe, _ := os.Executable()
	info, err := os.Stat(exe)
	if err != nil {
		return ""
	}
	return edit + " " + strconv.FormatInt(info.Size(), 36) + " " + strconv.FormatInt(info.ModTime().UnixNano(), 36)
}

func readCache(sc scope.Scope, edit string, events rule.Events) (loaded Loaded, ok bool) {
	data, _ := disk.Read(sc.State+cacheName, maxCacheSize)
	sum, data, _ := strings.Cut(data, "\n")
	key, rest, _ := strings.Cut(data, "\n")
	if key == "" || key != cacheKey(edit) || sum != scope.Hash(data) {
		return Loaded{}, false
	}
	problem, rest, _ := strings.Cut(rest, "\n")
	blind, rest, _ := strings.Cut(rest, "\n")
	problem, err := strconv.Unquote(problem)
	return Loaded{Set: rule.Decode(rest, events), Edit: edit, Problem: problem, Blind: blind == "true"}, err == nil
}

func writeCache(sc scope.Scope, loaded Loaded) error {
	data := strings.Join([]string{
		cacheKey(loaded.Edit), strconv.Quote(loaded.Problem), strconv.FormatBool(loaded.Blind), string(loaded.Set.Encode()),
	}, "\n")
	return disk.Replace(sc.State+cacheName, []byte(scope.Hash(data)+"\n"+data), disk.PrivateFile)
}
