package command

import (
	"path"
	"strings"

	"hookmux/internal/sys/paths"
)

// Expanded text is a string in which these marks stand for what is not literal.
// They are Unicode noncharacters, so they survive joining, splitting, and a
// second trip through the parser in sh -c or eval.
const (
	Unknown  = "\uFDD0" // any text
	SomeName = "\uFDD1" // unknown text that stays in its directory: a number, a date, a base name
	Star     = "\uFDD2" // an unquoted *
	question = "\uFDD3" // an unquoted ?
	bracket  = "\uFDD4" // an unquoted [ that has its ]
	AnyDirs  = "\uFDD5" // zero or more directories
	picked   = "\uFDD6" // a * of whose matches a test takes only some

	somePath = AnyDirs + "/" + SomeName // an unknown path below a directory

	markPrefix = "\xef\xb7" // the bytes that all marks start with
)

// Field is one argument, expanded.
type Field struct {
	Text string
	From []*Command // the substitutions whose output it holds
	Pipe *Stream    // for <(...), what reading it gives
	// Holds lists the variables from outside the line whose whole values are in it.
	Holds string
}

// With returns other text of the same origin.
func (w Field) With(text string) Field { return Field{Text: text, From: w.From} }

func (w Field) isUnknown() bool { return IsUnknown(w.Text) }

func (w Field) public() Word { return Word{Text: Display(w.Text), Unknown: IsUnknown(w.Text)} }

// IsMarked reports whether text holds a wildcard or an unknown part.
func IsMarked(text string) bool { return strings.Contains(text, markPrefix) }

// IsUnknown reports whether a part of text cannot be known.
func IsUnknown(text string) bool {
	return IsMarked(text) && (strings.Contains(text, Unknown) || strings.Contains(text, SomeName))
}

// Display writes marks as the wildcards that a user would type.
func Display(text string) string {
	if !IsMarked(text) {
		return text
	}
	for _, pair := range [...][2]string{
		{Unknown, "*"}, {SomeName, "*"}, {Star, "*"}, {picked, "*"},
		{question, "?"}, {bracket, "["}, {AnyDirs, "**"},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// Wild marks the wildcards in unquoted text.
func Wild(text string) string {
	if !strings.ContainsAny(text, "*?[") {
		return text
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*", Star), "?", question)
	end := max(strings.LastIndexByte(text, ']'), 0)
	return strings.ReplaceAll(text[:end], "[", bracket) + text[end:]
}

// Resolve returns the clean path that name has in dir. The result starts with
// a root or with the mark unknown.
func Resolve(dir, name string) string {
	name = paths.Form(name)
	if !paths.IsAbs(name) && !strings.HasPrefix(name, Unknown) {
		name = path.Clean(name)
		if name != "." && !paths.IsRoot(dir) && !strings.HasPrefix(name, "..") {
			return dir + "/" + name // dir is clean, and need not be read again at every cd
		}
		name = strings.TrimSuffix(dir, "/") + "/" + name
	}
	if clean := paths.Clean(name); paths.IsAbs(clean) || strings.HasPrefix(clean, Unknown) {
		return clean
	}
	return path.Join(Unknown, path.Clean("/"+name)) // .. has climbed out of the unknown start
}

// fileAt describes a resolved path.
func fileAt(resolved string) File {
	if !IsMarked(resolved) {
		return File{Path: resolved}
	}
	segments := strings.Split(resolved, "/")
	for i, segment := range segments {
		if IsMarked(segment) {
			segments[i] = globSegment(segment)
		}
	}
	switch {
	case segments[0] == "*" && len(segments) > 1:
		segments[0] = "**"
	case !paths.IsAbs(resolved):
		segments[0] = "**/" + segments[0]
	}
	some := strings.Contains(resolved, picked)
	glob := strings.Join(segments, "/")
	return File{Path: glob, Pattern: true, Unknown: IsUnknown(resolved), Some: some}
}

// Glob returns the doublestar pattern that matches what the file stands for.
// In Path a segment without wildcards is as on the disk, brackets and all.
func (f File) Glob() string {
	segments := strings.Split(f.Path, "/")
	for i, segment := range segments {
		if !f.Pattern || !strings.ContainsAny(segment, "*?") {
			segments[i] = globSegment(segment)
		}
	}
	return strings.Join(segments, "/")
}

// globSegment writes one marked segment of a path as a doublestar pattern.
func globSegment(segment string) string {
	if segment == AnyDirs {
		return "**"
	}
	var glob strings.Builder
	classEnd := 0
	afterStar := false
	for i, r := range segment {
		isStar := false
		switch char := string(r); {
		case i < classEnd:
		case char == bracket:
			classEnd = len(segment) - len(afterClass(segment[i+len(bracket):]))
			glob.WriteByte('?')
		case char == question:
			glob.WriteByte('?')
		case char == Unknown || char == SomeName || char == Star || char == picked || char == AnyDirs:
			isStar = true
			if !afterStar {
				glob.WriteByte('*')
			}
		case strings.ContainsRune(`*?[]{}\`, r):
			glob.WriteString(`\` + char)
		default:
			glob.WriteRune(r)
		}
		afterStar = isStar
	}
	return glob.String()
}

// afterClass returns what follows a class, given what follows its [. A ] that
// comes first is a member, and so is each of [:alpha:], [=a=] and [.a.].
func afterClass(text string) string {
	if strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^") {
		text = text[1:]
	}
	text = strings.TrimPrefix(text, "]")
	for {
		members, rest, _ := strings.Cut(text, "]")
		ending := members[max(len(members)-1, 0):]
		if !Listed(": = .", ending) || !strings.Contains(members, bracket+ending) {
			return rest
		}
		text = rest
	}
}

// either returns text that covers both x and y: the directory that they share,
// then an unknown name.
func either(x, y string) string {
	if x == y {
		return x
	}
	mayBeAnywhere := strings.Contains(x+y, Unknown) || strings.Contains(x+"/"+y, "..")
	if paths.Root(x) != paths.Root(y) || mayBeAnywhere {
		return Unknown
	}
	x = x + "/"
	y = y + "/"
	shared := 0
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == '/' {
			shared = i + 1
		}
	}
	if shared == 0 {
		return somePath
	}
	return x[:shared] + SomeName
}

// IsDevice reports whether a path names a stream, not a file.
func IsDevice(name string) bool {
	rest, ok := strings.CutPrefix(name, "/dev/")
	isDescriptor := strings.TrimRight(rest, "0123456789") == "fd/"
	return ok && (isDescriptor || Listed("null zero tty stdin stdout stderr random urandom", rest))
}

// Listed reports whether name is one of the space-separated words of list.
func Listed(list, name string) bool {
	if name == "" || !strings.Contains(list, name) {
		return false
	}
	for entry := range strings.SplitSeq(list, " ") {
		if entry == name {
			return true
		}
	}
	return false
}
