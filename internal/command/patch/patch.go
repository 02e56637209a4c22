// Package patch reads the format of Codex's apply_patch, which is both a tool
// and a command.
package patch

import "strings"

// Op is what a patch does to a file.
type Op uint8

// The operations.
const (
	Add Op = iota // it overwrites a file that exists
	Update
	Delete
)

// File is one file's part of a patch. Its paths are as written.
type File struct {
	Op       Op
	Path     string
	MoveTo   string // "" if it stays
	Old, New string // the lines that go and those that come, with their context
}

var headers = [...]string{
	Add:    "*** Add File:",
	Update: "*** Update File:",
	Delete: "*** Delete File:",
}

const moveHeader = "*** Move to:"

// Read returns the files of a patch, in order. It takes whatever the host might
// take for a header, an indented one too, and asks nothing else of the text.
func Read(text string) (files []File) {
	var before, after strings.Builder
	finish := func() {
		if len(files) > 0 {
			last := &files[len(files)-1]
			last.Old = before.String()
			last.New = after.String()
		}
		before.Reset()
		after.Reset()
	}
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if file, isHeader := header(trimmed); isHeader {
			finish()
			files = append(files, file)
			continue
		}
		if target, moves := strings.CutPrefix(trimmed, moveHeader); moves && len(files) > 0 {
			last := &files[len(files)-1]
			if last.MoveTo != "" { // a second one must not hide the first
				files = append(files, File{Op: Update, Path: last.Path})
				last = &files[len(files)-1]
			}
			last.MoveTo = strings.TrimSpace(target)
			continue
		}
		switch line[0] {
		case '+':
			after.WriteString(line[1:])
		case '-':
			before.WriteString(line[1:])
		case ' ':
			before.WriteString(line[1:])
			after.WriteString(line[1:])
		}
	}
	finish()
	return files
}

func header(line string) (file File, ok bool) {
	for op, prefix := range headers {
		if path, found := strings.CutPrefix(line, prefix); found {
			return File{Op: Op(op), Path: strings.TrimSpace(path)}, true
		}
	}
	return file, false
}
