package command

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// output says what a program prints, where its words alone decide that.
type output uint8

const (
	anything output = iota
	nothing
	aName      // a number, a date or the like
	itsInput   // some of its input's lines, if it reads no file
	someInput  // as itsInput, but fewer
	matches    // grep
	itsWords   // echo
	aFormat    // printf
	aTempPath  // mktemp
	aListing   // ls
	localPaths // paths below the working directory
	theDir     // pwd
	theTop     // git rev-parse --show-toplevel
	aParent    // dirname
	aBase      // basename
	aRealPath  // realpath
	aProgram   // which
)

func (a *analysis) print(text string) {
	if a.stdout != nil {
		a.spend(len(text))
		a.stdout.WriteString(text)
	}
}

// output returns what a command prints.
func (a *analysis) output(in *invocation) string {
	first := ""
	if len(in.operands) > 0 {
		first = in.operands[0].text
	} else if len(in.wrapped) > 0 {
		first = in.wrapped[0].text
	}
	text := unknown
	switch in.row.prints {
	case nothing:
		return ""
	case matches:
		return a.matches(in)
	case itsInput, someInput:
		if (len(in.Files) == 0 || in.Files[0].Write) && !isDevice(first) && !in.has(in.row.recasts) {
			a.stdout.typed = a.stdout.typed || a.stdin.typed
			if in.row.prints == someInput {
				return strings.ReplaceAll(a.stdin.text, star, picked)
			}
			return a.stdin.text
		}
	case aFormat:
		a.stdout.earlier = a.union(a.stdout.earlier, a.concat(in.operands).from)
		return a.format(in.operands)
	case itsWords:
		all := a.concat(in.operands)
		a.stdout.earlier = a.union(a.stdout.earlier, all.from)
		text = all.text
		if strings.Contains(text, `\`) {
			a.diverge()
		}
		if in.has("-e") || a.zsh && !in.has("-E -r") {
			text = unescapeC(text)
		}
	case aName:
		text = someName
	case aTempPath:
		text = a.tempPath(in, first)
	case aListing:
		text = listing(in)
	case localPaths:
		if in.Args[0].Text == "ls-files" || in.has("--name-only -l --files-with-matches") {
			text = somePath
		}
	case theDir:
		text = in.dir
	case theTop:
		if top := a.place.Project; in.has("--show-toplevel") && top != "" && strings.HasPrefix(in.dir+"/", top+"/") {
			text = top
		}
	case aParent:
		if !strings.HasSuffix(first, unknown) {
			text = path.Dir(strings.TrimSuffix(first, "/"))
		}
	case aBase:
		text = strings.ReplaceAll(path.Base(first), unknown, someName)
		if len(in.operands) == 2 {
			text = strings.TrimSuffix(text, in.operands[1].text)
		}
	case aRealPath:
		text = resolve(in.dir, first)
	case aProgram:
		text = unknown + "/bin/" + path.Base(first)
	}
	return text + "\n"
}

// matches returns what grep prints: with -l the files that it searches, else
// lines of its input. Of a tree's listing it is taken to drop the top.
func (a *analysis) matches(in *invocation) string {
	var lines []string
	switch {
	case in.has("-l -L --files-with-matches"):
		for _, file := range in.operands[min(len(in.operands), in.patterns()):] {
			if !isMarked(file.text) && (in.Program == "rg" || in.has("-r -R --recursive")) {
				file.text += "/" + somePath
			}
			lines = append(lines, file.text)
		}
		if len(lines) == 0 {
			lines = []string{somePath}
		}
	case len(in.operands) > in.patterns() || in.has(in.row.recasts):
		lines = []string{unknown}
	default:
		a.stdout.typed = a.stdout.typed || a.stdin.typed
		for _, line := range a.lines(a.stdin) {
			lines = append(lines, line.text)
		}
	}
	if slices.ContainsFunc(lines, isMarked) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "." })
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), star, picked) + "\n"
}

// patterns returns how many of grep's operands are not files.
func (in *invocation) patterns() int {
	if in.has(in.row.instead) {
		return 0
	}
	return 1
}

// format is printf, with each directive taken as %s.
func (a *analysis) format(operands []word) string {
	if len(operands) == 0 {
		return ""
	}
	var out strings.Builder
	format, args := unescapeC(operands[0].text), operands[1:]
	for {
		a.spend(len(format))
		left := len(args)
		for rest := format; rest != ""; {
			text, directive, _ := strings.Cut(rest, "%")
			out.WriteString(text)
			directive = strings.TrimLeft(directive, "-+ #.0123456789")
			if strings.HasPrefix(directive, "%") {
				out.WriteByte('%')
			} else if directive != "" && len(args) > 0 {
				out.WriteString(args[0].text)
				args = args[1:]
			}
			rest = directive[min(1, len(directive)):]
		}
		if len(args) == 0 || len(args) == left {
			return out.String()
		}
	}
}

// tempPath returns the path that mktemp makes of a template. The Xs stay: the
// name is new, so a wildcard would wrongly take in files that exist.
func (a *analysis) tempPath(in *invocation, template string) string {
	dir, _ := in.value("-p --tmpdir")
	if dir == "" && (template == "" || in.has("-t -p --tmpdir")) {
		dir = a.scalar("TMPDIR")
	}
	return path.Join(dir, cmp.Or(template, "tmp.XXXXXXXXXX"))
}

// listing returns patterns for the names that ls prints.
func listing(in *invocation) string {
	if in.has("-l -R") {
		return unknown
	}
	var names []string
	for _, w := range in.operands {
		if isMarked(w.text) || in.has("-d") {
			names = append(names, w.text)
		} else if path.Clean(w.text) == "." {
			names = append(names, star)
		} else {
			names = append(names, picked)
		}
	}
	return cmp.Or(strings.Join(names, "\n"), star)
}
