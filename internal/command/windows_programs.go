package command

import (
	"path"
	"slices"
	"strings"
)

// Switched holds the words of a program of Windows, whose switches start with a slash.
type Switched struct {
	Switches []string // in lower case, without values: /S/Q is /s and /q, and /A:H is /a
	Operands []Field
}

// SortSwitches divides words into switches and operands. Git Bash doubles the slash. A word
// such as /tmp/a is a path, since it holds a part that is none of the longer switches.
func SortSwitches(words []Field, longer string) (s Switched) {
	for _, w := range words {
		var switches []string
		if strings.HasPrefix(w.Text, "/") {
			head, _, _ := strings.Cut(strings.ToLower(w.Text), ":")
			for name := range strings.SplitSeq(strings.TrimLeft(head, "/"), "/") {
				if name == "" || (len(name) > 2 && !Listed(longer, name)) || IsMarked(name) {
					switches = nil
					break
				}
				switches = append(switches, "/"+name)
			}
		}
		if switches == nil {
			s.Operands = append(s.Operands, w)
		}
		s.Switches = append(s.Switches, switches...)
	}
	return s
}

// Has reports whether one of the listed switches was given.
func (s Switched) Has(list string) bool {
	return slices.ContainsFunc(s.Switches, func(name string) bool { return Listed(list, name) })
}

// Paths converts operands that are paths, and may hold wildcards.
func (a *Analysis) Paths(operands []Field) (paths []Field) {
	for _, w := range operands {
		w = a.Operand(w)
		paths = append(paths, w.With(Wildcards(w.Text)))
	}
	return paths
}

// runWindowsProgram follows a program that comes with Windows, from any shell.
func (a *Analysis) runWindowsProgram(in *invocation) {
	words := in.words[1:]
	switch in.Program {
	case "cmd":
		a.startCmd(in)
	case "pwsh", "powershell":
		a.startPowerShell(in)
	case "robocopy":
		a.robocopy(in.Command, words)
	case "xcopy":
		if s := SortSwitches(words, "exclude"); !s.Has("/l /?") {
			a.Like(in.Command, "cp -r", a.Paths(s.Operands)...)
		}
	case "findstr":
		in.builtin = true
		in.twin = a.findstr(in.Command, words)
	case "taskkill":
		a.taskkill(in.Command, words)
	case "wmic":
		a.wmic(in.Command, words)
	default:
		a.administer(in)
	}
}

const robocopySwitches = "mir purge mov move copy copyall dcopy sec nfl ndl njh njs log log+ " +
	"unilog tee eta xjd xjf fft max min maxage minage lev sparse bytes quit"

func (a *Analysis) robocopy(c *Command, words []Field) {
	s := SortSwitches(words, robocopySwitches)
	if len(s.Operands) < 2 || s.Has("/l /quit /?") {
		return
	}
	source := a.Operand(s.Operands[0])
	target := a.Operand(s.Operands[1])
	target.Text += "/"
	head := "rsync -r"
	if s.Has("/mir /purge") {
		head += " --delete"
	}
	if s.Has("/mov") {
		head += " --remove-source-files"
	}
	var sources []Field
	for _, w := range words[min(2, len(words)):] { // names follow the two folders
		if strings.HasPrefix(w.Text, "/") {
			break
		}
		sources = append(sources, w.With(source.Text+"/"+Wildcards(w.Text)))
	}
	if sources == nil {
		sources = []Field{source.With(source.Text + "/")}
	}
	a.Like(c, head, append(sources, target)...)
	if s.Has("/move") {
		a.Like(c, "rm -r", sources...)
	}
}

func (a *Analysis) findstr(c *Command, words []Field) (twin *Command) {
	s := SortSwitches(words, "off offline")
	head := "grep"
	for _, pair := range [...][2]string{{"/i", " -i"}, {"/v", " -v"}, {"/m", " -l"}, {"/s", " -r"}} {
		if s.Has(pair[0]) {
			head += pair[1]
		}
	}
	var patterns []Field
	for _, w := range words {
		if len(w.Text) > len("/c:") && strings.EqualFold(w.Text[:len("/c:")], "/c:") {
			patterns = append(patterns, Field{Text: "-e"}, w.With(w.Text[len("/c:"):]))
		}
	}
	if patterns == nil && len(s.Operands) > 0 {
		for _, w := range Words(s.Operands[0].Text) { // it looks for any of them
			patterns = append(patterns, Field{Text: "-e"}, w)
		}
		s.Operands = s.Operands[1:]
	}
	files := a.Paths(s.Operands)
	for i, w := range files {
		if s.Has("/s") && Listed("* *.*", Display(path.Base(w.Text))) { // it takes the hidden names too
			files[i].Text = path.Dir(w.Text)
		}
	}
	return a.Like(c, head, append(patterns, files...)...)
}
