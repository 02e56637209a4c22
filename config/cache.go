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
//	checksum \n key \n links \n quoted problem \n blind \n digest \n encoded set
//
// The links, three quoted words each, say which other files to read without
// parsing any. The cache is only ever a copy: one that is corrupt, stale or from
// another build is rebuilt.
const (
	cacheName    = "/rules.cache"
	maxCacheSize = 256 << 20
)

// cache is the file, taken apart as far as is needed to look at the rule files.
type cache struct {
	key, rest string
	links     []link
}

// cacheKey names the files' text and this build, which holds the built-in rules.
func cacheKey(edit string) string {
	exe, _ := os.Executable()
	info, err := os.Stat(exe)
	if err != nil {
		return ""
	}
	size := strconv.FormatInt(info.Size(), 36)
	changed := strconv.FormatInt(info.ModTime().UnixNano(), 36)
	return edit + " " + size + " " + changed
}

func readCache(sc scope.Scope) (c cache) {
	data, _ := disk.Read(sc.State+cacheName, maxCacheSize)
	sum, data, _ := strings.Cut(data, "\n")
	if sum != scope.Hash(data) {
		return cache{}
	}
	var words string
	c.key, data, _ = strings.Cut(data, "\n")
	words, c.rest, _ = strings.Cut(data, "\n")
	next := func() string {
		quoted, _ := strconv.QuotedPrefix(words)
		words = words[len(quoted):]
		word, _ := strconv.Unquote(quoted)
		return word
	}
	for from := next(); from != ""; from = next() {
		c.links = append(c.links, link{from: from, at: next(), target: next()})
	}
	return c
}

// linksOf returns what a file extended when the cache was written. If the file
// has changed since, the key will not fit.
func (c cache) linksOf(file File) (links []link) {
	for _, l := range c.links {
		if l.from == file.Name {
			links = append(links, l)
		}
	}
	return links
}

func (c cache) load(edit string, events rule.Events) (loaded Loaded, ok bool) {
	if c.key == "" || c.key != cacheKey(edit) {
		return Loaded{}, false
	}
	problem, rest, _ := strings.Cut(c.rest, "\n")
	blind, rest, _ := strings.Cut(rest, "\n")
	digest, rest, _ := strings.Cut(rest, "\n")
	problem, err := strconv.Unquote(problem)
	if err != nil {
		return Loaded{}, false
	}
	return Loaded{
		Set: rule.Decode(rest, events), Edit: edit, Digest: Digest(digest),
		Problem: problem, Blind: blind == "true",
	}, true
}

func writeCache(sc scope.Scope, loaded Loaded, links []link) error {
	var words strings.Builder
	for _, l := range links {
		words.WriteString(strconv.Quote(l.from) + strconv.Quote(l.at) + strconv.Quote(l.target))
	}
	data := strings.Join([]string{
		cacheKey(loaded.Edit), words.String(),
		strconv.Quote(loaded.Problem), strconv.FormatBool(loaded.Blind),
		string(loaded.Digest), string(loaded.Set.Encode()),
	}, "\n")
	return disk.Replace(sc.State+cacheName, []byte(scope.Hash(data)+"\n"+data), disk.PrivateFile)
}
