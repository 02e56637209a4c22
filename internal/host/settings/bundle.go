package settings

import (
	"fmt"
	"strings"

	"github.com/goccy/go-json"
	"gopkg.in/yaml.v3"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// Bundle is a plugin, a skill or an agent, with the hooks that it brings.
type Bundle struct {
	Name     string // with its kind, as in "plugin lint"
	Why      string // its hooks cannot become scripts
	Variable string // by which its hooks find Dir; "" if there is none
	Dir      string
	Handlers []Handler
	Err      error // why some of its hooks cannot be read, as file:line:col: cause; next step
}

// Expand fills in the bundle's folder in a word of one of its hooks.
func (b Bundle) Expand(word string) string {
	if b.Variable == "" {
		return word
	}
	return strings.ReplaceAll(word, "${"+b.Variable+"}", b.Dir)
}

// onlyHooks blanks the lines of other keys, in which the host forgives more than YAML does.
func onlyHooks(matter string) string {
	lines := strings.Split(matter, "\n")
	inside := false
	for i, line := range lines {
		if line != "" && !strings.ContainsRune(" \t\r#", rune(line[0])) {
			inside = strings.HasPrefix(line, "hooks:")
		}
		if !inside {
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

// FrontMatter returns the hooks in the YAML that opens a Markdown file. It has none if it
// cannot be read.
func (l *Layout) FrontMatter(sc scope.Scope, path string) []Handler {
	saved, _ := disk.Read(path, MaxSize)
	matter := strings.TrimPrefix(saved, byteOrderMark)
	if !strings.HasPrefix(matter, "---") {
		return nil
	}
	matter, _, _ = strings.Cut(matter, "\n---")
	matter = onlyHooks(matter)
	var values struct {
		Hooks any `json:"hooks"`
	}
	if yaml.Unmarshal([]byte(matter), &values) != nil {
		return nil
	}
	asJSON, err := json.Marshal(values)
	if err != nil {
		return nil
	}
	f, err := l.Parse(Place{Path: path}, sc.Show(path), string(asJSON))
	if err != nil {
		return nil
	}
	var nodes struct {
		Hooks map[string][]struct{ Hooks []yaml.Node }
	}
	_ = yaml.Unmarshal([]byte(matter), &nodes) // what has another shape keeps the first line
	handlers := f.Handlers()
	for i, h := range handlers {
		if groups := nodes.Hooks[h.Event]; h.group < len(groups) && h.index < len(groups[h.group].Hooks) {
			handlers[i].Position = fmt.Sprintf("%s:%d", f.Name, groups[h.group].Hooks[h.index].Line)
		}
	}
	return handlers
}
