package gemini

import (
	"net/url"
	"os"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// paths returns the files that a file tool may work on. The payload has the path
// as the model wrote it, and the host resolves that only after its hooks.
func (p *payload) paths() []string {
	e := &p.Event
	if edited := p.Response.Get("returnDisplay.filePath").Str; edited != "" && e.Class == event.Write {
		return []string{p.Absolute(edited)}
	}
	written := p.withoutMention(strings.ReplaceAll(p.Arg(p.Tool.Path).Str, "\x00", ""))
	path := p.Absolute(written)
	if decoded, err := url.PathUnescape(path); err == nil {
		path = p.Absolute(decoded)
	}
	searches := e.Tool == replaceTool && e.Is(event.BeforeCall) && p.Arg(p.Tool.Old).Str != ""
	if searches && written != "" && !paths.IsAbs(written) && !disk.Exists(p.Absolute(written)) {
		return append(search(e.Cwd, strings.ReplaceAll(written, `\`, "/")), path)
	}
	return []string{path}
}

// withoutMention drops the @ with which a prompt names a file, unless it is part of a
// name on the disk.
func (p *payload) withoutMention(path string) string {
	rest, mentioned := strings.CutPrefix(path, "@")
	first, _, _ := strings.Cut(rest, "/")
	if !mentioned || disk.Exists(p.Absolute(path)) || (first != "" && disk.Exists(p.Absolute("@"+first))) {
		return path
	}
	if rest = strings.TrimLeft(rest, `/\`); rest != "" {
		return rest
	}
	return path
}

// search lists the files below root whose path ends as given, nearest first. The
// host looks in 50 folders that git does not ignore, so this looks in far more.
func search(root, ending string) (found []string) {
	const most = 2000
	queue := []string{root}
	for i := 0; i < min(len(queue), most); i++ {
		entries, _ := os.ReadDir(queue[i])
		for _, entry := range entries {
			name := entry.Name()
			path := paths.Join(queue[i], name)
			switch {
			case entry.IsDir() && name != ".git" && name != "node_modules":
				queue = append(queue, path)
			case !entry.IsDir() && name == paths.Base(ending) && strings.HasSuffix(path, ending):
				found = append(found, path)
			}
		}
	}
	return found
}
