package cmd

import (
	"path"
	"strings"

	"hookmux/internal/command"
)

// loopPrefix comes before the letter of a loop's variable in the scope.
const loopPrefix = "%"

// expand fills in the variables that stand between two marks: % or, if they are delayed, !.
func (r *reader) expand(text string, mark byte) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(text, mark)
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		text = text[at+1:]
		value, size := r.reference(text, mark)
		r.Spend(len(value) + 1)
		out.WriteString(value)
		text = text[size:]
	}
}

// reference returns the value of what follows a mark, and how many bytes name it.
func (r *reader) reference(text string, mark byte) (value string, size int) {
	if mark == '%' && strings.HasPrefix(text, "%") {
		return "%", 1 // a batch file doubles it before a loop's variable
	}
	if modifiers, key := cutModifiers(text); mark == '%' && r.Params != nil && key != "" {
		size = len(modifiers) + 1
		switch at := int(key[0]) - '0'; {
		case key == "*":
			return r.Concat(r.Params[1:]).Text, size
		case 0 <= at && at < min(len(r.Params), 10):
			return r.modify(r.Params[at].Text, modifiers), size
		case 0 <= at && at < 10:
			return "", size
		}
	}
	end := strings.IndexAny(text, string(mark)+" \t\"&|<>")
	r.Spend(max(end, 0))
	if end <= 0 || text[end] != mark {
		return string(mark), 0
	}
	name, edit, edited := strings.Cut(text[:end], ":")
	if strings.ContainsAny(name, `\/~`) || (mark == '!' && !r.Binds(strings.ToUpper(name))) {
		return string(mark), 0
	}
	switch strings.ToUpper(name) {
	case "CD":
		value = r.Dir
	case "RANDOM", "DATE", "TIME", "ERRORLEVEL":
		return command.SomeName, end + 1
	default:
		if value = r.Concat(r.Environment(name)).Text; value == command.Unknown && !edited {
			r.expanded = append(r.expanded, strings.ToUpper(name))
		}
	}
	if old, with, replaces := strings.Cut(edit, "="); replaces && old != "" {
		r.Spend(len(value) * len(with))
		value = strings.ReplaceAll(value, old, with)
	} else if edited {
		value = command.Unknown
	}
	return value, end + 1
}

// cutModifiers takes apart the ~dp0 or the i that follows a percent sign.
func cutModifiers(text string) (modifiers, key string) {
	if !strings.HasPrefix(text, "~") {
		return "", text[:min(1, len(text))]
	}
	const most = len("~dpnx")
	end := 1
	for end < min(most, len(text)-1) && strings.IndexByte("dpnxf", text[end]) >= 0 &&
		command.InName(rune(text[end+1])) {
		end++
	}
	return text[:end], text[end:min(end+1, len(text))]
}

// modify returns the part of a path that modifiers ask for.
func (r *reader) modify(p, modifiers string) string {
	if len(modifiers) <= len("~") {
		return p
	}
	full := command.Resolve(r.Dir, r.WindowsPath(p))
	dir, name := path.Split(full)
	ending := path.Ext(name)
	if strings.Contains(modifiers, "f") {
		return full
	}
	stem := strings.TrimSuffix(name, ending)
	part := ""
	for _, pair := range [...][2]string{{"p", dir}, {"n", stem}, {"x", ending}} {
		if strings.Contains(modifiers, pair[0]) {
			part += pair[1]
		}
	}
	return part
}

// late fills in what is only known when a command runs: !NAME!, and the variables of loops.
func (r *reader) late(text string) string {
	var out strings.Builder
	for text = r.expand(text, '!'); ; {
		before, after, found := strings.Cut(text, "%")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		text = after
		if modifiers, key := cutModifiers(after); r.Binds(loopPrefix + key) {
			value := r.modify(r.Scalar(loopPrefix+key), modifiers)
			r.Spend(len(value))
			out.WriteString(value)
			text = after[len(modifiers)+len(key):]
		} else {
			out.WriteByte('%')
		}
	}
}
