package command

import (
	"slices"
	"strings"

	"hookmux/internal/command/patch"
	"hookmux/internal/sys/paths"
)

// Edit is text that a command puts into a file, as far as the line spells it out.
type Edit struct {
	File     File
	Old, New string
	Whole    bool // New replaces all that the file holds
}

// Edits returns the text that the command writes: by a redirect, through tee and its
// kin, by a script of sed or perl that edits in place, or by a patch.
func (c *Command) Edits() (edits []Edit) {
	var patched []patch.File
	if c.Program == "apply_patch" || c.Program == "applypatch" {
		patched = patch.Read(strings.Join(append(c.texts(), c.stdin), "\n"))
	}
	for _, file := range c.Files {
		switch {
		case !file.Write || file.Remove:
		case file.Redirect:
			edits = append(edits, Edit{File: file, New: Display(file.Printed), Whole: !file.Append})
		case Listed("tee sponge dd", c.Program):
			appends := slices.Contains(c.Flags, "-a") || slices.Contains(c.Flags, "--append")
			edits = append(edits, Edit{File: file, New: Display(c.stdin), Whole: !appends})
		case Listed("sed gsed perl", c.Program):
			for _, script := range c.scripts() {
				old, text := substituted(script)
				edits = append(edits, Edit{File: file, Old: old, New: text})
			}
		}
		for _, p := range patched {
			if paths.From(c.Dir, p.Path) == file.Path || paths.From(c.Dir, p.MoveTo) == file.Path {
				edits = append(edits, Edit{File: file, Old: p.Old, New: p.New, Whole: p.Op == patch.Add})
			}
		}
	}
	return edits
}

func (c *Command) texts() (texts []string) {
	for _, arg := range c.Args {
		texts = append(texts, arg.Text)
	}
	return texts
}

// scripts returns what -e is given, or else the first operand that is not empty.
func (c *Command) scripts() (scripts []string) {
	for _, option := range c.Options {
		if Listed("-e -E --expression", option.Flag) {
			scripts = append(scripts, option.Value)
		}
	}
	if operands := slices.DeleteFunc(c.texts(), func(s string) bool { return s == "" }); scripts == nil {
		return operands[:min(1, len(operands))]
	}
	return scripts
}

// substituted returns the text that a script of sed looks for, and the text that it puts in.
func substituted(script string) (old, text string) {
	for script != "" {
		var from, to string
		switch letter, rest := script[0], script[1:]; {
		case letter == '/': // an address
			_, script = delimited(rest, '/')
		case letter == 's' && rest != "":
			from, rest = delimited(rest[1:], script[1])
			to, rest = delimited(rest, script[1])
			script = strings.TrimLeft(rest, "gipIMmsex0123456789")
		case letter == 'a' || letter == 'i' || letter == 'c':
			to, _ = delimited(strings.TrimLeft(rest, "\\\n "), 0)
			script = ""
		default:
			script = rest
			continue
		}
		old += from + "\n"
		text += to + "\n"
	}
	return old, text
}

// delimited cuts text at a delimiter, and takes the backslashes out of the first part.
func delimited(text string, delimiter byte) (field, rest string) {
	var plain []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == delimiter {
			return string(plain), text[i+1:]
		}
		if c == '\\' && i+1 < len(text) {
			i++
			if c = text[i]; c == 'n' {
				c = '\n'
			}
		}
		plain = append(plain, c)
	}
	return string(plain), ""
}
