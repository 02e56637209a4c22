package command

import (
	"cmp"
	"slices"
	"strings"
)

// The parts of find's expression that only choose and print.
const (
	findChoices = "( ) ! -not -a -and -o -or -print -print0 -prune -empty -true -false -depth -ls " +
		"-quit -readable -writable -executable -xdev"
	findValued = findNames + " -type -maxdepth -mindepth -regex -iregex -regextype -size -perm " +
		"-user -group -mtime -mmin -atime -amin -ctime -cmin -newermt -printf"
)

func (r *reading) find() bool {
	ok := r.look(".", Names)
	for ok && len(r.rest) > 0 && !isFlag(r.rest[0].Text) && !Listed("( !", r.rest[0].Text) {
		ok = r.look(r.next(), Names)
	}
	for ok && len(r.rest) > 0 {
		switch primary := r.next(); {
		case Listed(findChoices, primary):
		case len(r.rest) == 0 || IsMarked(r.rest[0].Text):
			return false
		case primary == "-newer":
			ok = r.look(r.next(), Names)
		default:
			ok = Listed(findValued, primary)
			r.next()
		}
	}
	return ok
}

// git moves on to the row of git's subcommand.
func (r *reading) git() bool {
	if slices.ContainsFunc(r.rest, func(w Field) bool { return namesSignature(w.Text) }) {
		return false
	}
	for len(r.rest) > 0 && isFlag(r.rest[0].Text) {
		switch flag := r.next(); {
		case Listed("-P --no-pager --no-optional-locks", flag):
		case flag == "-C" && r.below == "" && len(r.rest) > 0 && !IsMarked(r.rest[0].Text):
			r.below = r.next()
		default:
			return false
		}
	}
	r.below = cmp.Or(r.below, ".")
	return r.descend("git")
}

// descend moves on to the row of the subcommands that follow, and reports whether there is one.
func (r *reading) descend(key string) bool {
	for len(r.rest) > 0 && !strings.Contains(r.rest[0].Text, ":") {
		row := findRow(readOnly[:], key+":"+r.rest[0].Text)
		if row == nil {
			break
		}
		r.row = row
		key = key + ":" + r.next()
	}
	return r.row.traits&nested == 0
}

// namesSignature reports whether a format of git's would start gpg.
func namesSignature(format string) bool {
	return containsAny(format, "%G %+G %-G signature") || strings.Contains(format, "% G")
}

// pathspec notes a word of git's, which may be a revision, a pattern or REVISION:PATH.
func (r *reading) pathspec(text string) bool {
	if strings.HasPrefix(text, ":") {
		return strings.IndexAny(text, "!^") == 1 || strings.HasPrefix(text, ":(exclude)")
	}
	name := text[strings.LastIndexByte(text, ':')+1:]
	if strings.Contains(text, `\`) || !r.look(Wild(text), Contents) {
		return false
	}
	return name == text || r.look(name, Contents)
}

func containsAny(text, list string) bool {
	for part := range strings.SplitSeq(list, " ") {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// onlyPrints reports whether a program in the language of sed, awk, jq or printf
// can do no more than print what it is given.
func (k kind) onlyPrints(code string) bool {
	switch k {
	case sed:
		return sedOnlyPrints(code)
	case awk:
		_, printing, _ := strings.Cut(code, "print") // before that, > and | only compare
		return !strings.ContainsAny(printing, ">|") && !strings.ContainsAny(code, "@\n") &&
			!containsAny(code, "system getline extension ENVIRON ARG SYMTAB")
	case jq:
		return !slices.ContainsFunc(strings.FieldsFunc(code, func(r rune) bool { return !IsLetter(r) }),
			func(name string) bool { return Listed("env ENV import include modulemeta", name) })
	}
	// Any other directive can set a variable.
	rest := strings.NewReplacer("%s", "", `\n`, "", `\t`, "").Replace(code)
	return !isFlag(code) && !strings.ContainsAny(rest, `%\`)
}

// sedOnlyPrints knows addresses, s/old/new/ and the commands that print or skip lines.
func sedOnlyPrints(script string) bool {
	if strings.Contains(script, "\n") || containsAny(script, `\\ \c`) {
		return false
	}
	for script != "" {
		parts := 0
		end := "/"
		switch {
		case len(script) > 1 && script[0] == 's' && strings.Contains("/|#", script[1:2]):
			parts = 2
			end = script[1:2]
			script = script[2:]
		case script[0] == '/':
			script = script[1:]
			parts = 1
		case strings.Contains("0123456789,$;!+ ={}pdqg", script[:1]):
			script = script[1:]
		default:
			return false
		}
		for range parts {
			part, rest, closed := strings.Cut(script, end)
			if !closed || mayGoOn(part) {
				return false
			}
			script = rest
		}
	}
	return true
}

// mayGoOn reports whether the delimiter after a part of a sed command could be escaped, or
// stand in a class.
func mayGoOn(part string) bool {
	for _, class := range strings.Split(part, "[")[1:] {
		if strings.IndexByte(strings.TrimPrefix(class, "^"), ']') < 1 {
			return true
		}
	}
	return strings.HasSuffix(part, `\`)
}
