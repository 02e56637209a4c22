package scratch

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// move leads one spelling of a live path to the copy.
type move struct{ from, to string }

// mirror returns where the copy of a path is. The path has no links in it.
func (c *Copy) mirror(path string) string {
	root := paths.Root(path) // no folder can be called C:
	return paths.Join(c.Temp, strings.Replace(root, ":", "", 1), path[len(root):])
}

// redirect leads a place to its copy, as it is written and as it really is.
func (c *Copy) redirect(place string) {
	resolved := disk.Resolve(place)
	c.add(place, c.mirror(resolved))
	c.add(resolved, c.mirror(resolved))
}

// redirectAliases adds the paths in a text that reach a copied place through a link.
func (c *Copy) redirectAliases(text string) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r != '/' && !inName(r) }) {
		if !paths.IsAbs(word) || c.Move(word) != word {
			continue
		}
		resolved := disk.Resolve(word)
		if moved := c.Move(resolved); moved != resolved {
			c.add(strings.TrimSuffix(word, "/"), moved)
		}
	}
}

// add notes the ways in which a script may spell a path.
func (c *Copy) add(from, to string) {
	if paths.IsRoot(from) {
		return // it begins every path
	}
	escape := func(path string) string { return strings.ReplaceAll(path, " ", `\ `) }
	moves := []move{{from, to}}
	for _, spelt := range paths.Spellings(from) {
		moves = append(moves, move{spelt, to})
	}
	if rest, ok := paths.Below(c.live.Home, from); ok && rest != "." {
		for _, home := range []string{"~", "$HOME", "${HOME}", `"$HOME"`, `"${HOME}"`} {
			moves = append(moves, move{home + "/" + rest, to})
		}
	}
	for _, m := range moves {
		for _, m := range []move{m, {escape(m.from), escape(m.to)}} {
			if !slices.ContainsFunc(c.moves, func(known move) bool { return known.from == m.from }) {
				c.moves = append(c.moves, m)
			}
		}
	}
	slices.SortStableFunc(c.moves, func(a, b move) int { return len(b.from) - len(a.from) })
}

// Move returns a text with its paths to the project leading to the copy.
func (c *Copy) Move(text string) string {
	present := slices.DeleteFunc(slices.Clone(c.moves), func(m move) bool {
		return !strings.Contains(text, m.from)
	})
	if len(present) == 0 {
		return text
	}
	// The temporary folder may itself lie in the project.
	present = slices.Insert(present, 0, move{c.Temp, c.Temp})
	var moved strings.Builder
	for at := 0; at < len(text); {
		i := slices.IndexFunc(present, func(m move) bool { return standsAt(text, at, m.from) })
		if i < 0 {
			moved.WriteByte(text[at])
			at++
			continue
		}
		moved.WriteString(present[i].to)
		at += len(present[i].from)
	}
	return moved.String()
}

// standsAt reports whether a whole path, or a folder of one, begins at a position.
func standsAt(text string, at int, path string) bool {
	rest, found := strings.CutPrefix(text[at:], path)
	if !found || (rest != "" && inName(rune(rest[0]))) {
		return false
	}
	// A word that begins with a dash is an option, as in -C/dir, or the end of ${DIR:-/dir}.
	before := text[len(strings.TrimRightFunc(text[:at], inName)):at]
	inPath := strings.HasSuffix(text[:at-len(before)], "/")
	return before == "" || (before[0] == '-' && !inPath)
}

func inName(r rune) bool {
	return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9') ||
		r == '-' || r == '_' || r == '.' || r >= 0x80
}

// Restore undoes Move in what a script printed.
func (c *Copy) Restore(text string) string {
	text = strings.ReplaceAll(text, c.Scope.Root, c.live.Root)
	return strings.ReplaceAll(text, c.Temp+"/", "/")
}

// Invocation returns a script's command as it runs in the copy.
func (c *Copy) Invocation(inv rule.Invocation) rule.Invocation {
	inv.Command = c.Move(inv.Command)
	inv.Args = slices.Clone(inv.Args)
	for i, arg := range inv.Args {
		inv.Args[i] = c.Move(arg)
	}
	return inv
}

// mapStrings changes the strings of a JSON text, however they are escaped, and keeps all
// else byte for byte.
func mapStrings(json string, change func(string) string) string {
	literal := regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	return literal.ReplaceAllStringFunc(json, func(quoted string) string {
		plain := gjson.Parse(quoted).Str
		if changed := change(plain); changed != plain {
			return event.Quote(changed)
		}
		return quoted
	})
}
