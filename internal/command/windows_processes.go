package command

import (
	"path"
	"slices"
	"strings"
)

// The programs of Windows that end processes.

func (a *Analysis) taskkill(c *Command, words []Field) {
	var images, ids []Field
	var filtered, ofUser bool
	for i, w := range words[:max(len(words)-1, 0)] {
		switch next := words[i+1]; strings.ToLower(strings.TrimLeft(w.Text, "/-")) {
		case "im":
			images = append(images, next)
		case "pid":
			ids = append(ids, next)
		case "fi":
			if image, ok := strings.CutPrefix(strings.ToLower(next.Text), "imagename eq "); ok {
				images = append(images, next.With(image))
			} else if strings.HasPrefix(image, "username") {
				ofUser = true
			} else {
				filtered = true
			}
		}
	}
	switch {
	case filtered:
		a.Like(c, "kill", Field{Text: SomeName})
	case ids != nil:
		a.Like(c, "kill", ids...)
	case ofUser && images == nil:
		a.KillNamed(c, []Field{{Text: Star}})
	default:
		a.KillNamed(c, images)
	}
}

// wmic follows wmic process [where FILTER] delete, and call terminate.
func (a *Analysis) wmic(c *Command, words []Field) {
	text := strings.ToLower(a.Concat(words).Text)
	_, rest, _ := strings.Cut(text, "process ")
	for _, verb := range [...]string{"delete", "call terminate"} {
		filter, ends := strings.CutSuffix(strings.TrimSuffix(rest, " /nointeractive"), verb)
		if !ends {
			continue
		}
		if name, ok := ProcessesWhere(strings.TrimPrefix(filter, "where")); ok {
			a.KillNamed(c, []Field{{Text: name}})
		} else {
			a.Like(c, "kill", Field{Text: SomeName})
		}
	}
}

// ProcessesWhere returns the name that a filter of WMI asks for, if it asks for nothing else.
func ProcessesWhere(filter string) (name string, ok bool) {
	separates := func(r rune) bool { return strings.ContainsRune(` ='"()`, r) }
	words := strings.FieldsFunc(strings.ToLower(filter), separates)
	words = slices.DeleteFunc(words, func(word string) bool { return word == "like" })
	switch {
	case len(words) == 0:
		return Star, true
	case len(words) == 2 && words[0] == "name":
		return strings.Trim(words[1], "%"), true
	}
	return "", false
}

// KillNamed lists the twins of a command that ends every process with one of some names.
func (a *Analysis) KillNamed(c *Command, names []Field) {
	for _, w := range names {
		name := strings.ToLower(w.Text)
		if path.Ext(name) == ".exe" {
			name = strings.TrimSuffix(name, ".exe")
		}
		if name = strings.Trim(name, "*"+Star); name == "" {
			a.Like(c, "kill -9 -1")
		} else {
			a.Like(c, "pkill", w.With(name))
		}
	}
}
