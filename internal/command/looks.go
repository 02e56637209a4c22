package command

import (
	"path"
	"slices"
	"strings"
)

// The rest of the analysis looks for harm, and passes over what it does not
// know. This part vouches for a line, so it knows only what it has been told.

// Look is a path that a line reads.
type Look struct {
	Dir   string // absolute
	Name  string // as written; a .. can only be at its start
	Glob  bool   // the segments of Name are doublestar patterns
	Reach Reach
	Git   string // if git reads it, the directory in which git runs, from Dir
}

// Reach is how much a command learns of a path.
type Reach uint8

// The reaches, from the least.
const (
	Names      Reach = iota // its name and size, and those of the files below it
	Contents                // what the file holds
	Visible                 // what the files below it hold, but for hidden ones
	Everything              // what all files below it hold
)

// maxDirs is how many working directories a line that only reads may have.
const maxDirs = 8

// Looks returns every path that a line reads, if it is sure that the line does
// nothing else. If the line goes on after a cd that fails, a path is given for
// each directory that the shell may be in by then.
func (l *Line) Looks() (looks []Look, onlyReads bool) {
	if !l.literal || len(l.Commands) == 0 {
		return nil, false
	}
	dirs := []string{l.Commands[0].startDir}
	for _, c := range l.Commands {
		r := reading{}
		if !r.command(c) {
			return nil, false
		}
		if !l.GoesOn {
			dirs = []string{c.startDir}
		}
		for _, dir := range dirs {
			for _, look := range r.looks {
				look.Dir = dir
				looks = append(looks, look)
			}
		}
		if c.Program == "cd" {
			dirs = afterCd(dirs, r.operands[0])
		}
		if len(dirs) > maxDirs || IsMarked(dirs[0]) {
			return nil, false
		}
	}
	return looks, true
}

func afterCd(dirs []string, target string) []string {
	for _, dir := range dirs {
		if next := Resolve(dir, target); !slices.Contains(dirs, next) {
			dirs = append(dirs, next)
		}
	}
	return dirs
}

// reading is the words of one command, sorted by its row in readOnly.
type reading struct {
	row      *program
	rest     []Field
	flags    []string
	operands []string
	below    string // where git runs: ., or what -C names
	looks    []Look
}

func (r *reading) command(c *Command) bool {
	for _, file := range c.Files {
		if file.Redirect && (file.Write || !r.look(file.written, Contents)) {
			return false
		}
	}
	r.row = findRow(readOnly[:], c.Program)
	if r.row == nil || strings.IndexByte(c.Program, ':') > 0 {
		return false
	}
	r.rest = c.words[1:]
	switch r.row.kind {
	case finds:
		return r.find()
	case github:
		return r.gh()
	case git:
		return r.git() && r.sort() && r.useOperands()
	}
	return r.sort() && r.useOperands()
}

func (r *reading) next() string {
	text := r.rest[0].Text
	r.rest = r.rest[1:]
	return text
}

func (r *reading) has(flags string) bool {
	return slices.ContainsFunc(r.flags, func(flag string) bool { return Listed(flags, flag) })
}

// sort divides the words into flags and operands. It refuses a flag that the row lacks.
func (r *reading) sort() bool {
	for options := r.row.options != ""; len(r.rest) > 0; {
		switch text := r.next(); {
		case options && text == "--":
			options = false
		case !options || !isFlag(text):
			r.operands = append(r.operands, text)
		case (IsMarked(text) && !strings.HasPrefix(text, "--")) || !r.flagWord(text):
			return false
		}
	}
	return true
}

func (r *reading) flagWord(text string) bool {
	if strings.HasPrefix(text, "--") {
		name, value, attached := strings.Cut(text, "=")
		o, ok := r.row.find(name)
		return ok && r.flag(o, value, attached)
	}
	if strings.Trim(text[1:], "0123456789") == "" {
		_, ok := r.row.find("-0") // stands for any count
		return ok
	}
	for i := 1; i < len(text); i++ {
		o, ok := r.row.find("-" + text[i:i+1])
		if !ok {
			return false
		}
		if o.values != "" {
			attached := i+1 < len(text)
			return (!attached || r.row.traits&detached == 0) && r.flag(o, text[i+1:], attached)
		}
		r.flags = append(r.flags, o.name)
	}
	return true
}

