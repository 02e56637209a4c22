package wire

import (
	"strings"

	"hookmux/internal/command/patch"
	"hookmux/internal/event"
)

// DescribePatch lists every file of a call of apply_patch, and both ends of a move.
func (p *Payload) DescribePatch(text string) {
	e := &p.Event
	for _, file := range patch.Read(text) {
		path := p.Absolute(file.Path)
		if file.Op == patch.Delete || file.MoveTo != "" {
			e.Touch(path, event.Deletes)
			p.Patch = append(p.Patch, event.Change{Path: path})
			path = p.Absolute(file.MoveTo)
		}
		if path != "" {
			e.Touch(path, event.Writes)
			change := event.Change{Path: path, Old: file.Old, New: file.New}
			change.Whole = file.Op == patch.Add && !e.Is(event.HasOutput)
			p.Patch = append(p.Patch, change)
		}
	}
}

// patchLabel names all the files of a patch.
func (p *Payload) patchLabel() string {
	paths := make([]string, len(p.Patch))
	for i, change := range p.Patch {
		paths[i] = change.Path
	}
	return strings.Join(paths, " ")
}

// patchMember lets a patch stand for an Edit and a Write of each of its files.
func (p *Payload) patchMember(path, file string) (value string) {
	for _, change := range p.Patch {
		switch {
		case change.Path != file:
		case path == OldMember:
			value += change.Old
		default:
			value += change.New
		}
	}
	return value
}

// SketchPatch returns the patch that makes a sketch's edit, or writes its file.
func SketchPatch(s *event.Sketch) string {
	body := "*** Add File: " + s.Path + "\n" + marked("+", s.Content)
	if s.Old != "" || s.New != "" {
		body = "*** Update File: " + s.Path + "\n@@\n" + marked("-", s.Old) + marked("+", s.New)
	}
	return "*** Begin Patch\n" + body + "*** End Patch\n"
}

func marked(mark, text string) (lines string) {
	for line := range strings.Lines(text) {
		lines += mark + strings.TrimSuffix(line, "\n") + "\n"
	}
	return lines
}
