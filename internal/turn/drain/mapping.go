package drain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

// mapping is a rule.Mapping, ready to use.
type mapping struct {
	from     []*regexp.Regexp // each way to read From
	anywhere bool             // From has no slash, so it can also match a file's name alone
	to       []string
	finder   *find.Finder
	listed   map[search]bool // the globs whose matches have been given, and whether there were any
}

// search is a glob, for a run in dir.
type search struct{ dir, glob string }

// foldersOf ends the name of the group that holds a placeholder's folders.
const foldersOf = "__folders"

func compileMapping(m rule.Mapping, f *find.Finder) mapping {
	compiled := mapping{
		anywhere: !strings.Contains(m.From, "/"), to: m.To, finder: f, listed: map[search]bool{},
	}
	from := strings.TrimPrefix(m.From, "./")
	if strings.HasSuffix(from, "/") {
		from += "**"
	}
	for _, form := range []string{from, hoist(from)} {
		if re, err := regexp.Compile("(?s)^" + expression(form) + "$"); err == nil {
			compiled.from = append(compiled.from, re)
		}
	}
	return compiled
}

// placeholder returns the name of the placeholder with which s starts, or "".
func placeholder(s string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	body, opened := strings.CutPrefix(s, "{")
	name, _, closed := strings.Cut(body, "}")
	if !opened || !closed || strings.Trim(name, letters) != "" {
		return ""
	}
	return name
}

// cut returns the placeholder with which s starts, whether it stands for
// folders, and what follows. Folders bring their own last slash.
func cut(s string) (name string, folders bool, rest string) {
	name = placeholder(s)
	if name == "" {
		return "", false, s
	}
	rest = s[len(name)+2:]
	if name == "dir" || strings.HasSuffix(name, foldersOf) {
		return name, true, strings.TrimPrefix(rest, "/")
	}
	return name, false, rest
}

// hoist moves the folders of a placeholder in front of the file name that holds
// it, so that tests/test_{name}.py is tests/a/test_b.py for the name a/b.
func hoist(glob string) string {
	dir, file := paths.Split(glob)
	for i := range len(file) {
		if name, folders, _ := cut(file[i:]); name != "" && name != "base" && !folders {
			return dir + "{" + name + foldersOf + "}/" + file
		}
	}
	return glob
}

// expression translates a glob with placeholders into a regular expression.
func expression(glob string) string {
	var out strings.Builder
	depth := 0 // of {a,b}
	for rest := glob; rest != ""; {
		name, folders, after := cut(rest)
		if name == "" {
			var piece string
			piece, rest = globPiece(rest, &depth)
			out.WriteString(piece)
			continue
		}
		stands := ".+"
		if folders {
			stands = "(?:[^/]+/)*"
		} else if name == "base" || strings.Contains(glob, "{"+name+foldersOf+"}") {
			stands = "[^/]+"
		}
		out.WriteString("(?P<" + name + ">" + stands + ")")
		rest = after
	}
	return out.String()
}

// globPiece translates the first element of a glob.
func globPiece(glob string, depth *int) (piece, rest string) {
	wildcards := [...][2]string{{"**/", "(?:.*/)?"}, {"**", ".*"}, {"*", "[^/]*"}, {"?", "[^/]"}}
	for _, wildcard := range wildcards {
		if rest, ok := strings.CutPrefix(glob, wildcard[0]); ok {
			return wildcard[1], rest
		}
	}
	switch c, rest := glob[0], glob[1:]; {
	case c == '{':
		*depth++
		return "(?:", rest
	case c == ',' && *depth > 0:
		return "|", rest
	case c == '}' && *depth > 0:
		*depth--
		return ")", rest
	case c == '[' && strings.Contains(rest, "]"):
		class, rest, _ := strings.Cut(rest, "]")
		if others, negated := strings.CutPrefix(class, "!"); negated {
			class = "^" + others
		}
		return "[" + class + "]", rest
	case c == '\\' && rest != "":
		return regexp.QuoteMeta(rest[:1]), rest[1:]
	default:
		return regexp.QuoteMeta(glob[:1]), rest
	}
}

// match returns the placeholders' values if the mapping takes the file at rel.
func (m mapping) match(rel string) (values map[string]string, ok bool) {
	names := []string{rel}
	if m.anywhere {
		names = append(names, paths.Base(rel))
	}
	for _, name := range names {
		for _, re := range m.from {
			if values, ok := bind(re.SubexpNames(), re.FindStringSubmatch(name)); ok {
				return values, true
			}
		}
	}
	return nil, false
}

// bind pairs groups with their text. A name that is used twice must stand for one thing.
func bind(groups, found []string) (values map[string]string, ok bool) {
	if found == nil {
		return nil, false
	}
	values = map[string]string{}
	for i, name := range groups[1:] {
		if cmp.Or(values[name], found[i+1]) != found[i+1] {
			return nil, false
		}
		values[name] = found[i+1]
	}
	for _, group := range groups {
		if name, hoisted := strings.CutSuffix(group, foldersOf); hoisted {
			values[name] = values[group] + values[name]
		}
	}
	return values, true
}

// targets lists what exists below dir for the placeholders' values, except what
// the same glob has given before.
func (m mapping) targets(dir string, values map[string]string) []string {
	var found []string
	for _, to := range m.to {
		for _, glob := range readings(to, values) {
			glob = paths.Join(pattern.Literal(dir), glob)
			if _, known := m.listed[search{dir, glob}]; !known {
				files := m.finder.Glob(glob)
				found = append(found, files...)
				m.listed[search{dir, glob}] = len(files) > 0
			}
			if m.listed[search{dir, glob}] {
				break
			}
		}
	}
	return found
}

// readings lists the globs that a target could mean, best first. A name with
// folders is tried with its folders hoisted, as it is, and last without them.
func readings(to string, values map[string]string) []string {
	hoisted := hoist(to)
	split := maps.Clone(values)
	for name, value := range values {
		if strings.Contains(hoisted, "{"+name+foldersOf+"}") {
			split[name+foldersOf], split[name] = paths.Split(value)
		}
	}
	return slices.Compact([]string{fill(hoisted, split), fill(to, values), fill(to, split)})
}

// fill returns a glob in which each placeholder matches only its value.
func fill(glob string, values map[string]string) string {
	var out strings.Builder
	for glob != "" {
		name, _, rest := cut(glob)
		if name == "" {
			out.WriteByte(glob[0])
			rest = glob[1:]
		}
		out.WriteString(pattern.Literal(values[name]))
		glob = rest
	}
	return out.String()
}
