package verify

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
	"hookmux/internal/verb/verify/cases"
)

// sources returns a script's command, the files that it names, and the helpers and lists
// that those name in turn.
func (c *Check) sources(s *subject) []cases.Source {
	const largest, most = 1 << 20, 40
	handlers := register.Script(s.host, s.script)
	if handlers == nil {
		return nil // its host has none of its events
	}
	h := handlers[0]
	command := cases.Source{Name: s.script.ID, Text: h.Command}
	for _, arg := range h.Args {
		command.Text += " " + text.Quote(arg)
	}
	sources := []cases.Source{command}
	var paths []string
	for _, word := range slices.Concat(h.Files(), h.Words()) {
		paths = append(paths, settings.Locate(c.sc, word))
	}
	for i := 0; i < len(paths) && len(sources) < most; i++ {
		contents, err := disk.Read(paths[i], largest)
		if err != nil || strings.Contains(contents, "\x00") || slices.Contains(paths[:i], paths[i]) {
			continue
		}
		source := cases.Source{
			Name: c.sc.Show(paths[i]), Text: contents, Notation: notation(paths[i], contents),
		}
		sources = append(sources, source)
		paths = append(paths, neighbours(paths[i], contents)...)
	}
	return sources
}

// neighbours returns the files beside a script, or one folder down, that it names or imports.
func neighbours(script, code string) (files []string) {
	imports := regexp.MustCompile(`(?m)^.*\b(import|require)\b.*$`).FindAllString(code, -1)
	imported := regexp.MustCompile(`[\w-]+`).FindAllString(strings.Join(imports, "\n"), -1)
	code = regexp.MustCompile(`(?m)^\s*(#|//|\*).*$`).ReplaceAllString(code, "")
	words := regexp.MustCompile(`[\w.-]*\w`).FindAllString(code, -1)
	dir := paths.Dir(script)
	for _, glob := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(dir), glob) // the pattern is sound
		for _, name := range names {
			base := paths.Base(name)
			ext := paths.Ext(name)
			isModule := settings.IsScript(name) && slices.Contains(imported, strings.TrimSuffix(base, ext))
			isNamed := ext != "" && ext != base && slices.Contains(words, base)
			if isModule || isNamed {
				files = append(files, paths.Join(dir, name))
			}
		}
	}
	return files
}

func notation(path, contents string) cases.Notation {
	first, _, _ := strings.Cut(contents, "\n")
	switch ext := paths.Ext(path); {
	case ext == ".sh" || ext == ".bash" || (strings.HasPrefix(first, "#!") && strings.Contains(first, "sh")):
		return cases.Shell
	case ext == ".json" || settings.IsScript(path) || strings.HasPrefix(first, "#!"):
		return cases.Program
	case ext == "":
		return cases.Shell
	}
	return cases.List
}
