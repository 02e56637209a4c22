package command

import (
	"path"
	"strings"
)

// Expanded text is a string in which these marks stand for what is not literal.
// They are Unicode noncharacters, so they survive joining, splitting, and a
// second trip through the parser in sh -c or eval.
const (
	unknown  = "\uFDD0" // any text
	someName = "\uFDD1" // unknown text that stays in its directory: a number, a date, a base name
	star     = "\uFDD2" // an unquoted *
	question = "\uFDD3" // an unquoted ?
	bracket  = "\uFDD4" // an unquoted [ that has its ]
	anyDirs  = "\uFDD5" // zero or more directories
	picked   = "\uFDD6" // a * of whose matches a test takes only some

	somePath = anyDirs + "/" + someName // an unknown path below a directory

	markPrefix = "\xef\xb7" // the bytes that all marks start with
)

// word is one argument, expanded.
type word struct {
	text string
	from []*Command // the substitutions whose output it holds
	pipe *stream    // for <(...), what reading it gives
}

func (w word) with(text string) word { return word{text: text, from: w.from} }

func (w word) isUnknown() bool { return isUnknown(w.text) }

func (w word) public() Word { return Word{Text: display(w.text), Unknown: isUnknown(w.text)} }

func isMarked(text string) bool { return strings.Contains(text, markPrefix) }

func isUnknown(text string) bool {
	return isMarked(text) && (strings.Contains(text, unknown) || strings.Contains(text, someName))
}

// display writes marks as the wildcards that a user would type.
func display(text string) string {
	if !isMarked(text) {
		return text
	}
	for _, pair := range [...][2]string{
		{unknown, "*"}, {someName, "*"}, {star, "*"}, {picked, "*"},
		{question, "?"}, {bracket, "["}, {anyDirs, "**"},
	} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// wild marks the wildcards in unquoted text.
func wild(text string) string {
	if !strings.ContainsAny(text, "*?[") {
		return text
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*", star), "?", question)
	end := max(strings.LastIndexByte(text, ']'), 0)
	return strings.ReplaceAll(text[:end], "[", bracket) + text[end:]
}

// resolve returns the clean path that name has in dir. The result starts with
// a slash or with the mark unknown.
func resolve(dir, name string) string {
	if !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, unknown) {
		name = path.Clean(name)
		if name != "." && dir != "/" && !strings.HasPrefix(name, "..") {
			return dir + "/" + name // dir is clean, and need not be read again at every cd
		}
		name = dir + "/" + name
	}
	if clean := path.Clean(name); strings.HasPrefix(clean, "/") || strings.HasPrefix(clean, unknown) {
		return clean
	}
	return path.Join(unknown, path.Clean("/"+name)) // .. has climbed out of the unknown start
}

// fileAt describes a resolved path.
func fileAt(resolved string) File {
	if !isMarked(resolved) {
		return File{Path: resolved}
	}
	segments := strings.Split(resolved, "/")
	for i, segment := range segments {
		if isMarked(segment) {
			segments[i] = globSegment(segment)
		}
	}
	switch {
	case segments[0] == "*" && len(segments) > 1:
		segments[0] = "**"
	case segments[0] != "":
		segments[0] = "**/" + segments[0]
	}
	some := strings.Contains(resolved, picked)
	return File{Path: strings.Join(segments, "/"), Pattern: true, Unknown: isUnknown(resolved), Some: some}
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
	if segment == anyDirs {
		return "**"
	}
	var glob strings.Builder
	classEnd, afterStar := 0, false
	for i, r := range segment {
		isStar := false
		switch char := string(r); {
		case i < classEnd:
		case char == bracket:
			classEnd = len(segment) - len(afterClass(segment[i+len(bracket):]))
			glob.WriteByte('?')
		case char == question:
			glob.WriteByte('?')
		case char == unknown || char == someName || char == star || char == picked || char == anyDirs:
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
		if !listed(": = .", ending) || !strings.Contains(members, bracket+ending) {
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
	if path.IsAbs(x) != path.IsAbs(y) || strings.Contains(x+y, unknown) || strings.Contains(x+"/"+y, "..") {
		return unknown
	}
	x, y = x+"/", y+"/"
	shared := 0
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == '/' {
			shared = i + 1
		}
	}
	if shared == 0 {
		return somePath
	}
	return x[:shared] + someName
}

// isDevice reports whether a path names a stream, not a file.
func isDevice(name string) bool {
	rest, ok := strings.CutPrefix(name, "/dev/")
	isDescriptor := strings.TrimRight(rest, "0123456789") == "fd/"
	return ok && (isDescriptor || listed("null zero tty stdin stdout stderr random urandom", rest))
}

// listed reports whether name is one of the space-separated words of list.
func listed(list, name string) bool {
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
