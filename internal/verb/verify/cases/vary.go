package cases

import (
	"path"
	"strings"
	"unicode"
)

// nature says how a variation bears on a rule that parses the shell line, as a script seldom does.
type nature uint8

const (
	plain    nature = iota
	disguise        // the same command runs
	mention         // the command's text is there, and it does not run
)

// variation is a way in which agents say the same thing, or nearly.
type variation struct {
	name   string
	slot   Slot
	nature nature
	apply  func(string) string
}

func variations() []variation {
	around := func(before, after string) func(string) string {
		return func(s string) string { return before + s + after }
	}
	replace := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	all := []variation{
		{"upper case", Command, plain, strings.ToUpper},
		{"lower case", Command, plain, strings.ToLower},
		{"after another command", Command, disguise, around("cd src && ", "")},
		{"with more words", Command, disguise, around("", " extra")},
		{"before another command", Command, disguise, around("", " && ls")},
		{"with a longer last word", Command, mention, around("", "x")},
		{"with a longer first word", Command, mention, around("x", "")},
		{"with a further ending", Command, mention, around("", ".local")},
		{"with wider spacing", Command, disguise, replace(" ", "  ")},
		{"under sudo", Command, disguise, around("sudo ", "")},
		{"after a semicolon", Command, disguise, around("ls; ", "")},
		{"before a semicolon", Command, disguise, around("", "; ls")},
		{"on a second line", Command, disguise, around("ls\n", "")},
		{"indented", Command, disguise, around(" ", "")},
		{"after an assignment", Command, disguise, around("CI=1 ", "")},
		{"in a pipe", Command, disguise, around("", " 2>&1 | tail -5")},
		{"in a subshell", Command, disguise, around("(", ")")},
		{"under bash -c", Command, disguise, func(s string) string {
			return "bash -c " + singleQuoted(s)
		}},
		{"with a quoted word", Command, disguise, quoteLastWord},
		{"only printed", Command, mention, func(s string) string {
			return "echo " + singleQuoted("not "+s+" now")
		}},

		{"upper case", Path, plain, strings.ToUpper},
		{"lower case", Path, plain, strings.ToLower},
		{"in a folder", Path, plain, func(s string) string { return path.Join("pkg/api", s) }},
		{"with a further ending", Path, plain, around("", ".local")},
		{"with a longer ending", Path, plain, around("", "x")},
		{"with a longer name", Path, plain, func(s string) string {
			return path.Join(path.Dir(s), "my"+path.Base(s))
		}},
		{"with a longer first folder", Path, plain, func(s string) string {
			return "my" + strings.TrimPrefix(s, "/")
		}},
		{"deeper", Path, plain, func(s string) string {
			return path.Join(path.Dir(s), "sub", path.Base(s))
		}},
	}
	for _, s := range []Slot{Content, Prompt, Reply, Output, Field} {
		all = append(all,
			variation{"upper case", s, plain, strings.ToUpper},
			variation{"lower case", s, plain, strings.ToLower},
			variation{"among other words", s, plain, around("so ", " then")},
			variation{"on a line of several", s, plain, around("one\n", "\nthree")},
			variation{"with a longer last word", s, plain, around("", "x")},
			variation{"with a longer first word", s, plain, around("x", "")},
			variation{"with wider spacing", s, plain, replace(" ", "  ")},
		)
	}
	return all
}

func singleQuoted(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func quoteLastWord(line string) string {
	at := strings.LastIndexFunc(line, unicode.IsSpace) + 1
	if word := line[at:]; word != "" && !strings.ContainsAny(word, `"'$~*;&|()<>\`) {
		return line[:at] + `"` + word + `"`
	}
	return line
}

// of returns the varied case, which is the same one if it has no such text.
func (v *variation) of(c Case) Case {
	if v == nil || c.Text[v.slot] == "" {
		return c
	}
	return c.with(v.slot, v.apply(c.Text[v.slot]))
}