func (r *reading) flag(o option, value string, attached bool) bool {
	r.flags = append(r.flags, o.name)
	for _, role := range []byte(o.values) {
		if !attached && role != optional {
			if len(r.rest) == 0 || IsMarked(r.rest[0].Text) { // a glob may be several words
				return false
			}
			value = r.next()
			// To BSD's programs, all that follows an operand is a file.
			if len(r.operands) > 0 && !r.look(value, Contents) {
				return false
			}
		}
		// To BSD's sed, an operand before it is the script.
		if role == code && (len(r.operands) > 0 || !r.operand(value, code, Contents)) {
			return false
		}
		attached = false
	}
	return true
}

func (r *reading) useOperands() bool {
	if listsOnly := r.row.inert; listsOnly != "" && len(r.operands) > 0 && !r.has(listsOnly) {
		return false
	}
	reach := r.reach()
	skip := 0
	paths := 0
	if r.has(r.row.instead) {
		skip = 1
	}
	for i, text := range r.operands {
		role := r.row.operand(i + skip)
		if role != data && role != code {
			paths++
		}
		if !r.operand(text, role, reach) {
			return false
		}
	}
	if r.row.kind == changesDir {
		return len(r.operands) == 1 && r.operands[0] != "" && !IsMarked(r.operands[0]) &&
			!strings.ContainsAny(r.operands[0][:1], "-+")
	}
	if paths == 0 && reach >= Visible {
		return r.look(".", reach)
	}
	return r.look(".", Names)
}

// reach returns how much the command reads of an operand that is a directory.
func (r *reading) reach() Reach {
	switch {
	case r.has(r.row.reads):
		return Everything
	case r.row.kind == compares && len(r.operands) > 0 && !slices.Contains(r.operands, "-"):
		return Everything
	case r.row.kind == searches:
		return Visible
	}
	return Contents
}

func (r *reading) operand(text string, as role, reach Reach) bool {
	switch as {
	case data:
		return !IsMarked(text)
	case code:
		return !IsMarked(text) && r.row.kind.onlyPrints(text)
	case read:
		return r.look(text, reach) && (r.row.operands != "<>" || !IsMarked(text)) && !isExtendedGlob(text)
	case presumed:
		return !isFlag(text) && r.look(text, Names) // to test, -- does not end the flags
	case revision:
		return r.pathspec(text)
	}
	return false
}

// isExtendedGlob reports whether text is a pattern under zsh's EXTENDED_GLOB, which many users set.
func isExtendedGlob(text string) bool {
	return strings.ContainsAny(text, "^#") || (IsMarked(text) && strings.Contains(text, "~"))
}

// look notes a path. It refuses a .. after a name, which a link would lead
// elsewhere, and a pattern that could match .. or go to any depth.
func (r *reading) look(name string, reach Reach) bool {
	if r.below != "" && r.below != "." && !path.IsAbs(name) {
		name = r.below + "/" + name
	}
	segments := strings.Split(name, "/")
	descended := false
	for i, segment := range segments {
		mayClimb := IsMarked(segment) && (segment[0] == '.' || strings.Contains(segment, AnyDirs))
		if mayClimb || (segment == ".." && descended) {
			return false
		}
		descended = descended || !Listed(". ..", segment)
		if IsMarked(name) {
			segments[i] = globSegment(segment)
		}
	}
	glob := strings.Join(segments, "/")
	r.looks = append(r.looks, Look{Name: glob, Glob: IsMarked(name), Reach: reach, Git: r.below})
	if IsMarked(name) { // a pattern that matches nothing stands for itself, as app/[id] does
		r.looks = append(r.looks, Look{Name: Display(name), Reach: reach, Git: r.below})
	}
	return true
}
